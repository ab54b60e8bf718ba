import type { Delivery, Load } from '../loader/delivery.ts';
import { memoizeByKey } from '../memo.ts';
import { estimateTokens } from '../prose/tokens.ts';
import { isWithin, join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { ruleTriggersIn } from './packages.ts';
import { startSession, type Viewpoint } from './session.ts';

const tokensOfText = memoizeByKey((_: Workspace, text: string) => estimateTokens(text));

export function tokensOf(workspace: Workspace, files: readonly Delivery[]): number {
  return files.reduce((sum, { text }) => sum + tokensOfText(workspace, text), 0);
}

/** Everything that reading a package's files can add to the start set. `triggers` are those that match scoped rules. */
export function onDemandIn(
  workspace: Workspace,
  viewpoint: Viewpoint,
  folder: string,
  triggers = ruleTriggersIn(workspace, folder),
): Load[] {
  if (!isWithin(viewpoint.folder, folder)) return [];
  if (triggers.length === 0) {
    return [startSession(workspace, { ...viewpoint, skipsScopedRules: true }).read(join(folder, '_'))];
  }
  const session = startSession(workspace, viewpoint);
  return triggers.map((path) => session.read(path));
}
