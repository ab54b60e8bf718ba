import { excerpt } from '../prose/excerpt.ts';
import { isSecret } from '../workspace/secrets.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Violation } from './proof.ts';
import { CAPS } from '../loader/caps.ts';

function wayOn({ scenario, change, file }: Violation, workspace: Workspace): string {
  if (scenario.agent === 'codex') {
    return change === 'lost'
      ? ' Codex reads only AGENTS.md files, and only their first 32 KiB; shorten or move the text by hand.'
      : '';
  }
  if (change === 'gained') return ' If claudeMdExcludes keeps it out today, add its new path there first.';
  if (file.hops === CAPS.importHops)
    return ' It is at the last of four import hops; import it from higher up, or use --layout symlink.';
  return scenario.launchFolder === workspace.root
    ? ''
    : ' If nobody starts there, say where they do with "launchFrom".';
}

/** Why the proof refused a plan, and what would work. */
export function explainViolation(workspace: Workspace, violation: Violation): string {
  const { scenario, change, line, file } = violation;
  const agent = scenario.agent === 'claude' ? 'Claude Code' : 'Codex';
  const launch =
    scenario.launchFolder === workspace.root ? 'at the root' : `in ${workspace.nameOf(scenario.launchFolder)}`;
  const reading = scenario.reads ? ` and working on ${workspace.nameOf(scenario.reads)}` : '';
  const text = isSecret(workspace, file.path) ? 'text' : `"${excerpt(line)}"`;
  const outcome = change === 'lost' ? `would lose ${text}` : `would get ${text} once more than now,`;
  return `${agent}, started ${launch}${reading}, ${outcome} from ${workspace.nameOf(file.realPath)}.${wayOn(violation, workspace)}`;
}
