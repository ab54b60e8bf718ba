import { memoize } from '../memo.ts';
import { entriesNamed } from './file-index.ts';
import { gitRecords } from './git.ts';
import { basename, foldersDownTo, isWithin, join, resolve } from './paths.ts';
import { isListed } from './scope.ts';
import type { Workspace } from './workspace.ts';

/** What a build or an install makes, in a repository that may not have an ignore file to say so. */
const OUTPUT_FOLDER =
  /^(?:node_modules|dist|build|out|target|coverage|te?mp|logs?|generated|__generated__|__pycache__|\.?venv|\.(?:git|next|nuxt|turbo|cache|output))(?:\/|$)/;

export const submodules = memoize((workspace: Workspace): Set<string> => {
  const declared = workspace.textOf(workspace.pathOf('.gitmodules'))?.matchAll(/^[ \t]*path[ \t]*=(.+)$/gm) ?? [];
  return new Set([...declared].map((match) => resolve(workspace.root, match[1]!.trim())));
});

function isTracked(workspace: Workspace, path: string): boolean {
  return entriesNamed(workspace, basename(path)).includes(workspace.nameOf(path));
}

const sparseNames = memoize(({ root }: Workspace) => {
  const records = gitRecords(root, ['ls-files', '-z', '-t']) ?? [];
  return new Set(records.filter((record) => record.startsWith('S ')).map((record) => record.slice(2)));
});

/** Whether a sparse checkout leaves out a file that is not on the disk. Git is asked only about a tracked one. */
export function isLeftOut(workspace: Workspace, path: string): boolean {
  return isListed(workspace, path) && sparseNames(workspace.origin).has(workspace.nameOf(path));
}

/**
 * Whether a path that is not on this disk may exist for others all the same: it lies outside the root, in a submodule
 * or behind a link that leads nowhere, is ignored or built, or is tracked but not checked out.
 */
export function isOutOfSight(workspace: Workspace, path: string): boolean {
  if (!isWithin(workspace.root, path)) return true;
  const steps = foldersDownTo(path, workspace.root).slice(1);
  const isOpaque = (step: string) =>
    submodules(workspace).has(step) ||
    workspace.entryAt(join(step, '.git')) !== undefined ||
    (workspace.entryAt(step) === 'link' && !workspace.realPath(step));
  const isOutput = (step: string) => OUTPUT_FOLDER.test(basename(step)) && !isTracked(workspace, step);
  return (
    steps.some((step) => isOpaque(step) || isOutput(step)) ||
    workspace.gitIgnores.matches(path) ||
    workspace.gitIgnores.matches(join(path, '_')) ||
    (!workspace.entryAt(path) && isTracked(workspace, path))
  );
}

/** The existing path that differs from this one only in letter case. */
export function withCaseMended(workspace: Workspace, path: string): string | undefined {
  let found = workspace.root;
  for (const part of foldersDownTo(path, workspace.root).slice(1).map(basename)) {
    const names = workspace.entryAt(join(found, part)) ? [part] : workspace.list(found);
    const name = names.find((other) => other.toLowerCase() === part.toLowerCase());
    if (!name) return;
    found = join(found, name);
  }
  return found !== path && found !== workspace.root ? found : undefined;
}
