import { basename, dirname, findOwn, memoize, resolve, stringsIn, type Workspace } from '@claude-lint/core';
import { jsonAt } from './settings.ts';

export interface Plugin {
  /** The prefix of its skills' and subagents' names. */
  name: string;
  folder: string;
  manifest: string;
}

/** The plugins whose source is in the repository. Whether anyone has installed them cannot be told from it. */
export const pluginsOf = memoize((workspace: Workspace): Plugin[] =>
  findOwn(workspace, /(?:^|\/)\.claude-plugin\/plugin\.json$/).map((manifest) => {
    const folder = dirname(dirname(manifest));
    const { name } = jsonAt(workspace, manifest);
    return { name: typeof name === 'string' ? name : basename(folder), folder, manifest };
  }),
);

/** The files and folders that a plugin's manifest names for one kind of part. */
export function declaredPaths(workspace: Workspace, { folder, manifest }: Plugin, key: string): string[] {
  return stringsIn([jsonAt(workspace, manifest)[key]].flat()).map((path) => resolve(folder, path));
}
