import { isConfidential } from '../agent/personal.ts';
import { excerpt } from '../prose/excerpt.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Violation } from './proof.ts';

function mustNotShow(workspace: Workspace, { path, realPath }: Violation['file']): boolean {
  return isConfidential(workspace, path) || isConfidential(workspace, realPath);
}

function adviceFor(workspace: Workspace, violation: Violation): string | undefined {
  const { situation, change, file } = violation;
  if (change === 'displaced') return 'That could change its meaning, so make the change by hand.';
  if (change === 'gained' && mustNotShow(workspace, file))
    return 'That file is secret or personal; remove what leads to it first.';
  return situation.agent.adviceOn?.(workspace, violation);
}

/** Why the proof refused a plan, and what would work. */
export function explainViolation(workspace: Workspace, violation: Violation): string {
  const { situation, change, line, file } = violation;
  const { agent, launchFolder, readsIn, reads = readsIn } = situation;
  const launch = launchFolder === workspace.root ? 'at the root' : `in ${workspace.nameOf(launchFolder)}`;
  const reading = reads ? ` and working on ${workspace.nameOf(reads)}` : '';
  const text = mustNotShow(workspace, file) ? 'text' : `"${excerpt(line)}"`;
  const from = `${text} from ${workspace.nameOf(file.realPath)}`;
  const outcome = {
    lost: `lose ${from}`,
    gained: `also get ${from}`,
    displaced: `get ${from} out of its context`,
    doubled: `get ${from} twice`,
  }[change];
  return `${agent.name}, started ${launch}${reading}, would ${outcome}. ${adviceFor(workspace, violation) ?? ''}`.trimEnd();
}
