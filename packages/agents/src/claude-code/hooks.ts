import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { bomLength, dig, isObject, join, memoize, type Range, stringsIn, type Workspace } from '@claude-lint/core';
import { declaredPaths, type Plugin, pluginsOf } from './plugins.ts';
import { jsonAt } from './settings.ts';
import { claudeFolderOwners } from './skills.ts';

export interface HookCommand {
  /** The real path of the settings file, or of the plugin's hooks file. */
  path: string;
  /** The launch folder whose settings these are, or the plugin's folder. */
  owner: string;
  plugin?: Plugin;
  event: string;
  /** Empty if there is none. */
  matcher: string;
  command: string;
  /** With `args`, `command` is a program and no shell is involved. */
  args?: string[];
  /** Whether it runs in the background, where its output is handled differently. */
  isAsync: boolean;
  /** The command's JSON string in the file, quotes included. */
  range: Range;
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function hooksIn(workspace: Workspace, file: string, owner: string, plugin?: Plugin): HookCommand[] {
  const path = workspace.realPath(file);
  const events = path && jsonAt(workspace, path).hooks;
  if (!path || !isObject(events)) return [];
  const text = workspace.textOf(path)!;
  const tree = parseTree(' '.repeat(bomLength(text)) + text.slice(bomLength(text)))!;
  return Object.entries(events).flatMap(([event, groups]) =>
    itemsOf(groups).flatMap((group, groupIndex) =>
      itemsOf(dig(group, 'hooks')).flatMap((hook, index): HookCommand[] => {
        if (!isObject(hook) || hook.type !== 'command' || typeof hook.command !== 'string') return [];
        const node = findNodeAtLocation(tree, ['hooks', event, groupIndex, 'hooks', index, 'command']);
        // Of a repeated key, the agent takes the last and the tree gives the first.
        if (node?.value !== hook.command) return [];
        const matcher = dig(group, 'matcher');
        return [
          {
            path,
            owner,
            plugin,
            event,
            matcher: typeof matcher === 'string' ? matcher : '',
            command: hook.command,
            args: Array.isArray(hook.args) ? stringsIn(hook.args) : undefined,
            isAsync: hook.async === true || hook.asyncRewake === true,
            range: { start: node.offset, end: node.offset + node.length },
          },
        ];
      }),
    ),
  );
}

/** Each command hook in the repository's settings files, ignored ones included, and in its plugins. */
export const hookCommands = memoize((workspace: Workspace): HookCommand[] => [
  ...claudeFolderOwners(workspace).flatMap((owner) =>
    ['settings.json', 'settings.local.json'].flatMap((name) =>
      hooksIn(workspace, join(owner, `.claude/${name}`), owner),
    ),
  ),
  ...pluginsOf(workspace).flatMap((plugin) => {
    const files = [
      join(plugin.folder, 'hooks/hooks.json'),
      plugin.manifest,
      ...declaredPaths(workspace, plugin, 'hooks'),
    ];
    return [...new Set(files)].flatMap((file) => hooksIn(workspace, file, plugin.folder, plugin));
  }),
]);
