import { basename, dirname, join } from './paths.ts';
import type { Workspace } from './workspace.ts';

/** For an agent's main file, another agent's main file beside it that is an exact copy. Links do not count. */
export function twinOf(workspace: Workspace, path: string): string | undefined {
  const { main } = workspace.fileNames;
  if (!main.includes(basename(path)) || workspace.entryAt(path) !== 'file') return;
  const isCopy = (other: string) =>
    other !== path && workspace.entryAt(other) === 'file' && workspace.textOf(other) === workspace.textOf(path);
  return main.map((name) => join(dirname(path), name)).find(isCopy);
}
