import { packagesOf, type ScopedRule, scopedRulesOf, triggersByPackage } from '@claude-lint/agents';
import {
  type Agent,
  agentWithId,
  type Delivery,
  memoizeByKey,
  type Situation,
  startsIn,
  type Workspace,
} from '@claude-lint/core';
import { onDemandIn, tokensOf } from '../explain/costs.ts';
import { startSession } from '../explain/viewpoint.ts';
import { changedFolders } from './changed-folders.ts';
import { type Received, type TextChange, TextComparison, type When } from './text-changes.ts';

/** How work in one package is told differently, for an agent started in `from`. */
export interface PackageChange {
  agent: Agent;
  from: string;
  folder: string;
  changes: TextChange[];
  tokens: Record<When, { before: number; after: number }>;
}

/** A scoped rule that now loads for other files. */
export interface Rescoping {
  path: string;
  before: string[];
  after: string[];
}

export interface Comparison {
  packages: string[];
  changed: PackageChange[];
  rescoped: Rescoping[];
}

const received = (when: When, files: readonly Pick<Delivery, 'path' | 'realPath' | 'text'>[]): Received[] =>
  files.map(({ path, realPath, text }) => ({ path, realPath, text, when }));

const listedSkills = memoizeByKey((workspace: Workspace, id: string) => {
  const lines = agentWithId(workspace, id).skillsListedIn?.(workspace, workspace.root) ?? [];
  return received(
    'start',
    lines.map(({ path, text }) => ({ path, realPath: path, text })),
  );
});

function rescopings(before: readonly ScopedRule[], after: readonly ScopedRule[]): Rescoping[] {
  const earlier = new Map(before.map(({ path, scope }) => [path, scope]));
  const matched = ({ patterns }: ScopedRule['scope']) => patterns.flatMap(({ expanded }) => expanded).sort();
  const written = ({ patterns }: ScopedRule['scope']) => patterns.map((pattern) => pattern.written);
  return after.flatMap(({ path, scope }) => {
    const old = earlier.get(path);
    if (!old || matched(old).join('\0') === matched(scope).join('\0')) return [];
    return { path, before: written(old), after: written(scope) };
  });
}

/**
 * Each agent is started in each package. One that loads on a read is first started at the root and works in the
 * package, and then only what that did not show is kept.
 */
export function compareWorkspaces(before: Workspace, after: Workspace): Comparison {
  const sides = [before, after] as const;
  const { root, agents } = after;
  const comparison = new TextComparison(sides);
  const packages = [...new Set(sides.flatMap((side) => packagesOf(side)))].sort();
  const tops = changedFolders(before, after);
  if (agents.some(({ id }) => comparison.changes(listedSkills(before, id), listedSkills(after, id)).length > 0))
    tops.add(root);
  const area = { launchFolders: new Set(packages), owners: tops };
  const starts = agents.flatMap((agent) => [...startsIn(after, agent, area)]);
  // Both sides read the same files, so that a new source file is no change to the instructions.
  const rules = sides.flatMap((side) => scopedRulesOf(side));
  const triggers = triggersByPackage(after, packages, starts.length > 0 ? rules : []);

  const compare = (agent: Agent, from: string, folder: string, reads: boolean): PackageChange => {
    const viewpoint = { agent, folder: from };
    const files = triggers.get(folder) ?? [];
    const [was, is] = sides.map((side) => ({
      start: [
        ...received('start', startSession(side, viewpoint).start.delivered),
        ...(from === root ? listedSkills(side, agent.id) : []),
      ],
      read: reads ? received('read', onDemandIn(side, viewpoint, folder, files).delivered) : [],
    })) as [Record<When, Received[]>, Record<When, Received[]>];
    const changes = comparison.changes([...was.start, ...was.read], [...is.start, ...is.read]);
    const tokensAt = (when: When) => ({ before: tokensOf(after, was[when]), after: tokensOf(after, is[when]) });
    return { agent, from, folder, changes, tokens: { start: tokensAt('start'), read: tokensAt('read') } };
  };

  const changesAt = ({ agent, launchFolder: folder }: Situation): PackageChange[] => {
    if (!agent.loadsOnRead) return [compare(agent, folder, folder, false)];
    const fromRoot = compare(agent, root, folder, true);
    if (folder === root || compare(agent, folder, folder, false).changes.length === 0) return [fromRoot];
    const own = compare(agent, folder, folder, true);
    const isShown = (change: TextChange) =>
      fromRoot.changes.some(
        (other) => other === change || (other.kind === change.kind && other.lines.join() === change.lines.join()),
      );
    return [fromRoot, { ...own, changes: own.changes.filter((change) => !isShown(change)) }];
  };
  const changed = starts.flatMap(changesAt).filter(({ changes }) => changes.length > 0);
  return { packages, changed, rescoped: rescopings(scopedRulesOf(before), scopedRulesOf(after)) };
}
