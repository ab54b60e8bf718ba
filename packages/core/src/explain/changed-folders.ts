// Where two workspaces can differ at all, so that a comparison simulates only those packages.
import { entriesReaching } from '../fixer/reach.ts';
import { AGENTS_MD_NAMES, MEMORY_NAMES } from '../loader/claude.ts';
import { resolvedImportsOf } from '../loader/imports.ts';
import { allMemoryFiles } from '../loader/inventory.ts';
import { ruleFilesOf } from '../loader/rule-files.ts';
import { instructionFolders, ownerOf } from '../workspace/launch-folders.ts';
import { join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

const NAMES = [
  ...MEMORY_NAMES,
  ...AGENTS_MD_NAMES,
  'AGENTS.override.md',
  '.claude/settings.json',
  '.claude/settings.local.json',
];

function inputsOf(workspace: Workspace): string[] {
  const entries = instructionFolders(workspace).flatMap((folder) => [
    ...NAMES.map((name) => join(folder, name)).filter((path) => workspace.realPath(path)),
    ...ruleFilesOf(workspace, folder).map(({ path }) => path),
  ]);
  return [...entries, ...allMemoryFiles(workspace).keys()];
}

/** Where a path leads, and where its imports do. */
function routesOf(workspace: Workspace, path: string): string {
  const realPath = workspace.realPath(path);
  const imports = realPath ? resolvedImportsOf(workspace, realPath) : [];
  return [realPath, ...imports.map(({ target }) => workspace.realPath(target))].join('\0');
}

/** Agents receive the same in both workspaces, except in or below these folders. */
export function changedFolders(before: Workspace, after: Workspace): Set<string> {
  const changed = [...new Set([...inputsOf(before), ...inputsOf(after)])].filter(
    (path) => before.textOf(path) !== after.textOf(path) || routesOf(before, path) !== routesOf(after, path),
  );
  return new Set([before, after].flatMap((side) => entriesReaching(side, changed)).map((path) => ownerOf(after, path)));
}
