import { isWithin, relative, type Workspace } from '@claude-lint/core';

/** A path as a code host knows it: from the top of the work tree. Undefined for a file outside it. */
export function repositoryPath(workspace: Workspace, path: string): string | undefined {
  const top = workspace.parts.gitRoot ?? workspace.root;
  return isWithin(top, path) ? relative(top, path) || '.' : undefined;
}
