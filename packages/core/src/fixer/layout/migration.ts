import { startOf } from '../../loader/survey.ts';
import { behaviourOf, SINCE } from '../../loader/versions.ts';
import { memoryTextOf } from '../../loader/walk.ts';
import { memoize, memoizeByKey } from '../../memo.ts';
import { count, listSome } from '../../prose/excerpt.ts';
import type { Layout } from '../../workspace/config.ts';
import { dirname, join, relative } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { canMakeLinks } from '../guards.ts';
import { meaningfulLines } from '../lines.ts';
import { combine, type Fix, isRefusal, pathsOf, type Plan, type Refusal } from '../plan.ts';
import { planBridge } from './bridge.ts';
import { type Folder, folderAt, foldersOf, isWired, type Slot } from './folder.ts';
import { deliveredIn, hasOwnAgentsMd, isInLayout, layoutOf } from './layouts.ts';
import { awaitedIn, planFolder } from './plan-folder.ts';
import { OWN_TEXT } from './wire.ts';
import { type Departure, objectionToDepartures, planReferences, retargetingFor } from './references.ts';
import { divide, likenessIn } from './texts.ts';

/** The lines of the folder's AGENTS.md that Claude Code does not get, by any route, when it works there. */
export const missedLinesIn = memoizeByKey((workspace: Workspace, folder: string): string[] => {
  const { agentsMd } = folderAt(workspace, folder);
  const delivered = deliveredIn(workspace, folder);
  const text = memoryTextOf(workspace, agentsMd);
  if (delivered.some((file) => file.text === text || file.realPath === workspace.realPath(agentsMd))) return [];
  const present = new Set(delivered.flatMap((file) => meaningfulLines(file.text)));
  return meaningfulLines(text).filter((line) => !present.has(line));
});

/** An AGENTS.md written apart from its CLAUDE.md may hold another agent's orders, so bringing them together is a guess. */
export function isIndependent(workspace: Workspace, folder: Folder): boolean {
  const hasOtherText = folder.slots.some(
    ({ path, role }) => (role === 'text' || role === 'foreign') && memoryTextOf(workspace, path),
  );
  if (folder.agentsRole !== 'text' || !hasOtherText || isWired(workspace, folder)) return false;
  return likenessIn(workspace, folder) === 'independent' && missedLinesIn(workspace, folder.path).length > 0;
}

/** Only a link carries a third file to every launch folder, so beside an AGENTS.md it stays, and the bridge serves that. */
function keepsLink({ claudeMd, agentsRole }: Folder, layout: Layout): boolean {
  return layout !== 'native' && claudeMd.role === 'foreign' && agentsRole === 'text';
}

/** The files that will no longer hold the text that they do now. */
function departuresFrom(workspace: Workspace, folder: Folder, layout: Layout): Departure[] {
  const divisions = divide(workspace, folder, layout);
  const ownText = join(folder.path, OWN_TEXT[layout]);
  const isTakenOver = folder.agentsRole !== 'text' && divisions.every(({ shared }) => shared.length === 0);
  return folder.slots.flatMap((slot): Departure | [] => {
    const real = workspace.realPath(slot.path);
    const { shared = [], own = [] } = divisions.find((division) => division.slot.path === real) ?? {};
    const ledThere = layout === 'native' && ['stub', 'pointer', 'flattened'].includes(slot.role);
    const isShared = shared.length > 0 || slot.role === 'link' || ledThere;
    const third = slot.role === 'foreign' && !keepsLink(folder, layout) ? [isTakenOver ? folder.agentsMd : real!] : [];
    const holders = [...(isShared ? [folder.agentsMd] : third), ...(own.length > 0 ? [ownText] : [])];
    const isLinkAfter = layout === 'symlink' && slot === folder.claudeMd;
    const staysWhole = holders.every((holder) => holder === slot.path || (isLinkAfter && holder === folder.agentsMd));
    return staysWhole
      ? []
      : { path: slot.path, holders, isLinkAfter, stillImports: layout !== 'native' && slot === folder.claudeMd };
  });
}

function planFolders(workspace: Workspace, folders: readonly Folder[], layout: Layout): Plan | Refusal {
  if (layout === 'native' && !behaviourOf(workspace).nativeAgentsMd) {
    return { refused: `Claude Code reads AGENTS.md by itself only from ${SINCE.nativeAgentsMd}. Use --layout import.` };
  }
  const departures = folders.flatMap((folder) => departuresFrom(workspace, folder, layout));
  const retargeting = retargetingFor(departures);
  const plans = folders.map((folder) =>
    keepsLink(folder, layout) ? planBridge(workspace, folder.path) : planFolder(workspace, folder, layout, retargeting),
  );
  const refusal = plans.find(isRefusal) ?? objectionToDepartures(workspace, departures);
  if (refusal) return refusal;
  const own = combine(...(plans as Plan[]));
  const planned = new Set([...folders.flatMap(({ slots }) => slots.map(({ path }) => path)), ...pathsOf(own)]);
  // With the last CLAUDE.md gone, the AGENTS.md files that it hid load too.
  const uncovered = layout === 'native' ? foldersOf(workspace) : [];
  const uncovering = { edits: [], effect: { loads: uncovered.flatMap(awaitedIn) } };
  return combine(own, planReferences(workspace, departures, planned), uncovering);
}

