import { structuredPatch } from 'diff';
import { statOf } from '../workspace/disk.ts';
import { relative } from '../workspace/paths.ts';
import type { Replacement } from '../workspace/tree.ts';
import type { Change } from './changes.ts';

const LINK_MODE = '120000';

function modeOf(state: NonNullable<Replacement>, path: string): string {
  if ('link' in state) return LINK_MODE;
  const stats = statOf(state.modeFrom ?? path);
  return stats?.isFile() && stats.mode & 0o100 ? '100755' : '100644';
}

function bodyOf(state: Replacement): string {
  return state ? ('link' in state ? state.link : state.text) : '';
}

/** Git's C-style quoting, for names that need it. */
function quote(name: string): string {
  const escaped = name.replace(/[\p{Cc}"\\]/gu, (character) =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
  );
  return escaped === name ? name : `"${escaped}"`;
}

function hunksOf(before: string, after: string): string[] {
  return structuredPatch('', '', before, after, '', '', { context: 3 }).hunks.flatMap((hunk) => {
    const span = (start: number, length: number) => `${length === 0 ? start - 1 : start},${length}`;
    return [`@@ -${span(hunk.oldStart, hunk.oldLines)} +${span(hunk.newStart, hunk.newLines)} @@`, ...hunk.lines];
  });
}

function filePatch({ path, before, after }: Change, top: string): string[] {
  // Git takes a file that becomes a link, or the other way round, as a removal and an addition.
  if (before && after && 'link' in before !== 'link' in after) {
    return [...filePatch({ path, before, after: null }, top), ...filePatch({ path, before: null, after }, top)];
  }
  const name = relative(top, path);
  const [a, b] = [quote(`a/${name}`), quote(`b/${name}`)];
  const [oldMode, newMode] = [before && modeOf(before, path), after && modeOf(after, path)];
  let modes = oldMode === newMode ? [] : [`old mode ${oldMode}`, `new mode ${newMode}`];
  if (!before || !after) modes = [before ? `deleted file mode ${oldMode}` : `new file mode ${newMode}`];
  const hunks = hunksOf(bodyOf(before), bodyOf(after));
  const names = hunks.length > 0 ? [`--- ${before ? a : '/dev/null'}`, `+++ ${after ? b : '/dev/null'}`] : [];
  return [`diff --git ${a} ${b}`, ...modes, ...names, ...hunks];
}

/** The changes as `git apply` takes them, with paths relative to `top`. */
export function patchOf(changes: readonly Change[], top: string): string {
  const sorted = changes.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return sorted.flatMap((change) => filePatch(change, top).map((line) => `${line}\n`)).join('');
}
