import { Conversation, type Launch } from '../loader/claude.ts';
import { loadCodex } from '../loader/codex.ts';
import type { Load } from '../loader/delivery.ts';
import type { Agent } from '../workspace/config.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Which agent is started, where and how. */
export interface Viewpoint extends Launch {
  agent: Agent;
  /** Set for a subagent that is given none of the start files. */
  omitsStartFiles?: boolean;
}

/** One run of either agent. */
export interface Session {
  start: Load;
  read: (path: string) => Load;
}

const NOTHING: Load = { delivered: [], omitted: [] };

export function startSession(workspace: Workspace, viewpoint: Viewpoint): Session {
  if (viewpoint.agent === 'codex') return { start: loadCodex(workspace, viewpoint.folder), read: () => NOTHING };
  const conversation = new Conversation(workspace, viewpoint);
  return { start: viewpoint.omitsStartFiles ? NOTHING : conversation.start, read: (path) => conversation.touch(path) };
}
