import { packagesOf, sentText } from '@claude-lint/agents';
import {
  type Agent,
  agentsOf,
  agentWithId,
  cached,
  type Delivery,
  isConfidential,
  isWithin,
  memoize,
  resolve,
  type Workspace,
} from '@claude-lint/core';
import { tokensOf } from '../explain/costs.ts';

/** A file as the model gets it. */
export interface ReceivedFile {
  /** With links followed. */
  path: string;
  /** Without what the agent removes or cuts off. */
  text: string;
  /** An estimate. */
  tokens: number;
  when: 'start' | 'read';
  /** The file whose import brought it. */
  importedBy?: string;
}

export interface ReceivesOptions {
  /** By default, the first of the project's `agents`. */
  agent?: string;
  /** The folder in which the agent is started. By default, the root. */
  from?: string;
  /** The files that it then reads, in turn. They need not exist. */
  reads?: readonly string[];
}

/**
 * What a team's rule can ask about the repository. Paths are relative to its root, which is `.`. Secret and personal files
 * are left out. The object is replaced whenever a file changes, so it can be the key of a `WeakMap`.
 */
export interface Project {
  /** The agents that findings concern. */
  agents: readonly string[];
  /** The root, and each folder with instructions or in which an agent may be started. */
  packages: readonly string[];
  /** The instruction files that an agent receives, in order. */
  receives: (options?: ReceivesOptions) => readonly ReceivedFile[];
  /** The text of any file in the repository. */
  read: (path: string) => string | undefined;
}

function receivedBy(workspace: Workspace, agent: Agent, from: string, reads: readonly string[]): ReceivedFile[] {
  const folder = resolve(workspace.root, from);
  if (!isWithin(workspace.root, folder) || workspace.kindOf(folder) !== 'folder') {
    throw new TypeError(`"${from}" is not a folder of the repository.`);
  }
  const describe = (files: Delivery[], when: ReceivedFile['when']) =>
    files
      .filter(({ path, realPath }) => isWithin(workspace.root, realPath) && !isConfidential(workspace, path))
      .map((file) => ({
        path: workspace.nameOf(file.realPath),
        text: sentText(file),
        tokens: tokensOf(workspace, [file]),
        when,
        importedBy: file.importedBy && workspace.nameOf(file.importedBy.file.realPath),
      }));
  const session = agent.start(workspace, { folder });
  return [
    ...describe(session.start.delivered, 'start'),
    ...reads.flatMap((name) => describe(session.read(resolve(workspace.root, name)).delivered, 'read')),
  ];
}

export const projectOf = memoize((workspace: Workspace): Project => {
  const agents = agentsOf(workspace);
  const answers = new Map<string, readonly ReceivedFile[]>();
  return {
    agents,
    packages: packagesOf(workspace).map((folder) => workspace.nameOf(folder)),
    receives: ({ agent = agents[0] ?? workspace.agents[0]!.id, from = '.', reads = [] } = {}) =>
      cached(answers, JSON.stringify([agent, from, reads]), () =>
        Object.freeze(receivedBy(workspace, agentWithId(workspace, agent), from, reads)),
      ),
    read(name) {
      const path = resolve(workspace.root, name);
      const isShared = isWithin(workspace.root, workspace.realPath(path) ?? '/') && !isConfidential(workspace, path);
      return isShared ? workspace.textOf(path) : undefined;
    },
  };
});
