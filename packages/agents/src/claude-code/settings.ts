import {
  dig,
  globMatcher,
  join,
  type JsonObject,
  memoizeByKey,
  parseJsonObject,
  scalarText,
  stringsIn,
  type Workspace,
} from '@claude-lint/core';
import { denialMatchers } from './read-denials.ts';
import { behaviourOf } from './versions.ts';

export const jsonAt = memoizeByKey((workspace: Workspace, path: string) => parseJsonObject(workspace.textOf(path)));

export const ADD_DIR_VARIABLE = 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD';

const [LONG_PLUGIN_ID, PLUGIN_ID] = ['cc-plugin-agents-md@builtin', 'agents-md@builtin'];

/** The keys of a project's settings that decide which of its files load. None of them can name a command. */
export const LOADING_SETTINGS: readonly [key: string, inner?: string][] = [
  ['claudeMdExcludes'],
  ['permissions', 'deny'],
  ['enabledPlugins', LONG_PLUGIN_ID],
  ['enabledPlugins', PLUGIN_ID],
  ['env', 'CLAUDE_CODE_DISABLE_CLAUDE_MDS'],
  ['env', 'CLAUDE_CODE_DISABLE_1M_CONTEXT'],
];

export interface Settings {
  /** The user's, then the project's, then the local ones. A later one wins. */
  layers: JsonObject[];
  isExcluded: (path: string) => boolean;
  /** Whether `permissions.deny` forbids reading a file. */
  isDenied: (path: string) => boolean;
  approvesExternalImports: boolean;
  /** When AGENTS.md is read with no import. `fallback` is where the project has no CLAUDE.md. */
  agentsMd: 'never' | 'fallback' | 'always';
  loadsStartFiles: boolean;
  loadsOnDemand: boolean;
  loadsAutoMemory: boolean;
  loadsAddedFolders: boolean;
  /** A context window under 1M tokens, which cuts on-demand files and the skill listing sooner. */
  hasSmallWindow: boolean;
}

export function excludeMatcher(patterns: readonly string[]): (path: string) => boolean {
  return globMatcher(patterns.map((pattern) => pattern.replaceAll('\\', '/')));
}

/** Claude Code passes over a whole file in which a known setting has the wrong type. Only this one is checked. */
function layerAt(workspace: Workspace, path: string): JsonObject {
  const layer = jsonAt(workspace, path);
  const { claudeMdExcludes: excludes = [] } = layer;
  return Array.isArray(excludes) && excludes.every((pattern) => typeof pattern === 'string') ? layer : {};
}

/** Project settings are read from the launch folder only; local ones also from the top of the git work tree. */
export const settingsFor = memoizeByKey((workspace: Workspace, launchFolder: string): Settings => {
  const { home } = workspace;
  const behaviour = behaviourOf(workspace);
  const top = workspace.parts.gitRoot ?? launchFolder;
  const user = home ? layerAt(workspace, join(home, '.claude/settings.json')) : {};
  const project = [
    layerAt(workspace, join(launchFolder, '.claude/settings.json')),
    ...[...new Set([launchFolder, top])].map((folder) =>
      layerAt(workspace, join(folder, '.claude/settings.local.json')),
    ),
  ];
  const layers = [user, ...project];
  const isOn = (variable: string) =>
    /^(?:1|true|yes|on)$/i.test(
      scalarText(settingOf({ layers: [{ env: workspace.parts.env }, ...layers] }, 'env', variable)),
    );

  const denials = layers.flatMap((layer) => {
    const anchor = layer === user && home ? join(home, '.claude') : launchFolder;
    return denialMatchers(layer, { launchFolder, home, anchor });
  });
  const approvals = home && dig(jsonAt(workspace, join(home, '.claude.json')), 'projects', top);

  const pluginIds = behaviour.longPluginId ? [LONG_PLUGIN_ID, PLUGIN_ID] : [PLUGIN_ID];
  const hasPlugin =
    behaviour.nativeAgentsMd && pluginIds.every((id) => settingOf({ layers }, 'enabledPlugins', id) !== false);
  const choices = pluginIds.map((id) => dig(user, 'pluginConfigs', id, 'options', 'instructionFiles'));
  const choice = hasPlugin ? choices.find((value) => value !== undefined) : 'claude-md';
  const loadsOnDemand = !isOn('CLAUDE_CODE_DISABLE_CLAUDE_MDS');
  const loadsStartFiles = loadsOnDemand && choice !== 'managed-only';
  const agentsMd = choice === 'claude-md-and-agents-md' ? 'always' : 'fallback';

  return {
    layers,
    isExcluded: excludeMatcher(layers.flatMap((layer) => stringsIn(layer.claudeMdExcludes))),
    isDenied: (path) => denials.some((denies) => denies(path) || denies(workspace.realPath(path) ?? path)),
    approvesExternalImports: dig(approvals, 'hasClaudeMdExternalIncludesApproved') === true,
    agentsMd: loadsStartFiles && choice !== 'claude-md' ? agentsMd : 'never',
    loadsStartFiles,
    loadsOnDemand,
    loadsAutoMemory:
      loadsOnDemand && !isOn('CLAUDE_CODE_DISABLE_AUTO_MEMORY') && settingOf({ layers }, 'autoMemoryEnabled') !== false,
    loadsAddedFolders: isOn(ADD_DIR_VARIABLE),
    hasSmallWindow: isOn('CLAUDE_CODE_DISABLE_1M_CONTEXT'),
  };
});

export function settingOf({ layers }: Pick<Settings, 'layers'>, ...keys: string[]): unknown {
  return layers.map((layer) => dig(layer, ...keys)).findLast((value) => value !== undefined);
}
