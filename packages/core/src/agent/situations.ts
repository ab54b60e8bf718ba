// The one enumeration of launches and reads, for the rules, the proof and `diff`.
import { memoizeByKey } from '../memo.ts';
import { instructionFoldersBelow } from '../workspace/launch-folders.ts';
import { dirname, foldersDownTo, join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Agent, agentWithId } from './agent.ts';
import type { Delivery, Load } from './delivery.ts';

/** An agent, started somewhere, that perhaps reads one file. */
export interface Situation {
  agent: Agent;
  launchFolder: string;
  /** Set where it reads a file in this folder, and any file would do. */
  readsIn?: string;
  /** Set where it reads this very file. */
  reads?: string;
}

/** The part of the repository in question. */
interface Area {
  launchFolders: ReadonlySet<string>;
  /** The folders whose instructions are in question. By default, the root. */
  owners?: ReadonlySet<string>;
  /** Files to read besides one in each folder with instructions. */
  files?: readonly string[];
}

function isAtOrBelow({ root }: Workspace, owners: ReadonlySet<string>, folder: string): boolean {
  return foldersDownTo(folder, root).some((above) => owners.has(above));
}

/** Each start at or below an owner. */
export function* startsIn(
  workspace: Workspace,
  agent: Agent,
  area: Required<Omit<Area, 'files'>>,
): Generator<Situation> {
  for (const launchFolder of area.launchFolders) {
    if (isAtOrBelow(workspace, area.owners, launchFolder)) yield { agent, launchFolder };
  }
}

/** The starts, then each first read at or below an owner by an agent that was started further up. */
export function* situationsIn(workspace: Workspace, agent: Agent, area: Area): Generator<Situation> {
  const { root } = workspace;
  const { launchFolders, owners = new Set([root]), files = [] } = area;
  const launchesAtOrAbove = (folder: string) => foldersDownTo(folder, root).filter((above) => launchFolders.has(above));

  yield* startsIn(workspace, agent, { launchFolders, owners });
  if (!agent.loadsOnRead) return;
  const tops = [...owners].filter((owner) => owner === root || !isAtOrBelow(workspace, owners, dirname(owner)));
  for (const readsIn of new Set([...owners, ...tops.flatMap((top) => instructionFoldersBelow(workspace, top))])) {
    for (const launchFolder of launchesAtOrAbove(readsIn)) {
      if (launchFolder !== readsIn) yield { agent, launchFolder, readsIn };
    }
  }
  for (const reads of new Set(files)) {
    for (const launchFolder of launchesAtOrAbove(dirname(reads))) yield { agent, launchFolder, reads };
  }
}

const folderReads = memoizeByKey((workspace: Workspace, key: string): Load => {
  const [id, launchFolder, folder] = key.split('\0') as [string, string, string];
  const session = agentWithId(workspace, id).start(workspace, { folder: launchFolder, skipsScopedRules: true });
  return session.read(join(folder, '_'));
});

/** What the last step of a situation brings: the read if there is one, else the start. */
export function loadIn(workspace: Workspace, { agent, launchFolder, readsIn, reads }: Situation): Load {
  if (readsIn) return folderReads(workspace, `${agent.id}\0${launchFolder}\0${readsIn}`);
  const session = agent.start(workspace, { folder: launchFolder });
  return reads ? session.read(reads) : session.start;
}

/** Everything that the model has at the end of a situation. */
export function deliveriesIn(workspace: Workspace, situation: Situation): Delivery[] {
  const { agent, launchFolder, readsIn, reads } = situation;
  const start = loadIn(workspace, { agent, launchFolder }).delivered;
  return (readsIn ?? reads) ? [...start, ...loadIn(workspace, situation).delivered] : start;
}
