import { dirname, foldersDownTo, GitIgnores, isListed, join, memoize, type Workspace } from '@claude-lint/core';
import { personalFilesOf } from './checkout.ts';
import { decidingAsGit, patternsOf, placeOf, textAt } from './pattern-lines.ts';

const allIgnores = memoize((workspace: Workspace) => {
  const { root } = workspace;
  const textOf = (path: string) => textAt(workspace, path);
  const personal = personalFilesOf(workspace).excludes.map(textOf).join('\n');
  const fromTop = new GitIgnores(workspace.parts.gitRoot ?? root, textOf, personal);
  // A root that is ignored as a whole is no part of the repository around it.
  return fromTop.matches(root, true) ? new GitIgnores(root, textOf, personal) : fromTop;
});

/** Whether git would pass over a file written at this path. */
export function wouldBeIgnored(workspace: Workspace, path: string): boolean {
  return !isListed(workspace, path) && allIgnores(workspace).matches(path);
}

/** For a path that git ignores, the sentence that says so and names the line. */
export function objectionToIgnored(workspace: Workspace, path: string): string {
  const top = workspace.parts.gitRoot ?? workspace.root;
  const patterns = [
    ...personalFilesOf(workspace).excludes.flatMap((file) => patternsOf(workspace, file, top)),
    ...foldersDownTo(dirname(path), top).flatMap((folder) => patternsOf(workspace, join(folder, '.gitignore'), folder)),
  ];
  const line = decidingAsGit(patterns, path)?.line;
  const place = line ? placeOf(workspace, line) : 'the ignore file';
  return `${workspace.nameOf(path)} would be ignored by git; take it out of ${place} first.`;
}
