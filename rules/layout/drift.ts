// A mirror whose two files differ, and the way to bring them together again.
import {
  type Document,
  type Effect,
  type Fix,
  isRefusal,
  isShallow,
  join,
  lastCommonText,
  memoizeByKey,
  normalised,
  type Plan,
  type Refusal,
  textAt,
  type Workspace,
} from '@claude-lint/core';
import { asMigrated } from '../wording/openings.ts';
import { holds, mergeFrom, restores, sideBySide } from './join.ts';
import { isUntouchedSinceFix } from './mirror-record.ts';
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

/** A text without what a migration adds to it or rewords. */
function beforeMigration(text: string): string {
  return normalised(text.replace(ANY_MIRROR_NOTE, '').trim()).split('\n').filter(Boolean).map(asMigrated).join('\n');
}

/** Which of the two has not changed since they were last the same: 0 for CLAUDE.md, 1 for AGENTS.md, -1 for neither. */
function unchangedSide(workspace: Workspace, folder: string): number {
  const saved = workspace.origin;
  const untouched = hasDrifted(saved, folder) ? pairIn(folder).map((path) => isUntouchedSinceFix(saved, path)) : [];
  if (untouched[0] !== untouched[1]) return untouched.indexOf(true);
  // Another fix of the same run may have edited either side since.
  const texts = textsIn(hasDrifted(saved, folder) ? saved : workspace, folder);
  const common = commonTextIn(saved, folder);
  return common === undefined ? -1 : texts.indexOf(normalised(common));
}

/** Whether git shows, or may hide, that the shorter file was shortened on purpose. */
function mayBeShortened(workspace: Workspace, folder: string, fuller: Document, shorter: Document): boolean {
  const saved = workspace.origin;
  const common = commonTextIn(saved, folder);
  if (common !== undefined) return restores(fuller, shorter, workspace.parse(common));
  // The migration may not be committed yet. It may also come from another branch, so this is no reason to drop lines.
  const isAsCommitted = (path: string) =>
    beforeMigration(textAt(saved, 'HEAD', path) ?? '') === beforeMigration(fuller.text);
  return isShallow(workspace) || [...pairIn(folder), join(folder, '.claude/CLAUDE.md')].some(isAsCommitted);
}

/** As `unchangedSide`, for the file that the other only adds to. */
function outgrownSide(workspace: Workspace, folder: string): number {
  const documents = pairIn(folder).map((path) => workspace.documentOf(path)!);
  return documents.findIndex((shorter, side) => {
    const fuller = documents[1 - side]!;
    return holds(fuller, shorter) && !mayBeShortened(workspace, folder, fuller, shorter);
  });
}

export const driftIn = memoizeByKey((workspace: Workspace, folder: string): Drift | undefined => {
  if (!hasDrifted(workspace, folder)) return;
  const pair = pairIn(folder);
  const unchanged = unchangedSide(workspace, folder);
  const side = unchanged === -1 ? outgrownSide(workspace, folder) : unchanged;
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
