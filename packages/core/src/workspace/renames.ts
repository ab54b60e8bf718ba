import { memoize } from '../memo.ts';
import { gitRecords } from './git.ts';
import { foldersDownTo } from './paths.ts';
import type { Workspace } from './workspace.ts';

const COMMITS = 100;
const RENAMES = ['-z', '--name-status', '--relative', '--find-renames', '-l200', '--no-ext-diff', '--no-textconv'];

/** The newest name that each path was given in the index or in recent commits. */
const recentRenames = memoize((workspace: Workspace): Map<string, string> => {
  const records = [
    ...(gitRecords(workspace.root, ['diff-index', '--cached', ...RENAMES, 'HEAD']) ?? []),
    ...(gitRecords(workspace.root, ['log', `--max-count=${COMMITS}`, '--format=', '--no-show-signature', ...RENAMES]) ??
      []),
  ];
  const renames = new Map<string, string>();
  for (let index = 0; index < records.length; index += 2) {
    if (!records[index]!.trimStart().startsWith('R')) continue;
    const [from, to] = [workspace.pathOf(records[index + 1]!), workspace.pathOf(records[++index + 1]!)];
    if (!renames.has(from)) renames.set(from, renames.get(to) ?? to);
  }
  return renames;
});

const renamedFolders = memoize((workspace: Workspace): Map<string, Set<string>> => {
  const folders = new Map<string, Set<string>>();
  for (const [from, to] of recentRenames(workspace)) {
    for (const folder of foldersDownTo(from, workspace.root).slice(1, -1)) {
      const rest = from.slice(folder.length);
      if (to.endsWith(rest))
        folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(to.slice(0, -rest.length)));
    }
  }
  return folders;
});

/** Where git shows that a file, or all that a folder held, has gone. Asks git once a checkout. */
export function renamedTo(workspace: Workspace, path: string): string | undefined {
  if (!workspace.parts.gitRoot) return;
  const [folder, ...others] = renamedFolders(workspace.origin).get(path) ?? [];
  const target = recentRenames(workspace.origin).get(path) ?? (others.length === 0 ? folder : undefined);
  return target && workspace.entryAt(target) ? target : undefined;
}
