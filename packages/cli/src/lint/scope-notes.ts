// What makes a run check more, or less, than its user may think.
import { CONFIG_NAME, excerpt, idleLaunchGlobs, isWithin, listSome, relative, type Workspace } from '@claude-lint/core';

export function* scopeNotes(workspace: Workspace): Generator<string> {
  const { root, config, parts } = workspace;
  const { workingFolder = root } = parts;
  if (workingFolder !== root && isWithin(root, workingFolder)) {
    yield `Also checking for an agent started in ${workspace.nameOf(workingFolder)}, the working folder.`;
  }

  const file = relative(workingFolder, workspace.pathOf(CONFIG_NAME));
  if (config.agents?.length === 0) yield `${file}: "agents" is empty, so what agents receive is not checked.`;
  const idle = idleLaunchGlobs(workspace);
  if (idle.length === 0) return;
  const advice = idle.includes('workspaces')
    ? 'For every package, write "workspaces" without the brackets.'
    : 'A glob must match a folder that holds files, and is neither ignored nor excluded.';
  yield `${file}: "launchFrom" gets no folder from ${listSome(idle.map((glob) => `"${excerpt(glob)}"`))}. ${advice}`;
}
