import { groupBy, memoize } from '../memo.ts';
import { submodules } from './absence.ts';
import { globMatcher } from './globs.ts';
import { basename, belowRoot, dirname, foldersDownTo, isWithin, join, relative, resolve } from './paths.ts';
import { findOwn, isInSkill, isOwn, isPackageFolder, packageFolders } from './scope.ts';
import { userFolderOf } from './user-folder.ts';
import type { Workspace } from './workspace.ts';

/** The folder whose agent reads this file: for one in an agent's configuration folder, the folder above that. */
export function ownerOf({ root, fileNames }: Pick<Workspace, 'root' | 'fileNames'>, path: string): string {
  const index = Math.max(-1, ...fileNames.speakingPaths.map((part) => path.lastIndexOf(part)));
  // Where the root lies does not count.
  return index === -1 || (isWithin(root, path) && index + 1 < root.length)
    ? dirname(path)
    : path.slice(0, index) || '/';
}

const usersRuleFolders = memoize((workspace: Workspace): string[] =>
  workspace.agents.flatMap(({ files }) => {
    const userFolder = userFolderOf(workspace, files);
    const inside = files.ruleFolders?.filter((folder) => dirname(`/${folder}`) === `/${files.folder}`) ?? [];
    return userFolder ? inside.map((folder) => join(userFolder, basename(folder))) : [];
  }),
);

/** Whether a path lies in a folder of rules. The user's own counts even where the root is a part of its path. */
export function isInRulesFolder(workspace: Workspace, path: string): boolean {
  return (
    workspace.fileNames.ruleFolders.some((folder) => belowRoot(workspace, path).includes(`/${folder}/`)) ||
    usersRuleFolders(workspace).some((folder) => path.startsWith(`${folder}/`))
  );
}

function isForeign(workspace: Workspace, path: string): boolean {
  const name = belowRoot(workspace, path);
  return (
    workspace.fileNames.foreign.some((pattern) => pattern.test(name)) && !isPackageFolder(workspace, dirname(path))
  );
}

/** The root, and each of the repository's own folders with instructions for some agent. */
export const instructionFolders = memoize((workspace: Workspace): string[] => {
  const files = findOwn(workspace, workspace.fileNames.marksFolder).filter(
    (path) => !isInSkill(workspace, path) && !isForeign(workspace, path),
  );
  return [...new Set([workspace.root, ...files.map((path) => ownerOf(workspace, path))])].sort();
});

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

const ownPackages = (workspace: Workspace) =>
  packageFolders(workspace).filter((folder) => isOwn(workspace, `${folder}/_`) && !isInSkill(workspace, `${folder}/_`));

/** The folders below the root, each with the name that globs are matched against. */
function namedFolders(workspace: Workspace) {
  const parents = new Set(workspace.files.map((name) => dirname(workspace.pathOf(name))));
  const deepest = [...parents, ...submodules(workspace)].filter((folder) => isWithin(workspace.root, folder));
  const folders = new Set(deepest.flatMap((folder) => foldersDownTo(folder, workspace.root).slice(1)));
  return [...folders].map((folder) => ({ folder, name: relative(workspace.root, folder).normalize() }));
}

/** People write these as they do in `ignores`, with a slash at either end. */
const bare = (glob: string) => glob.normalize().replace(/^\/|\/$/g, '');
const excludes = (glob: string) => glob.startsWith('!');
const namesFolders = (glob: string) => !excludes(glob) && !/^\.?$/.test(bare(glob));

const matchedFolders = memoize((workspace: Workspace) => {
  const { launchFrom = [] } = workspace.config;
  if (typeof launchFrom === 'string' || launchFrom.length === 0) return [];
  const isExcluded = globMatcher(launchFrom.filter(excludes).map((glob) => bare(glob.slice(1))));
  const isIncluded = globMatcher(launchFrom.filter(namesFolders).map(bare));
  return namedFolders(workspace).filter(({ name }) => isIncluded(name) && !isExcluded(name));
});

function configuredFolders(workspace: Workspace): string[] {
  if (typeof workspace.config.launchFrom === 'string') return ownPackages(workspace);
  return matchedFolders(workspace).map(({ folder }) => folder);
}

/** The globs of `launchFrom` that give no launch folder. An exclusion is one only if there is nothing to exclude from. */
export function idleLaunchGlobs(workspace: Workspace): string[] {
  const { launchFrom = [] } = workspace.config;
  if (typeof launchFrom === 'string') return [];
  if (!launchFrom.some(namesFolders)) return launchFrom.filter(excludes);
  const names = matchedFolders(workspace).map(({ name }) => name);
  const known = new Set(names);
  const isIdle = (glob: string) => {
    if (known.has(glob)) return false;
    const matches = globMatcher([glob]);
    return !names.some((name) => matches(name));
  };
  return [...new Set(launchFrom)].filter((glob) => namesFolders(glob) && isIdle(bare(glob)));
}

/** The shared settings files, each with the folder that it is for. */
export const settingsFiles = memoize((workspace: Workspace) => {
  const { marksLaunch } = workspace.fileNames;
  return findOwn(workspace, marksLaunch)
    .map((path) => ({ path, folder: resolve(workspace.root, workspace.nameOf(path).replace(marksLaunch, '')) }))
    .filter(
      // Outside a configuration folder, such a name may as well be that of some data about the agent.
      ({ path, folder }) =>
        folder !== dirname(path) ||
        isPackageFolder(workspace, folder) ||
        instructionFolders(workspace).includes(folder),
    );
});

/** Where people are known to start an agent. Rules report on these. */
export const knownLaunchFolders = memoize((workspace: Workspace): string[] => {
  const { workingFolder = workspace.root } = workspace.parts;
  const withSettings = settingsFiles(workspace).map(({ folder }) => folder);
  const folders = [workspace.root, workingFolder, ...withSettings, ...configuredFolders(workspace)];
  return [...new Set(folders)].filter((folder) => isWithin(workspace.root, folder)).sort();
});

/** Where someone might start an agent. Fixes are proven for all of these. */
export const possibleLaunchFolders = memoize((workspace: Workspace): string[] => {
  const guessed = workspace.config.launchFrom ? [] : [...instructionFolders(workspace), ...ownPackages(workspace)];
  return [...new Set([...knownLaunchFolders(workspace), ...guessed])].sort();
});

export const possibleLaunchFolderSet = memoize((workspace: Workspace) => new Set(possibleLaunchFolders(workspace)));

export function isPossibleLaunchFolder(workspace: Workspace, folder: string): boolean {
  return possibleLaunchFolderSet(workspace).has(folder);
}
