import { ruleTriggersIn } from '@claude-lint/agents';
import { estimateTokens, join, type Load, memoizeByKey, type Workspace } from '@claude-lint/core';
import { startSession, type Viewpoint } from './viewpoint.ts';

const tokensOfText = memoizeByKey((_: Workspace, text: string) => estimateTokens(text));

export function tokensOf(workspace: Workspace, files: readonly { text: string }[]): number {
  return files.reduce((sum, { text }) => sum + tokensOfText(workspace, text), 0);
}

/** Everything that reading a package's files can add to the start set. `triggers` are those that match scoped rules. */
export function onDemandIn(
  workspace: Workspace,
  viewpoint: Viewpoint,
  folder: string,
  triggers = ruleTriggersIn(workspace, folder),
): Load {
  // Each read has its own session, since a trigger that is itself an instruction file would not be sent again.
  const loads = [
    startSession(workspace, { ...viewpoint, skipsScopedRules: true }).read(join(folder, '_')),
    ...triggers.map((path) => startSession(workspace, viewpoint).read(path)),
  ];
  const seen = new Set<string>();
  return {
    delivered: loads.flatMap(({ delivered }) => delivered).filter(({ path }) => !seen.has(path) && seen.add(path)),
    omitted: loads.flatMap(({ omitted }) => omitted),
  };
}
