// Which loads an edit can touch, so that a proof simulates only those.
import { importedPath } from '../agent/agent.ts';
import { allMemoryFiles, entriesIn } from '../agent/inventory.ts';
import { mentionsOf, possiblePaths, withoutTrailingPunctuation } from '../markdown/imports.ts';
import { cached, memoize } from '../memo.ts';
import { instructionFolders } from '../workspace/launch-folders.ts';
import { belowRoot, dirname, resolve } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** For each path, existing or not, the files and links that may lead to it in one step. */
const referrersByPath = memoize((workspace: Workspace) => {
  const referrers = new Map<string, Set<string>>();
  const connect = (from: string, to: string | undefined) => {
    if (!to || referrers.get(to)?.has(from)) return;
    cached(referrers, to, () => new Set<string>()).add(from);
    followLink(to);
  };
  const followLink = (path: string) => {
    const place = workspace.placeOf(path);
    const target = workspace.linkTarget(path);
    if (place !== path) connect(path, place);
    else if (target !== undefined) connect(path, resolve(dirname(path), target));
  };
  for (const folder of instructionFolders(workspace)) {
    for (const path of entriesIn(workspace, folder)) followLink(path);
  }
  for (const { path, document } of allMemoryFiles(workspace).values()) {
    for (const spelling of mentionsOf(document).flatMap(possiblePaths)) {
      connect(path, importedPath(workspace, dirname(path), spelling));
      connect(path, importedPath(workspace, dirname(path), withoutTrailingPunctuation(spelling)));
    }
  }
  return referrers;
});

/** `paths`, and every file and link from which one of them may be reached. */
export function pathsReaching(workspace: Workspace, paths: readonly string[]): string[] {
  const reached = new Set(paths);
  for (const path of reached) for (const referrer of referrersByPath(workspace).get(path) ?? []) reached.add(referrer);
  return [...reached];
}

/** The files that an agent looks for by itself, and from which one of `paths` may be reached. */
export function entriesReaching(workspace: Workspace, paths: readonly string[]): string[] {
  return pathsReaching(workspace, paths).filter((path) => workspace.fileNames.entry.test(belowRoot(workspace, path)));
}
