import { memoize } from '../memo.ts';
import type { Agent } from './config.ts';
import { globMatcher } from './globs.ts';
import { belowRoot, dirname, foldersDownTo, isWithin, relative } from './paths.ts';
import { findOwn, isInSkill, isOwn, isPackageFolder, packageFolders } from './scope.ts';
import type { Workspace } from './workspace.ts';

/** The folder whose agent reads this file: for anything in `X/.claude`, that is `X`. Where the root lies does not count. */
export function ownerOf({ root }: Pick<Workspace, 'root'>, path: string): string {
  const index = path.lastIndexOf('/.claude/');
  return index === -1 || (isWithin(root, path) && index + 1 < root.length)
    ? dirname(path)
    : path.slice(0, index) || '/';
}

/** Whether a path lies in a `.claude/rules` folder. The user's own counts even where `~/.claude` is the root. */
export function isInRulesFolder(workspace: Workspace, path: string): boolean {
  const isUsers = workspace.home !== undefined && path.startsWith(`${workspace.home}/.claude/rules/`);
  return isUsers || belowRoot(workspace, path).includes('/.claude/rules/');
}

const OTHER_AGENTS_HOME =
  /\/(?:\.?(?:codex|opencode)|\.(?:gemini|cursor|junie|kiro|windsurf|roo|qwen|factory))\/AGENTS\.md$/;

/** An AGENTS.md in the configuration folder of another agent is that agent's alone. */
function isAnotherAgents(workspace: Workspace, path: string): boolean {
  return OTHER_AGENTS_HOME.test(belowRoot(workspace, path)) && !isPackageFolder(workspace, dirname(path));
}

/** The root, and each of the repository's own folders with a memory file, an AGENTS.md or a `.claude` folder. */
export const instructionFolders = memoize((workspace: Workspace): string[] => {
  const pattern = /(?:^|\/)(?:CLAUDE\.md$|CLAUDE\.local\.md$|AGENTS(?:\.override)?\.md$|\.claude(?:\/rules(?:\/|$)|$))/;
  const files = findOwn(workspace, pattern).filter(
    (path) => !isInSkill(workspace, path) && !isAnotherAgents(workspace, path),
  );
  return [...new Set([workspace.root, ...files.map((path) => ownerOf(workspace, path))])].sort();
});

const ownPackages = (workspace: Workspace) =>
  packageFolders(workspace).filter((folder) => isOwn(workspace, `${folder}/_`) && !isInSkill(workspace, `${folder}/_`));

function configuredFolders(workspace: Workspace): string[] {
  const { launchFrom = [] } = workspace.config;
  if (typeof launchFrom === 'string') return ownPackages(workspace);
  if (launchFrom.length === 0) return [];
  const globs = launchFrom.map((glob) => glob.normalize().replace(/\/$/, ''));
  const isExcluded = globMatcher(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  const isIncluded = globMatcher(globs.filter((glob) => !glob.startsWith('!')));
  const matches = (name: string) => isIncluded(name) && !isExcluded(name);
  const parents = new Set(workspace.files.map((name) => dirname(workspace.pathOf(name))));
  const folders = new Set([...parents].flatMap((folder) => foldersDownTo(folder, workspace.root)));
  return [...folders].filter(
    (folder) => folder !== workspace.root && matches(relative(workspace.root, folder).normalize()),
  );
}

/** Where people are known to start an agent. Rules report on these. */
export const knownLaunchFolders = memoize((workspace: Workspace): string[] => {
  const { workingFolder = workspace.root } = workspace.parts;
  const withSettings = findOwn(workspace, /(?:^|\/)\.claude\/settings\.json$/).map((path) => ownerOf(workspace, path));
  const folders = [workspace.root, workingFolder, ...withSettings, ...configuredFolders(workspace)];
  return [...new Set(folders)].filter((folder) => isWithin(workspace.root, folder)).sort();
});

/** Where someone might start an agent. Fixes are proven for all of these. */
export const possibleLaunchFolders = memoize((workspace: Workspace): string[] => {
  const guessed = workspace.config.launchFrom ? [] : [...instructionFolders(workspace), ...ownPackages(workspace)];
  return [...new Set([...knownLaunchFolders(workspace), ...guessed])].sort();
});

const possibleLaunchFolderSet = memoize((workspace: Workspace) => new Set(possibleLaunchFolders(workspace)));

export function isPossibleLaunchFolder(workspace: Workspace, folder: string): boolean {
  return possibleLaunchFolderSet(workspace).has(folder);
}

/** The agents that rules report on. */
export function agentsOf(workspace: Workspace): readonly Agent[] {
  return workspace.config.agents ?? (workspace.kindOf(workspace.pathOf('.codex')) ? ['claude', 'codex'] : ['claude']);
}
