import { groupBy, memoize } from '../memo.ts';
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

const listedFolders = memoize((workspace: Workspace): string[] => {
  const parents = new Set(workspace.files.map((name) => dirname(workspace.pathOf(name))));
  return [...new Set([...parents].flatMap((folder) => foldersDownTo(folder, workspace.root)))];
});

/** People write these as they do in `ignores`, with a slash at either end. */
function foldersMatching(workspace: Workspace, globs: readonly string[]): string[] {
  if (globs.length === 0) return [];
  const matches = globMatcher(globs.map((glob) => glob.normalize().replace(/^\/|\/$/g, '')));
  return listedFolders(workspace).filter((folder) => matches(relative(workspace.root, folder).normalize()));
}

const excludes = (glob: string) => glob.startsWith('!');

function configuredFolders(workspace: Workspace): string[] {
  const { launchFrom = [] } = workspace.config;
  if (typeof launchFrom === 'string') return ownPackages(workspace);
  const exclusions = launchFrom.filter(excludes).map((glob) => glob.slice(1));
  const inclusions = launchFrom.filter((glob) => !excludes(glob));
  const excluded = new Set(foldersMatching(workspace, exclusions));
  return foldersMatching(workspace, inclusions).filter((folder) => !excluded.has(folder));
}

/** The globs of `launchFrom` that match no folder. The root counts anyway, however it is spelt. */
export function idleLaunchGlobs(workspace: Workspace): string[] {
  const { launchFrom = [] } = workspace.config;
  if (typeof launchFrom === 'string') return [];
  return launchFrom.filter(
    (glob) => !excludes(glob) && !/^\.?\/?$/.test(glob) && foldersMatching(workspace, [glob]).length === 0,
  );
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
