// Everything that can load for one launch folder, found by touching a file in each folder with instructions.
import { groupBy, memoize, memoizeByKey } from '../memo.ts';
import { instructionFolders } from '../workspace/launch-folders.ts';
import { foldersDownTo, join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Conversation } from './claude.ts';
import type { Load } from './delivery.ts';

const pairsByAncestor = memoize((workspace: Workspace) => {
  const pairs = instructionFolders(workspace).flatMap((folder) =>
    foldersDownTo(folder, workspace.root)
      .slice(0, -1)
      .map((ancestor) => ({ ancestor, folder })),
  );
  return groupBy(pairs, ({ ancestor }) => ancestor);
});

/** The folders with instructions strictly below a folder. */
export function instructionFoldersBelow(workspace: Workspace, folder: string): string[] {
  return (pairsByAncestor(workspace).get(folder) ?? []).map((pair) => pair.folder);
}

export function startOf(workspace: Workspace, launchFolder: string): Load {
  return new Conversation(workspace, { folder: launchFolder }).start;
}

const folderLoads = memoizeByKey((workspace: Workspace, key: string): Load => {
  const [launchFolder, folder] = key.split('\0') as [string, string];
  return new Conversation(workspace, { folder: launchFolder, skipsScopedRules: true }).touch(join(folder, '_'));
});

/** What a first read in `folder` adds to the start set, whichever file is read: so no scoped rules. */
export function folderLoadOf(workspace: Workspace, launchFolder: string, folder: string): Load {
  return folderLoads(workspace, `${launchFolder}\0${folder}`);
}
