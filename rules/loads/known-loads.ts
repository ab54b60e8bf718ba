import { claudeCode, folderLoadOf, scopeOf, startOf } from '@claude-lint/agents';
import {
  type Delivery,
  groupBy,
  isInRulesFolder,
  isWithin,
  knownLaunchFolders,
  type Load,
  loadIn,
  memoize,
  memoizeByKey,
  NO_LOAD,
  situationsIn,
  type Visit,
  type Workspace,
} from '@claude-lint/core';

/** One load of an agent that was started in `launchFolder`. */
export interface KnownLoad extends Load {
  launchFolder: string;
  /** What was there already, by real path: the start set, unless this load is the start. */
  earlier: ReadonlyMap<string, Delivery>;
}

const byRealPath = memoize((load: Load) => new Map(load.delivered.map((file) => [file.realPath, file])));

/** The start in each known launch folder, and a first read in each folder with instructions below it. */
export const knownLoads = memoize((workspace: Workspace): KnownLoad[] => {
  const situations = situationsIn(workspace, claudeCode, { launchFolders: new Set(knownLaunchFolders(workspace)) });
  const loads = [...situations].map((situation) => ({
    ...loadIn(workspace, situation),
    launchFolder: situation.launchFolder,
    earlier: byRealPath(situation.readsIn ? startOf(workspace, situation.launchFolder) : NO_LOAD),
  }));
  return [...groupBy(loads, ({ launchFolder }) => launchFolder).values()].flat();
});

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