function titleFor(workspace: Workspace, folder: Folder, layout: Layout): string {
  const name = (path: string) => workspace.nameOf(path);
  const sources = divide(workspace, folder, layout).flatMap(({ slot, shared }) => (shared[0] ? name(slot.path) : []));
  if (sources.length > 0)
    return `${folder.agentsRole === 'text' ? 'Merge' : 'Move'} ${sources.join(' and ')} into ${name(folder.agentsMd)}`;
  const foreign = folder.slots.find(({ role }) => role === 'foreign');
  if (foreign && folder.agentsRole !== 'text')
    return `Link ${name(folder.agentsMd)} to ${name(workspace.realPath(foreign.path)!)}`;
  const from = name((folder.claudeMd.role === 'foreign' ? folder.dotClaudeMd : folder.claudeMd).path);
  return layout === 'symlink' || foreign
    ? `Link ${from} to ${name(folder.agentsMd)}`
    : `Import ${name(folder.agentsMd)} from ${from}`;
}

function fixFor(workspace: Workspace, folders: readonly Folder[], title: string): Fix {
  const plan = () =>
    planFolders(
      workspace,
      folders,
      workspace.config.layout ?? (canMakeLinks(workspace) ? layoutOf(workspace) : 'import'),
    );
  return { title, safe: !folders.some((folder) => isIndependent(workspace, folder)), plan };
}

/** Claude Code reads AGENTS.md by itself only while no CLAUDE.md lies above, so such folders change all at once or not at all. */
export const foldersInLockstep = memoize((workspace: Workspace): Set<Folder> => {
  if (workspace.config.layout === 'native') {
    return new Set(foldersOf(workspace).filter((folder) => !isInLayout(workspace, folder, 'native')));
  }
  const root = folderAt(workspace, workspace.root);
  const isBare = ({ slots }: Folder) =>
    slots.every(({ path, role }) => role !== 'untouchable' && !memoryTextOf(workspace, path));
  const isShadowed =
    !isBare(root) && startOf(workspace, workspace.root).delivered.some(({ source }) => source === 'memory');
  return new Set(
    isShadowed ? [] : foldersOf(workspace).filter((folder) => hasOwnAgentsMd(workspace, folder) && isBare(folder)),
  );
});

export const lockstepFix = memoize((workspace: Workspace): Fix => {
  const folders = [...foldersInLockstep(workspace)];
  const title =
    workspace.config.layout === 'native'
      ? `Replace CLAUDE.md with AGENTS.md in ${count(folders.length, 'folder')}`
      : `Add a CLAUDE.md beside AGENTS.md in ${count(folders.length, 'folder')}`;
  return fixFor(workspace, folders, title);
});

/** Under `native`, says what holds the whole migration back where only `--unsafe` could make it. */
export function nativeHoldUp(workspace: Workspace): Fix[] {
  const apart = [...foldersInLockstep(workspace)].filter((folder) => isIndependent(workspace, folder));
  if (workspace.config.layout !== 'native' || apart.length === 0) return [];
  const names = listSome(apart.map(({ agentsMd }) => workspace.nameOf(agentsMd)));
  const refused = `All folders convert or none, and CLAUDE.md was written apart from ${names}. Join them by hand, or with --unsafe.`;
  return [{ title: lockstepFix(workspace).title, safe: true, plan: () => ({ refused }) }];
}

/** The one fix that puts a folder into the layout, whichever rule asks for it. */
export const migrationOf = memoizeByKey((workspace: Workspace, path: string): Fix => {
  const folder = folderAt(workspace, path);
  if (foldersInLockstep(workspace).has(folder) || workspace.config.layout === 'native') return lockstepFix(workspace);
  return fixFor(workspace, [folder], titleFor(workspace, folder, layoutOf(workspace)));
});

/** For two independent texts that cannot be merged: CLAUDE.md keeps its text and imports AGENTS.md. */
export function importOnlyFix(workspace: Workspace, folder: Folder): Fix[] {
  if ((workspace.config.layout ?? 'import') !== 'import' || folder.claudeMd.role !== 'text') return [];
  const claudeMd: Slot = { ...folder.claudeMd, role: 'pointer' };
  const plan = () => planFolder(workspace, { ...folder, claudeMd, slots: [claudeMd, folder.dotClaudeMd] }, 'import');
  const title = `Import ${workspace.nameOf(folder.agentsMd)} from ${workspace.nameOf(claudeMd.path)}`;
  return [{ title, safe: false, plan }];
}

/** Mends a link that dangles or was checked out as text. Where a layout is chosen, that decides what takes its place. */
export function repairOf(workspace: Workspace, folder: Folder, { path }: Slot): Fix {
  const migration = migrationOf(workspace, folder.path);
  if (workspace.config.layout) return migration;
  const target = relative(dirname(path), folder.agentsMd);
  const relink: Plan = { edits: [{ kind: 'link', path, target }], effect: { loads: [folder.agentsMd] } };
  // A working link at the root would hide the nested files that load by themselves today.
  const hidesOthers = foldersInLockstep(workspace).has(folder) && foldersInLockstep(workspace).size > 1;
  const plan = () => (canMakeLinks(workspace) ? relink : migration.plan());
  return hidesOthers
    ? migration
    : { title: `Link ${workspace.nameOf(path)} to ${workspace.nameOf(folder.agentsMd)}`, safe: true, plan };
}
