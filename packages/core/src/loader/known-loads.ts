import { memoize, memoizeByKey } from '../memo.ts';
import { isInRulesFolder, knownLaunchFolders } from '../workspace/launch-folders.ts';
import { isWithin } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Delivery, Load, Visit } from './delivery.ts';
import { scopeOf } from './rule-paths.ts';
import { folderLoadOf, instructionFoldersBelow, startOf } from './survey.ts';

/** One load of an agent that was started in `launchFolder`. */
export interface KnownLoad extends Load {
  launchFolder: string;
  /** What was there already, by real path: the start set, unless this load is the start. */
  earlier: ReadonlyMap<string, Delivery>;
}

const byRealPath = memoize((load: Load) => new Map(load.delivered.map((file) => [file.realPath, file])));

/** The start in each known launch folder, and a first read in each folder with instructions below it. */
export const knownLoads = memoize((workspace: Workspace): KnownLoad[] =>
  knownLaunchFolders(workspace).flatMap((launchFolder) => {
    const start = startOf(workspace, launchFolder);
    const reads = instructionFoldersBelow(workspace, launchFolder).map((folder) => ({
      ...folderLoadOf(workspace, launchFolder, folder),
      launchFolder,
      earlier: byRealPath(start),
    }));
    return [{ ...start, launchFolder, earlier: new Map() }, ...reads];
  }),
);

/** The first copy of a file that the model has once a load is over. */
export function copyIn(load: KnownLoad, realPath: string): Delivery | undefined {
  return load.earlier.get(realPath) ?? byRealPath(load).get(realPath);
}

/** The real paths of what an agent started in the root has while it works in a folder. */
export const presentIn = memoizeByKey((workspace: Workspace, folder: string) => {
  const { root } = workspace;
  const loads = [startOf(workspace, root), ...(isWithin(root, folder) ? [folderLoadOf(workspace, root, folder)] : [])];
  return { has: (realPath: string) => loads.some((load) => byRealPath(load).has(realPath)) };
});

export function isScopedRule(workspace: Workspace, path: string): boolean {
  return isInRulesFolder(workspace, path) && scopeOf(workspace, path) !== undefined;
}

/** Whether an import leads into or out of a scoped rule, which is a fault of its own. */
export function crossesScope(workspace: Workspace, { entry, path }: Visit): boolean {
  return isScopedRule(workspace, entry) || isScopedRule(workspace, path);
}
