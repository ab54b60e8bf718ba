import type { Document } from '../markdown/document.ts';
import { memoize } from '../memo.ts';
import { instructionFolders } from '../workspace/launch-folders.ts';
import { basename, isWithin, join } from '../workspace/paths.ts';
import { isListed, isOwn } from '../workspace/scope.ts';
import { isSecret } from '../workspace/secrets.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { memoryIndexPath } from './auto-memory.ts';
import { AGENTS_MD_NAMES, MEMORY_NAMES } from './claude.ts';
import type { Source } from './delivery.ts';
import { hasLoadableExtension, resolvedImportsOf } from './imports.ts';
import { ruleFilesOf } from './rule-files.ts';

/** A file that is written to be loaded as memory, whether or not it is. */
export interface MemoryFile {
  /** The real path, on which findings go. */
  path: string;
  document: Document;
  source: Source;
  /** The name under which it was first found: a link, perhaps. For an import, the file that leads to it. */
  entry: string;
  /** The folder whose instructions it belongs to. */
  owner: string;
}

/** Every memory file, AGENTS.md and rule, then what they import at any depth. Each real file stands once. */
export const allMemoryFiles = memoize((workspace: Workspace): Map<string, MemoryFile> => {
  const files = new Map<string, MemoryFile>();
  const add = (found: string, source: Source, owner: string, entry = found) => {
    const path = workspace.realPath(found);
    const document = path && !files.has(path) ? workspace.documentOf(path) : undefined;
    if (path && document) files.set(path, { path, document, source, entry, owner });
  };
  for (const folder of instructionFolders(workspace)) {
    for (const name of MEMORY_NAMES) add(join(folder, name), 'memory', folder);
    for (const name of AGENTS_MD_NAMES) add(join(folder, name), 'agents-md', folder);
    for (const { path } of ruleFilesOf(workspace, folder)) add(path, 'rule', folder);
  }
  const { home } = workspace;
  if (home) {
    add(join(home, '.claude/CLAUDE.md'), 'memory', home);
    for (const { path } of ruleFilesOf(workspace, home)) add(path, 'rule', home);
    add(memoryIndexPath(workspace, workspace.root)!, 'auto-memory', home);
  }
  for (const { path, source, owner, entry } of files.values()) {
    if (source === 'auto-memory') continue;
    for (const { target } of resolvedImportsOf(workspace, path)) {
      if (hasLoadableExtension(target)) add(target, 'import', owner, entry);
    }
  }
  return files;
});

/** Whether findings on a file are shown: it is the repository's own, not ignored by git, and no secret. */
export function isReportable(workspace: Workspace, path: string): boolean {
  if (!isOwn(workspace, path) || isSecret(workspace, path)) return false;
  return !isWithin(workspace.root, path) || isListed(workspace, path) || workspace.kindOf(path) === 'folder';
}

/** Whether a file is prose by its name or role, unlike an imported source file, whose `@` and `<!--` mean other things. */
function isProse({ path, source }: MemoryFile): boolean {
  return source !== 'import' || /\.(?:md|txt)$|^[^.]+$|rules$/i.test(basename(path));
}

/** The memory files that rules look into. */
export const memoryFiles = memoize((workspace: Workspace): MemoryFile[] =>
  [...allMemoryFiles(workspace).values()].filter((file) => isProse(file) && isReportable(workspace, file.path)),
);
