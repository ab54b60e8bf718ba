// A stub delivers nothing to an agent started in a folder below it, since the import then counts as external.
// The bridge, a link from `.claude/CLAUDE.md` to the folder's AGENTS.md, does.
import { memoize } from '../../memo.ts';
import { possibleLaunchFolders } from '../../workspace/launch-folders.ts';
import { dirname, foldersDownTo, isWithin, join } from '../../workspace/paths.ts';
import { packageFolders } from '../../workspace/scope.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { objectionTo } from '../guards.ts';
import type { Edit, Plan, Refusal } from '../plan.ts';

const TARGET = '../AGENTS.md';

export function bridgeIn(folder: string): Edit {
  return { kind: 'link', path: join(folder, '.claude/CLAUDE.md'), target: TARGET };
}

/** True for a bridge that a checkout without symlinks holds as text, too. */
export function isBridge(workspace: Workspace, path: string): boolean {
  return (
    path.endsWith('/.claude/CLAUDE.md') && (workspace.linkTarget(path) ?? workspace.textOf(path)?.trim()) === TARGET
  );
}

const foldersAboveLaunches = memoize((workspace: Workspace) => {
  const samples = workspace.config.launchFrom ? [] : packageFolders(workspace);
  const launches = [...possibleLaunchFolders(workspace), ...samples];
  return new Set(launches.flatMap((folder) => foldersDownTo(dirname(folder), workspace.root)));
});

/** Where the folder only links to a text that lies elsewhere, its import is external even to an agent started there. */
export function needsBridge(workspace: Workspace, folder: string): boolean {
  const text = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']
    .map((name) => workspace.realPath(join(folder, name)))
    .find((path) => path !== undefined);
  return foldersAboveLaunches(workspace).has(folder) || (text !== undefined && !isWithin(folder, text));
}

export function refuseBridge(objection: string): Refusal {
  const waysOn = 'Otherwise say with "launchFrom" that nobody starts below this folder, or choose another layout.';
  return { refused: `An agent started in a folder below needs the bridge, but ${objection} ${waysOn}` };
}

export function objectionToBridge(workspace: Workspace, folder: string): string | undefined {
  return objectionTo(workspace, { edits: [bridgeIn(folder)], effect: {} });
}

/** Adds the bridge to a folder that has a stub. */
export function planBridge(workspace: Workspace, folder: string): Plan | Refusal {
  const edit = bridgeIn(folder);
  const isTaken = workspace.entryAt(edit.path) !== undefined;
  const objection = isTaken ? `${workspace.nameOf(edit.path)} is in its place.` : objectionToBridge(workspace, folder);
  return objection ? refuseBridge(objection) : { edits: [edit], effect: { loads: [join(folder, 'AGENTS.md')] } };
}
