// The skill listing and a subagent's own prompt, as part of the report.
import {
  behaviourOf,
  BUILT_IN_SUBAGENTS,
  type DescriptionCut,
  type ExtensionFile,
  type ListingBudget,
  skillListing,
  subagentsAtStart,
  subagentStart,
  type UnlistedSkill,
} from '@claude-lint/agents';
import { didYouMean, estimateTokens, isSecret, listSome, UserError, type Workspace } from '@claude-lint/core';
import { SECRET_TEXT } from './secret-text.ts';

interface Piece {
  path: string;
  text: string;
  tokens: number;
}

export interface SkillsReport {
  listed: (Piece & { name: string; cut?: DescriptionCut })[];
  notListed: { name: string; path: string; reason: string }[];
  budget: ListingBudget;
  survivesCompaction: boolean;
}

export interface SubagentReport {
  name: string;
  omitsStartFiles: boolean;
  getsSkillListing: boolean;
  /** Its prompt, then its preloaded skills. */
  parts: (Piece & { reason: string })[];
  notPreloaded: { name: string; reason: string }[];
}

const WHY_UNLISTED: Record<UnlistedSkill['reason'] | 'missing', string> = {
  shadowed: 'another has its name',
  manual: 'only a person can invoke it',
  paths: 'it waits for a file that matches its paths',
  'turned-off': 'settings turn it off',
  undescribed: 'it has no description',
  missing: 'there is no such skill',
};

function pieceOf(workspace: Workspace, { path }: ExtensionFile, text: string): Piece {
  const shown = isSecret(workspace, path) ? SECRET_TEXT : text;
  return { path: workspace.nameOf(path), text: shown, tokens: estimateTokens(text) };
}

export function describeSkills(workspace: Workspace, folder: string): SkillsReport {
  const { listed, omitted, budget } = skillListing(workspace, folder);
  return {
    listed: listed.map(({ skill, line, cut }) => ({ name: skill.name, ...pieceOf(workspace, skill, line), cut })),
    notListed: omitted.map(({ skill, reason, cause }) => ({
      name: skill.name,
      path: workspace.nameOf(skill.path),
      reason: cause ? `${workspace.nameOf(cause)} is used instead` : WHY_UNLISTED[reason],
    })),
    budget,
    survivesCompaction: behaviourOf(workspace).restoresSkillListing,
  };
}

export function describeSubagent(workspace: Workspace, launchFolder: string, name: string): SubagentReport {
  const start = subagentStart(workspace, launchFolder, name);
  if (!start) {
    const own = subagentsAtStart(workspace, launchFolder).map((file) => file.name!);
    const names = [...own, ...BUILT_IN_SUBAGENTS.keys()];
    const hint = didYouMean(name, names) || ` There are ${listSome(names, 8)}.`;
    throw new UserError(`There is no subagent "${name}".${hint}`);
  }
  const partOf = (file: ExtensionFile, reason: string) => {
    const { text, bodyStart } = file.document;
    return { ...pieceOf(workspace, file, text.slice(bodyStart).trim()), reason };
  };
  const { file, omitsStartFiles, getsSkillListing, preloads } = start;
  return {
    name,
    omitsStartFiles,
    getsSkillListing,
    parts: [
      ...(file ? [partOf(file, 'its prompt')] : []),
      ...preloads.flatMap(({ skill, dropped }) => (skill && !dropped ? partOf(skill, 'preloaded skill') : [])),
    ],
    notPreloaded: preloads.flatMap(({ name, dropped }) => (dropped ? { name, reason: WHY_UNLISTED[dropped] } : [])),
  };
}
