import picomatch from 'picomatch';
import { memoizeByKey } from '../memo.ts';
import { dig, type JsonObject, parseJsonObject, stringsIn } from '../workspace/json.ts';
import { join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const jsonAt = memoizeByKey((workspace: Workspace, path: string) => parseJsonObject(workspace.textOf(path)));

export interface Settings {
  /** The user's, then the project's, then the local ones. A later one wins. */
  layers: JsonObject[];
  isExcluded: (path: string) => boolean;
  approvesExternalImports: boolean;
  /** The user's choice of which of CLAUDE.md and AGENTS.md to read. */
  instructionFiles: unknown;
}

export function excludeMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.filter((pattern) => pattern !== '').map((pattern) => pattern.replaceAll('\\', '/'));
  return globs.length > 0 ? picomatch(globs, { dot: true }) : () => false;
}

/** Project settings are read from the launch folder only. */
export const settingsFor = memoizeByKey((workspace: Workspace, launchFolder: string): Settings => {
  const inHome = (name: string) => (workspace.home ? jsonAt(workspace, join(workspace.home, name)) : {});
  const user = inHome('.claude/settings.json');
  const project = ['settings.json', 'settings.local.json'].map((name) => join(launchFolder, `.claude/${name}`));
  const layers = [user, ...project.map((path) => jsonAt(workspace, path))];
  const approvals = dig(inHome('.claude.json'), 'projects', workspace.parts.gitRoot ?? launchFolder);
  return {
    layers,
    isExcluded: excludeMatcher(layers.flatMap((layer) => stringsIn(layer.claudeMdExcludes))),
    approvesExternalImports: dig(approvals, 'hasClaudeMdExternalIncludesApproved') === true,
    instructionFiles: ['cc-plugin-agents-md@builtin', 'agents-md@builtin']
      .map((plugin) => dig(user, 'pluginConfigs', plugin, 'options', 'instructionFiles'))
      .find((choice) => choice !== undefined),
  };
});

export function settingOf({ layers }: Settings, ...keys: string[]): unknown {
  return layers.map((layer) => dig(layer, ...keys)).findLast((value) => value !== undefined);
}
