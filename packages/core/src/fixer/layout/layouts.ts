import { memoize } from '../../memo.ts';
import { allMemoryFiles } from '../../loader/inventory.ts';
import { folderLoadOf, startOf } from '../../loader/survey.ts';
import type { Layout } from '../../workspace/config.ts';
import { ownerOf } from '../../workspace/launch-folders.ts';
import { dirname, isWithin } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { isBridge, needsBridge } from './bridge.ts';
import { type Folder, foldersOf } from './folder.ts';
import { divide } from './texts.ts';

/** The chosen layout; else `symlink` where most pairs are links already; else `import`. */
export const layoutOf = memoize((workspace: Workspace): Layout => {
  if (workspace.config.layout) return workspace.config.layout;
  const pairs = foldersOf(workspace).filter(
    ({ claudeMd, agentsRole }) => claudeMd.role !== 'absent' && agentsRole !== 'absent',
  );
  const links = pairs.filter(({ claudeMd, agentsRole }) => claudeMd.role === 'link' || agentsRole === 'reverse');
  return links.length * 2 > pairs.length ? 'symlink' : 'import';
});

/** What Claude Code, started at the root, has once it reads a file in the folder. */
export function deliveredIn(workspace: Workspace, folder: string) {
  return [
    ...startOf(workspace, workspace.root).delivered,
    ...folderLoadOf(workspace, workspace.root, folder).delivered,
  ];
}

/** Whether a file is really that of a folder further up, as `.agents/AGENTS.md` is where the root links to it. */
function belongsAbove(workspace: Workspace, folder: string, path: string): boolean {
  const file = allMemoryFiles(workspace).get(workspace.realPath(path) ?? path);
  return (
    file !== undefined &&
    file.owner !== folder &&
    isWithin(file.owner, dirname(folder)) &&
    ownerOf(workspace, file.entry) === file.owner
  );
}

/** Whether a CLAUDE.md of the folder has instructions for every agent, or links to a file with some. */
export function hasTextToShare(workspace: Workspace, folder: Folder, layout: Layout): boolean {
  const isForeign = folder.slots.some(
    ({ path, role }) => role === 'foreign' && !belongsAbove(workspace, folder.path, path),
  );
  return (
    (isForeign && folder.agentsRole !== 'text') ||
    divide(workspace, folder, layout).some(({ shared }) => shared.length > 0)
  );
}

/** Whether the folder has an AGENTS.md of its own for a CLAUDE.md to lead to. */
export function hasOwnAgentsMd(workspace: Workspace, folder: Folder): boolean {
  return folder.agentsRole === 'text' && !belongsAbove(workspace, folder.path, folder.agentsMd);
}

export function isInLayout(workspace: Workspace, folder: Folder, layout: Layout): boolean {
  const { claudeMd, dotClaudeMd, slots } = folder;
  if (layout === 'native') return slots.every(({ path, role }) => role === 'untouchable' || !workspace.entryAt(path));
  if (hasTextToShare(workspace, folder, layout)) return false;
  if (!hasOwnAgentsMd(workspace, folder)) return true;
  // Only a link carries a third file to every launch folder, so the other CLAUDE.md serves AGENTS.md.
  if (claudeMd.role === 'foreign') return dotClaudeMd.role === 'link';
  if (layout === 'symlink')
    return claudeMd.role === 'link' && !isBridge(workspace, dotClaudeMd.path) && dotClaudeMd.role !== 'stub';
  return claudeMd.role === 'stub' && (!needsBridge(workspace, folder.path) || isBridge(workspace, dotClaudeMd.path));
}
