// What a commit hook needs from git: it is given some names, and must find what those changes break elsewhere.
import { git, gitRecords, openRevision, relative, type Replacement, type Workspace } from '@claude-lint/core';

export function isInLastCommit(root: string, path: string): boolean {
  return git(root, ['rev-parse', '--verify', '--quiet', `HEAD:./${relative(root, path)}`]) !== undefined;
}

/**
 * The workspace with `files` as they were in the last commit. Staged deletions are undone too, since hooks are not told
 * of those, nor of a renamed file's old name. Undefined where there is no commit.
 */
export function beforeChangesTo(workspace: Workspace, files: Iterable<string>): Workspace | undefined {
  const args = ['diff-index', '--cached', '--diff-filter=D', '--name-only', '--relative', '-z', 'HEAD', '--'];
  const deleted = gitRecords(workspace.root, args)?.map((name) => workspace.pathOf(name));
  if (!deleted) return undefined;
  const committed = openRevision(workspace, 'HEAD').tree;
  const undone = new Set([...files, ...deleted]);

  // Only the kinds of entry are laid over the tree. Few texts are ever read, so those are fetched on demand.
  const entries = new Map<string, Replacement>();
  for (const path of undone) {
    const kind = committed.kindOf(path);
    if (kind === 'link') entries.set(path, { link: committed.linkTarget(path) });
    else if (kind !== workspace.entryAt(path)) entries.set(path, kind === 'file' ? { text: '' } : null);
  }
  const before = workspace.with(entries);
  const read = (file: string) => (undone.has(file) ? committed : workspace.tree).read(file);
  return before.variant({ tree: { ...before.tree, read } });
}
