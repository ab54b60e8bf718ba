// Edits to skills, subagents and hooks. The proof compares memory files only, so each of these checks its own result.
import type { ExtensionFile } from '@claude-lint/agents';
import { changesOf, type Fix, type Plan, type Refusal, reword, type Splice, type Workspace } from '@claude-lint/core';
import { type FrontMatterFault, frontMatterFaultOf } from '../front-matter/faults.ts';

/** Splices to one file, refused unless the workspace `isMended` by them. */
export function planChecked(
  workspace: Workspace,
  path: string,
  splices: Splice[],
  isMended: (after: Workspace) => boolean,
): Plan | Refusal {
  const plan = reword(path, workspace.documentOf(path)!, splices);
  if (isMended(workspace.with(changesOf(workspace, plan)))) return plan;
  return { refused: `The edit would not mend ${workspace.nameOf(path)}. Change it by hand.` };
}

/** The same for a skill or subagent, which `isMended` is given as it is afterwards. */
export function planExtensionEdit<File extends ExtensionFile>(
  workspace: Workspace,
  file: File,
  splices: Splice[],
  isMended: (file: File, after: Workspace) => boolean,
): Plan | Refusal {
  return planChecked(workspace, file.path, splices, (after) =>
    isMended({ ...file, document: after.documentOf(file.path)! }, after),
  );
}

const TITLES: Partial<Record<FrontMatterFault['cause'], string>> = {
  notFirst: 'Move the front matter to the top',
  carriageReturns: 'End the lines with LF',
};

export function frontMatterFixes(workspace: Workspace, file: ExtensionFile, fault: FrontMatterFault): Fix[] {
  const { cause, splices, isGuess } = fault;
  if (!splices) return [];
  const plan = () => planExtensionEdit(workspace, file, splices, ({ document }) => !frontMatterFaultOf(document));
  return [{ title: TITLES[cause] ?? 'Quote the value', safe: !isGuess, plan }];
}
