import { memoize, type Workspace } from '@claude-lint/core';

export const NEWEST_VERSION = '2.1.358';

/** The first version of Claude Code with each behaviour. */
export const SINCE = {
  /** `omitClaudeMd` in a subagent's front matter. */
  subagentsMayOmitMemory: '2.1.271',
  /** From 2.1.277 it was there behind a switch on Anthropic's servers, so not for everyone. */
  nativeAgentsMd: '2.1.281',
  /** A file that loaded at start is not loaded again on demand. */
  skipsStartFilesOnDemand: '2.1.281',
  /** The auto-memory index is quoted line by line, with uniform line endings and the agent's own tags escaped. */
  quotesMemoryIndex: '2.1.284',
  /** The AGENTS.md plugin also goes by `cc-plugin-agents-md@builtin`. */
  longPluginId: '2.1.285',
  /** The memory files at the top of `.claude/worktrees/NAME` do not load on demand. */
  skipsWorktreeTops: '2.1.286',
  writeTriggers: '2.1.288',
  /** A project file that `permissions.deny` forbids reading does not load. */
  skipsDeniedFiles: '2.1.290',
  /** The listing gives a skill's `name` beside its folder's. */
  listsSkillAlias: '2.1.290',
  escapesTagsInAgentsMd: '2.1.292',
  catTriggers: '2.1.293',
  /** The listing has each description on one line, with angle brackets escaped. */
  escapesSkillListing: '2.1.300',
  /** The skill listing is sent again after compaction. */
  restoresSkillListing: '2.1.304',
  escapesTagsOnDemand: '2.1.307',
  cutsOnDemandFiles: '2.1.309',
  keepsLinkDefinitions: '2.1.330',
  /** Invalid YAML gets its second try in a file with CRLF line endings too. */
  repairsCrlfYaml: '2.1.333',
  nestedBraces: '2.1.334',
  toleratesTrailingPunctuation: '2.1.339',
  /** Importing a link whose extension does not load no longer keeps its target from loading. */
  ignoresUnloadableLinks: '2.1.345',
  /** A CLAUDE.md that is present is not loaded again through a link to its folder. */
  seesThroughFolderLinks: '2.1.354',
};

type Behaviour = Record<keyof typeof SINCE, boolean>;

function isAtLeast(version: string, minimum: string): boolean {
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
