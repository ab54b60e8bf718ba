import { foldersDownTo, join } from '../workspace/paths.ts';
import { settingOf, settingsFor } from '../loader/settings.ts';
import { excerpt } from '../prose/excerpt.ts';
import { isConfidential } from '../loader/personal.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Violation } from './proof.ts';
import { CAPS } from '../loader/caps.ts';

function mustNotShow(workspace: Workspace, { path, realPath }: Violation['file']): boolean {
  return isConfidential(workspace, path) || isConfidential(workspace, realPath);
}

function wayOn({ scenario, change, file }: Violation, workspace: Workspace): string {
  if (change === 'displaced') return ' That could change its meaning, so make the change by hand.';
  if (change === 'doubled') return ' Remove the other import of that AGENTS.md first.';
  if (scenario.agent === 'codex') {
    return change === 'lost'
      ? ' Codex reads only AGENTS.md files, and only their first 32 KiB; shorten or move the text by hand.'
      : '';
  }
  if (change === 'gained') {
    if (mustNotShow(workspace, file)) return ' That file is secret or personal; remove what leads to it first.';
    const hasExcludes = settingOf(settingsFor(workspace, scenario.launchFolder), 'claudeMdExcludes') !== undefined;
    return hasExcludes
      ? ` If claudeMdExcludes keeps it out today, make that match ${workspace.nameOf(file.entry)} too.`
      : ' If that is wanted, make the change by hand.';
  }
  if (settingsFor(workspace, scenario.launchFolder).isExcluded(join(ownerOf(workspace, file.entry), 'AGENTS.md'))) {
    return ' claudeMdExcludes matches AGENTS.md; narrow that pattern first.';
  }
  if (
    workspace.config.layout === 'native' &&
    scenario.reads &&
    file.text.length > CAPS.onDemandCharactersInSmallWindow
  ) {
    return ' A nested AGENTS.md this long is cut when no CLAUDE.md leads to it; split it, or use --layout import.';
  }
  const personal = foldersDownTo(scenario.reads ?? scenario.launchFolder, workspace.root)
    .map((folder) => join(folder, 'CLAUDE.local.md'))
    .find((path) => workspace.isFile(path));
  if (workspace.config.layout === 'native' && personal) {
    return ` ${workspace.nameOf(personal)} would hide AGENTS.md; remove it, or use --layout import.`;
  }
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
  const text = mustNotShow(workspace, file) ? 'text' : `"${excerpt(line)}"`;
  const from = `${text} from ${workspace.nameOf(file.realPath)}`;
  const outcome = {
    lost: `lose ${from}`,
    gained: `also get ${from}`,
    displaced: `get ${from} out of its context`,
    doubled: `get ${from} twice`,
  }[change];
  return `${agent}, started ${launch}${reading}, would ${outcome}.${wayOn(violation, workspace)}`;
}
