// Imports that bring nothing new.
import { hasLoadableExtension, type ResolvedImport, resolvedImportsOf, startOf } from '@claude-lint/agents';
import {
  basename,
  type Delivery,
  dirname,
  foldersDownTo,
  type Import,
  isPossibleLaunchFolder,
  isPrivate,
  join,
  type Load,
  memoize,
  ownerOf,
  type Visit,
  type Workspace,
} from '@claude-lint/core';
import { copyIn, crossesScope, isScopedRule, type KnownLoad, knownLoads } from '../loads/known-loads.ts';

export interface RepeatedImport extends ResolvedImport {
  /** The real path of the importing file. */
  path: string;
  /** `reloaded` is the only kind for which the text arrives twice. */
  kind: 'repeat' | 'cycle' | 'loadsAnyway' | 'reloaded';
  /** The import that came first, if it is one that brings the file. */
  first?: { path: string; at: Import };
}

/** The imports of a file that repeat an earlier one in the same file. They are dead wherever the file loads. */
export function repeatsWithin(workspace: Workspace, path: string): RepeatedImport[] {
  const firsts = new Map<string, Import>();
  return resolvedImportsOf(workspace, path).flatMap(({ at, target }): RepeatedImport[] => {
    if (at.inside || !hasLoadableExtension(target) || isScopedRule(workspace, target)) return [];
    const real = workspace.realPath(target)!;
    const first = firsts.get(real);
    if (real === path) return [{ path, at, target, kind: 'cycle' }];
    if (!first) firsts.set(real, at);
    return first && first.start !== at.start ? [{ path, at, target, kind: 'repeat', first: { path, at: first } }] : [];
  });
}

function comesFrom({ importedBy }: Visit, realPath: string | undefined): boolean {
  return importedBy !== undefined && (importedBy.file.realPath === realPath || comesFrom(importedBy.file, realPath));
}

/** Whether a first copy can be relied on to be there for everyone who gets the second. */
function isDependable(workspace: Workspace, first: Delivery, importer: string): boolean {
  const isShared = ({ path, importedBy }: Visit): boolean =>
    !isPrivate(workspace, path) && (!importedBy || isShared(importedBy.file));
  return !first.importedBy?.at.inside && (isPrivate(workspace, importer) || isShared(first));
}

function describe(workspace: Workspace, visit: Visit, first: Delivery, kind: RepeatedImport['kind']): RepeatedImport[] {
  const { file, at } = visit.importedBy!;
  const path = file.realPath;
  // A stub is what makes its folder's AGENTS.md load, whoever else imports that.
  const isStub =
    basename(visit.path) === 'AGENTS.md' &&
    ownerOf(workspace, visit.path) === ownerOf(workspace, file.path) &&
    file.hops === 0;
  if (isStub && ownerOf(workspace, first.entry) !== ownerOf(workspace, file.path)) return [];
  if (at.inside || crossesScope(workspace, visit) || crossesScope(workspace, first)) return [];
  if (!isDependable(workspace, first, path)) return [];
  const by = first === visit ? undefined : first.importedBy;
  return [{ path, at, target: visit.path, kind, first: by && { path: by.file.realPath, at: by.at } }];
}

/** The files that an import brought, but that the agent would have found by itself in the same load. */
function foundAnyway(workspace: Workspace, load: Load): Set<string | undefined> {
  const entries = load.omitted.filter(({ reason, importedBy }) => reason === 'duplicate' && !importedBy);
  // The bridge is such an entry, and the stub beside it is still wanted.
  const isAgentsMd = ({ path, realPath }: (typeof entries)[number]) =>
    basename(realPath!) === 'AGENTS.md' || realPath === workspace.realPath(join(ownerOf(workspace, path), 'AGENTS.md'));
  return new Set(entries.filter((entry) => !isAgentsMd(entry)).map(({ realPath }) => realPath));
}

function repeatsIn(workspace: Workspace, load: KnownLoad, needed: Set<Import>): RepeatedImport[] {
  const anyway = foundAnyway(workspace, load);
  const passedOver = load.omitted.flatMap((visit) => {
    const first = visit.reason === 'duplicate' && visit.importedBy && copyIn(load, visit.realPath!);
    if (!first) return [];
    const kind = comesFrom(visit, visit.realPath) ? 'cycle' : first.importedBy ? 'repeat' : 'loadsAnyway';
    return describe(workspace, visit, first, kind);
  });
  const followed = load.delivered.flatMap((file) => {
    if (!file.importedBy) return [];
    const first = load.earlier.get(file.realPath);
    if (first) return describe(workspace, file, first, 'reloaded');
    if (anyway.has(file.realPath)) return describe(workspace, file, file, 'loadsAnyway');
    needed.add(file.importedBy.at);
    return [];
  });
  return [...passedOver, ...followed];
}

/** Whether an agent started further down depends on the import, since the first one does not reach it. */
function isNeededBelow(workspace: Workspace, { at, target }: RepeatedImport): boolean {
  return foldersDownTo(dirname(workspace.realPath(target)!), workspace.root)
    .filter((folder) => isPossibleLaunchFolder(workspace, folder))
    .map((folder) => startOf(workspace, folder))
    .some((load) =>
      load.delivered.some((file) => file.importedBy?.at === at && !foundAnyway(workspace, load).has(file.realPath)),
    );
}

/** The imports of a file that another file has brought already, in every load in which they are met. */
export const repeatsAcrossFiles = memoize((workspace: Workspace): RepeatedImport[] => {
  const needed = new Set<Import>();
  const repeats = knownLoads(workspace).flatMap((load) => repeatsIn(workspace, load, needed));
  return [...new Map(repeats.reverse().map((repeat) => [repeat.at, repeat])).values()].filter(
    (repeat) => !needed.has(repeat.at) && !isNeededBelow(workspace, repeat),
  );
});
