// Which text is one person's, and so must stay out of whatever others read.
import { memoize } from '../memo.ts';
import { basename } from '../workspace/paths.ts';
import { isPrivate } from '../workspace/scope.ts';
import { isSecret } from '../workspace/secrets.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { importedFilesOf } from './agent.ts';
import { allMemoryFiles } from './inventory.ts';

function isPersonalItself(workspace: Workspace, path: string): boolean {
  // A name makes a file personal even before git is told to ignore it.
  return workspace.fileNames.personalName.test(basename(path)) || isPrivate(workspace, path);
}

/** The memory files that no chain of shared files leads to. */
const reachedOnlyPersonally = memoize((workspace: Workspace): Set<string> => {
  const files = allMemoryFiles(workspace);
  const unreached = new Set(files.keys());
  const queue = [...files.values()]
    .filter(({ source }) => source !== 'import')
    // A personal link may have been the first to lead to a file that agents also find by its own name.
    .filter(
      ({ path, entry }) => !isPersonalItself(workspace, entry) || workspace.fileNames.main.includes(basename(path)),
    )
    .map(({ path }) => path);
  if ([...files.values()].every(({ path, entry }) => ![path, entry].some((one) => isPersonalItself(workspace, one)))) {
    return new Set();
  }
  for (const path of queue) {
    if (isPersonalItself(workspace, path) || !unreached.delete(path)) continue;
    for (const target of importedFilesOf(workspace, path)) queue.push(workspace.realPath(target) ?? target);
  }
  return unreached;
});

/** Whether a file or link is local by name, ignored by git, outside the root, or brought in only by such files. */
export function isPersonal(workspace: Workspace, path: string): boolean {
  const entry = workspace.entryAt(path);
  if (!entry || entry === 'folder') return false;
  return isPersonalItself(workspace, path) || reachedOnlyPersonally(workspace).has(path);
}

/** Whether the text at a path must stay out of output that others read. */
export function isConfidential(workspace: Workspace, path: string): boolean {
  return isSecret(workspace, path) || isPersonal(workspace, workspace.realPath(path) ?? path);
}
