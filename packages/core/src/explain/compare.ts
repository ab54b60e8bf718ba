import type { Delivery } from '../loader/delivery.ts';
import { skillListing } from '../loader/skill-listing.ts';
import { memoize } from '../memo.ts';
import type { Agent } from '../workspace/config.ts';
import { foldersDownTo } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { changedFolders } from './changed-folders.ts';
import { onDemandIn, tokensOf } from './costs.ts';
import { packagesOf, type ScopedRule, scopedRulesOf, triggersByPackage } from './packages.ts';
import { startSession } from './session.ts';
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

const listedSkills = memoize((workspace: Workspace) => {
  const { listed } = skillListing(workspace, workspace.root);
  const lines = listed.map(({ skill: { path }, line }) => ({ path, realPath: path, text: line }));
  return received('start', lines);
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
 * Claude Code is started in the root and works in each package, and is then started in the package itself, where only
 * what the first did not show is kept. Codex loads nothing on demand, so it is started in each package.
 */
export function compareWorkspaces(before: Workspace, after: Workspace): Comparison {
  const sides = [before, after] as const;
  const { root } = after;
  const comparison = new TextComparison(sides);
  const packages = [...new Set(sides.flatMap((side) => packagesOf(side)))].sort();
  const tops = changedFolders(before, after);
  if (comparison.changes(listedSkills(before), listedSkills(after)).length > 0) tops.add(root);
  const affected = packages.filter((folder) => foldersDownTo(folder, root).some((above) => tops.has(above)));
  // Both sides read the same files, so that a new source file is no change to the instructions.
  const rules = sides.flatMap((side) => scopedRulesOf(side));
  const triggers = triggersByPackage(after, packages, affected.length > 0 ? rules : []);

  const compare = (agent: Agent, from: string, folder: string, reads: boolean): PackageChange => {
    const viewpoint = { agent, folder: from };
    const files = triggers.get(folder) ?? [];
    const [was, is] = sides.map((side) => ({
      start: [
        ...received('start', startSession(side, viewpoint).start.delivered),
        ...(agent === 'claude' && from === root ? listedSkills(side) : []),
      ],
      read: reads ? received('read', onDemandIn(side, viewpoint, folder, files).delivered) : [],
    })) as [Record<When, Received[]>, Record<When, Received[]>];
    const changes = comparison.changes([...was.start, ...was.read], [...is.start, ...is.read]);
    const tokensAt = (when: When) => ({ before: tokensOf(after, was[when]), after: tokensOf(after, is[when]) });
    return { agent, from, folder, changes, tokens: { start: tokensAt('start'), read: tokensAt('read') } };
  };

  const changed = affected.flatMap((folder) => {
    const fromRoot = compare('claude', root, folder, true);
    const results = [fromRoot, compare('codex', folder, folder, false)];
    if (folder !== root && compare('claude', folder, folder, false).changes.length > 0) {
      const own = compare('claude', folder, folder, true);
      const isShown = (change: TextChange) =>
        fromRoot.changes.some(
          (other) => other === change || (other.kind === change.kind && other.lines.join() === change.lines.join()),
        );
      results.push({ ...own, changes: own.changes.filter((change) => !isShown(change)) });
    }
    return results.filter(({ changes }) => changes.length > 0);
  });
  return { packages, changed, rescoped: rescopings(scopedRulesOf(before), scopedRulesOf(after)) };
}
