// What makes a run check more, or less, than its user may think.
import { CONFIG_NAME, excerpt, idleLaunchGlobs, isWithin, type Workspace } from '@claude-lint/core';

export function* scopeNotes(workspace: Workspace): Generator<string> {
  const { root, config, parts } = workspace;
  const { workingFolder = root } = parts;
  if (workingFolder !== root && isWithin(root, workingFolder)) {
    yield `Also checking for an agent started in ${workspace.nameOf(workingFolder)}, the working folder.`;
  }
  if (config.agents?.length === 0) yield `${CONFIG_NAME}: "agents" is empty, so what agents receive is not checked.`;
  for (const glob of idleLaunchGlobs(workspace)) {
    const advice = glob === 'workspaces' ? ' For every package, write it without the brackets.' : '';
    yield `${CONFIG_NAME}: "${excerpt(glob)}" in "launchFrom" matches no folder.${advice}`;
  }
}
