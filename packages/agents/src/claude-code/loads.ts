import { type Load, loadIn, type Workspace } from '@claude-lint/core';
import { claudeCode } from './agent.ts';

export function startOf(workspace: Workspace, launchFolder: string): Load {
  return loadIn(workspace, { agent: claudeCode, launchFolder });
}

/** What a first read in `folder` adds to the start set, whichever file is read: so no scoped rules. */
export function folderLoadOf(workspace: Workspace, launchFolder: string, folder: string): Load {
  return loadIn(workspace, { agent: claudeCode, launchFolder, readsIn: folder });
}
