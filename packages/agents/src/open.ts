// Workspaces that know every agent in the list.
import { findRootFor, type OpenOptions, openWorkspaceFor, type Workspace } from '@claude-lint/core';
import { agents } from './list.ts';

export function openWorkspace(root: string, options: OpenOptions = {}): Workspace {
  return openWorkspaceFor(agents, root, options);
}

export function findRoot(path: string, from?: string): string {
  return findRootFor(agents, path, from);
}
