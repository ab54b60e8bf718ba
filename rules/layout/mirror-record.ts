// Between commits, git cannot tell which file of a mirror was edited after the last fix. So a fix notes, in git's own
// folder, the text that it left in both.
import fs from 'node:fs';
import nodePath from 'node:path';
import {
  blobId,
  dig,
  dirname,
  git,
  memoize,
  normalised,
  parseJsonObject,
  toNative,
  type Workspace,
} from '@claude-lint/core';
import { mirrorOf } from './mirror.ts';

const recordOf = memoize(({ root, parts }: Workspace) => {
  const ask = (...args: string[]) =>
    git(root, ['rev-parse', ...args])
      ?.toString()
      .trim();
  const name = parts.gitRoot && ask('--git-path', 'claude-lint-mirrors.json');
  if (!name) return;
  const file = nodePath.resolve(toNative(root), name);
  const commit = ask('--verify', '--quiet', 'HEAD') ?? 'none';
  const stored = parseJsonObject(fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined);
  return { file, commit, notes: dig(stored, 'folders') };
});

const idOf = (text: string) => blobId(Buffer.from(normalised(text)));

/** Notes the mirrors among the files that have just been written. */
export function recordMirrors(workspace: Workspace, written: readonly string[]): void {
  const paths = written.filter((path) => mirrorOf(workspace, path));
  const record = paths.length > 0 ? recordOf(workspace.origin) : undefined;
  if (!record) return;
  const { file, commit, notes } = record;
  const added = paths.map((path) => [dirname(path), { commit, text: idOf(workspace.textOf(path)!) }] as const);
  try {
    fs.writeFileSync(file, JSON.stringify({ folders: { ...(notes as object), ...Object.fromEntries(added) } }));
  } catch {
    // A sandbox may keep git's folder read-only. The fix itself is made.
  }
}

/** Which of a mirror's texts is as the last fix left both, and whether no commit has been made or checked out since. */
export function sideAsFixed(
  workspace: Workspace,
  folder: string,
  texts: readonly string[],
): { side: number; isRecent: boolean } | undefined {
  const record = recordOf(workspace.origin);
  const note = dig(record?.notes, folder);
  const side = note ? texts.findIndex((text) => idOf(text) === dig(note, 'text')) : -1;
  return side === -1 ? undefined : { side, isRecent: dig(note, 'commit') === record!.commit };
}
