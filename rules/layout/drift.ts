// A mirror whose two files differ, and the way to bring them together again.
import {
  type Effect,
  type Fix,
  isRefusal,
  isShallow,
  join,
  lastCommonText,
  lineChangesIn,
  memoizeByKey,
  normalised,
  type Plan,
  type Refusal,
  textAt,
  type Workspace,
} from '@claude-lint/core';
import { holds, mergeFrom, restores, sideBySide } from './join.ts';
import { sideAsFixed } from './mirror-record.ts';
import { ANY_MIRROR_NOTE, copyInMirror, hasMirror } from './mirror.ts';

export interface Drift {
  stale: string;
  fresh: string;
  /** False where both were changed, or nothing shows which. */
  isEvident: boolean;
}

function pairIn(folder: string): [claudeMd: string, agentsMd: string] {
  return [join(folder, 'CLAUDE.md'), join(folder, 'AGENTS.md')];
}

function textsIn(workspace: Workspace, folder: string): string[] {
  return pairIn(folder).map((path) => normalised(workspace.textOf(path) ?? ''));
}

function hasDrifted(workspace: Workspace, folder: string): boolean {
  const [one, other] = pairIn(folder).map((path) => workspace.textOf(path));
  return one !== other && hasMirror(workspace, folder) && normalised(one!) !== normalised(other!);
}

const commonTextIn = memoizeByKey((saved: Workspace, folder: string) =>
  hasMirror(saved, folder) && !hasDrifted(saved, folder)
    ? saved.textOf(pairIn(folder)[0])
    : lastCommonText(saved, ...pairIn(folder)),
);

/** The last committed texts of a mirror that git has never seen in step, and the lines that commits took out of them. */
function pastOf(saved: Workspace, folder: string): string {
  const paths = [...pairIn(folder), join(folder, '.claude/CLAUDE.md')];
  const removed = lineChangesIn(saved, paths).map((change) => change.removed);
  return [...paths.flatMap((path) => textAt(saved, 'HEAD', path) ?? []), ...removed].join('\n');
}

/** The file to which the other only adds, unless git shows, or may hide, that it was shortened on purpose. */
function outgrownSide(workspace: Workspace, folder: string, common: string | undefined): number {
  const documents = pairIn(folder).map((path) => workspace.documentOf(path)!);
  return documents.findIndex((shorter, side) => {
    const fuller = documents[1 - side]!;
    if (!holds(fuller, shorter) || (common === undefined && isShallow(workspace))) return false;
    return !restores(fuller.text, shorter.text, common ?? pastOf(workspace.origin, folder));
  });
}

/** The file that can take the other's text and lose no edit: 0 for CLAUDE.md, 1 for AGENTS.md, -1 for neither. */
function staleSide(workspace: Workspace, folder: string): number {
  const saved = workspace.origin;
  const isOnDisk = hasDrifted(saved, folder);
  // Another fix of the same run may have edited either side since.
  const texts = textsIn(isOnDisk ? saved : workspace, folder);
  const common = commonTextIn(saved, folder);
  const byGit = common === undefined ? -1 : texts.indexOf(normalised(common));
  const fixed = isOnDisk ? sideAsFixed(saved, folder, texts) : undefined;
  if (!fixed) return byGit === -1 ? outgrownSide(workspace, folder, common) : byGit;

  // A file that is back at what git has may have had its edit taken back, or only the last fix undone.
  if (byGit !== -1) return byGit === fixed.side ? byGit : -1;
  const other = 1 - fixed.side;
  const isEdited = fixed.isRecent && texts[other] !== normalised(textAt(saved, 'HEAD', pairIn(folder)[other]!) ?? '');
  return isEdited || outgrownSide(workspace, folder, common ?? '') === fixed.side ? fixed.side : -1;
}

export const driftIn = memoizeByKey((workspace: Workspace, folder: string): Drift | undefined => {
  if (!hasDrifted(workspace, folder)) return;
  const pair = pairIn(folder);
  const side = staleSide(workspace, folder);
  const [stale, fresh] = side === 1 ? [pair[1], pair[0]] : pair;
  return { stale, fresh, isEvident: side !== -1 };
});

export function driftFix(workspace: Workspace, folder: string): Fix {
  const { stale, fresh, isEvident } = driftIn(workspace, folder)!;
  const [from, to] = [workspace.nameOf(fresh), workspace.nameOf(stale)];
  if (isEvident)
    return { title: `Bring ${to} up to date with ${from}`, safe: true, plan: () => copyInMirror(fresh, stale) };
  const pair = pairIn(folder);
  const [claudeMd, agentsMd] = [workspace.documentOf(pair[0])!, workspace.documentOf(pair[1])!];
  const writeBoth = (text: string, effect: Effect): Plan => ({
    edits: pair.map((path) => ({ kind: 'write', path, text })),
    effect: { ...effect, shares: pair },
    transfers: [pair, pair.toReversed()].map(([one, other]) => ({ from: one!, to: other!, isCopy: true })),
  });
  const merge = (): Plan | Refusal => {
    const base = commonTextIn(workspace.origin, folder);
    const merged = base === undefined ? undefined : mergeFrom(workspace, base, agentsMd, claudeMd);
    return typeof merged === 'string' ? writeBoth(merged, { updates: pair }) : (merged ?? setBeside());
  };
  const setBeside = (): Plan | Refusal => {
    const joined = sideBySide(agentsMd, workspace.parse(claudeMd.text.replace(ANY_MIRROR_NOTE, '')));
    if (isRefusal(joined)) return joined;
    const plan = writeBoth(joined.text, { ...joined.effect, grows: pair, repeats: [claudeMd.text] });
    const reason = 'the sections of both files; where one stands twice, delete the version that is wrong';
    return { ...plan, reasons: Object.fromEntries(pair.map((path) => [path, reason])) };
  };
  return { title: `Join ${to} and ${from}`, safe: false, plan: merge, fallbacks: [setBeside] };
}
