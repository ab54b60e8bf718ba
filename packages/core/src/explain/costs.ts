import type { Load } from '../loader/delivery.ts';
import { memoizeByKey } from '../memo.ts';
import { estimateTokens } from '../prose/tokens.ts';
import { join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { ruleTriggersIn } from './packages.ts';
import { startSession, type Viewpoint } from './session.ts';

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
