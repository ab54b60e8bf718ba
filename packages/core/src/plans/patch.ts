import { structuredPatch } from 'diff';
import { blobId, LINK_MODE } from '../workspace/commit.ts';
import { statOf } from '../workspace/disk.ts';
import { relative } from '../workspace/paths.ts';
import type { Replacement } from '../workspace/tree.ts';
import type { Change } from './changes.ts';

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
  const escaped = name.replace(/[\p{Cc}"\\]|#(?=#)/gu, (character) =>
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

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';

/** A text as git writes a binary file: deflated, in base 85, with a letter for the number of bytes in each line. */
function binaryHunk(text: string): string[] {
  const bytes = process.getBuiltinModule('node:zlib').deflateSync(text);
  const lines: string[] = [];
  for (let start = 0; start < bytes.length; start += 52) {
    const chunk = bytes.subarray(start, start + 52);
    const padded = Buffer.concat([chunk], Math.ceil(chunk.length / 4) * 4);
    let line = BASE_85[9 + chunk.length]!;
    for (let at = 0; at < padded.length; at += 4) {
      for (const power of [4, 3, 2, 1, 0]) line += BASE_85[Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85];
    }
    lines.push(line);
  }
  return ['GIT binary patch', `literal ${Buffer.byteLength(text)}`, ...lines, ''];
}

const idOf = (state: Replacement) => (state ? blobId(Buffer.from(bodyOf(state))) : '0'.repeat(40));

function filePatch({ path, before, after }: Change, top: string, isUnsafe: (line: string) => boolean): string[] {
  // Git takes a file that becomes a link, or the other way round, as a removal and an addition.
  if (before && after && 'link' in before !== 'link' in after) {
    const halves = [
      { path, before, after: null },
      { path, before: null, after },
    ];
    return halves.flatMap((half) => filePatch(half, top, isUnsafe));
  }
  const name = relative(top, path);
  const [a, b] = [quote(`a/${name}`), quote(`b/${name}`)];
  const [oldMode, newMode] = [before && modeOf(before, path), after && modeOf(after, path)];
  let modes = oldMode === newMode ? [] : [`old mode ${oldMode}`, `new mode ${newMode}`];
  if (!before || !after) modes = [before ? `deleted file mode ${oldMode}` : `new file mode ${newMode}`];
  const hunks = hunksOf(bodyOf(before), bodyOf(after));
  const names = hunks.length > 0 ? [`--- ${before ? a : '/dev/null'}`, `+++ ${after ? b : '/dev/null'}`] : [];
  const body = hunks.some(isUnsafe)
    ? [`index ${idOf(before)}..${idOf(after)}`, ...binaryHunk(bodyOf(after))]
    : [...names, ...hunks];
  return [`diff --git ${a} ${b}`, ...modes, ...body];
}

/** The changes as `git apply` takes them, with paths relative to `top`. A file with an unsafe line is encoded. */
export function patchOf(
  changes: readonly Change[],
  top: string,
  isUnsafe: (line: string) => boolean = () => false,
): string {
  const sorted = changes.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return sorted.flatMap((change) => filePatch(change, top, isUnsafe).map((line) => `${line}\n`)).join('');
}
