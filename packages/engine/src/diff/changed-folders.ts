// Where two workspaces can differ at all, so that a comparison simulates only those packages.
import {
  allMemoryFiles,
  entriesIn,
  entriesReaching,
  importedFilesOf,
  instructionFolders,
  join,
  ownerOf,
  type Workspace,
} from '@claude-lint/core';

function inputsOf(workspace: Workspace): string[] {
  const entries = instructionFolders(workspace).flatMap((folder) => [
    ...entriesIn(workspace, folder),
    ...workspace.fileNames.settings.map((name) => join(folder, name)),
  ]);
  return [...entries.filter((path) => workspace.realPath(path)), ...allMemoryFiles(workspace).keys()];
}

/** Where a path leads, and where its imports do. */
function routesOf(workspace: Workspace, path: string): string {
  const realPath = workspace.realPath(path);
  const imports = realPath ? importedFilesOf(workspace, realPath) : [];
  return [realPath, ...imports.map((target) => workspace.realPath(target))].join('\0');
}

/** Agents receive the same in both workspaces, except in or below these folders. */
export function changedFolders(before: Workspace, after: Workspace): Set<string> {
  const changed = [...new Set([...inputsOf(before), ...inputsOf(after)])].filter(
    (path) => before.textOf(path) !== after.textOf(path) || routesOf(before, path) !== routesOf(after, path),
  );
  return new Set([before, after].flatMap((side) => entriesReaching(side, changed)).map((path) => ownerOf(after, path)));
}
