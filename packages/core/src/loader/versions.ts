import { memoize } from '../memo.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const NEWEST_VERSION = '2.1.358';

/** The first version of Claude Code with each behaviour. */
export const SINCE = {
  nativeAgentsMd: '2.1.277',
  /** A file that loaded at start is not loaded again on demand. */
  skipsStartFilesOnDemand: '2.1.281',
  writeTriggers: '2.1.288',
  catTriggers: '2.1.293',
  cutsOnDemandFiles: '2.1.309',
  keepsLinkDefinitions: '2.1.330',
  toleratesTrailingPunctuation: '2.1.339',
  nestedBraces: '2.1.358',
  /** The listing gives a skill's `name` beside its folder's. */
  listsSkillAlias: '2.1.358',
  /** The listing has each description on one line, with angle brackets escaped. */
  escapesSkillListing: '2.1.358',
  /** `omitClaudeMd` in a subagent's front matter. */
  subagentsMayOmitMemory: '2.1.271',
};

export type Behaviour = Record<keyof typeof SINCE, boolean>;

export function isAtLeast(version: string, minimum: string): boolean {
  const least = minimum.split('.').map(Number);
  const differences = version.split('.').map((part, index) => Number(part) - least[index]!);
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

export function versionOf(workspace: Workspace): string {
  return workspace.config.claudeVersion ?? NEWEST_VERSION;
}

export const behaviourOf = memoize((workspace: Workspace) => {
  const entries = Object.entries(SINCE).map(([name, since]) => [name, isAtLeast(versionOf(workspace), since)]);
  return Object.fromEntries(entries) as Behaviour;
});
