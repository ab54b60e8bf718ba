// The half of a folder's plan that says what AGENTS.md will hold.
import {
  applySplices,
  BOM,
  bomLength,
  combine,
  declare,
  type Document,
  isRefusal,
  lastCommonText,
  placedLinesOf,
  type Plan,
  type Range,
  type Refusal,
  reword,
  splice,
  type Splice,
  type Workspace,
} from '@claude-lint/core';
import { cutting } from '../edits/quote.ts';
import { respell } from '../edits/respell.ts';
import { generatedBlocksOf } from '../wording/generated.ts';
import { neutralOpening } from '../wording/openings.ts';
import { type Folder, leadsToClaudeMd } from './folder.ts';
import { holds, type Joined, mergeFrom, restores, sideBySide } from './join.ts';
import type { Form } from './layouts.ts';
import { ownNameSplices, type Retargeting, splicesFollowing } from './mentions.ts';
import { needsShortLines } from '../standing/markdown-linters.ts';
import { ANY_MIRROR_NOTE, MIRROR_NOTE } from './mirror.ts';
import { rewrapped } from './rewrap.ts';
import { type Source, standsAlone } from './source.ts';

/** One folder on its way into a layout. */
export interface Migration {
  workspace: Workspace;
  folder: Folder;
  form: Form;
  /** The line for whose sake a folder that would get a stub gets a mirror. */
  mirrorFor?: string;
  source: Source | undefined;
  /** The sections of `source` that stay Claude's own. */
  claudeOnly: readonly Range[];
  /** Whether two texts that both changed are merged by git, where it knows their common one. */
  mayMerge: boolean;
  retargeting: Retargeting;
}

/** A file with the splices after which it is the text for AGENTS.md. */
export interface Draft {
  path: string;
  plan: Plan;
}

const overlaps = (one: Range, other: Range) => one.start < other.end && other.start < one.end;

/** The edits that fit a file for AGENTS.md. Of two that overlap, the earlier in this order is made. */
function draftOf({ workspace, folder, form, source, claudeOnly, retargeting }: Migration, path: string): Draft {
  const document = workspace.documentOf(path)!;
  const isSource = path === source?.path;
  const note = form === 'mirror' ? null : ANY_MIRROR_NOTE.exec(document.text);
  // A sentence that CLAUDE.md has as well does not send anyone there.
  const pointers = (isSource || !document.text.includes('CLAUDE.md') ? [] : placedLinesOf(document)).filter(
    (line) =>
      (source !== undefined || form === 'native' || form === 'mirror') &&
      /prose|bullet|import/.test(line.kind) &&
      leadsToClaudeMd(workspace, path, line.words) &&
      (line.kind === 'import' || (source?.document.text.includes(line.words) === false && standsAlone(document, line))),
  );
  const gone = [...pointers, ...(note ? [{ start: note.index, end: note.index + note[0].length }] : [])];
  const cuts = cutting(document, [...gone, ...(isSource ? claudeOnly : [])]);
  const isFree = (taken: readonly Range[]) => (edit: Range) => !taken.some((range) => overlaps(range, edit));
  const generated = generatedBlocksOf(document);
  const opening = (source ? neutralOpening(document) : [])
    .map((one) => rewrapped(workspace, path, document, one))
    .filter(isFree([...cuts, ...generated]));
  const ownNames = (source ? ownNameSplices(document) : []).filter(isFree([...cuts, ...opening, ...generated]));
  const following = (
    isSource || source
      ? splicesFollowing(workspace, path, retargeting, folder.path)
      : respell(workspace, path, { ...retargeting, folder: folder.path })
  ).filter(isFree([...cuts, ...opening, ...ownNames, ...generated]));
  // The proof takes a new name in prose from `renames`.
  const reworded = reword(path, document, [
    ...opening,
    ...ownNames.filter(({ start }) => document.isInCodeBlock(start)),
  ]);
  const effect = {
    ...reworded.effect,
    renames: ownNames.length > 0 ? [{ from: source!.path, to: folder.agentsMd }] : [],
    supersedes: gone.map((range) => document.slice(range)),
  };
  return { path, plan: splice(path, [...cuts, ...opening, ...ownNames, ...following], effect) };
}

function documentOf(workspace: Workspace, { path, plan }: Draft): Document {
  return workspace.parse(applySplices(workspace.textOf(path)!, plan.edits as Splice[]));
}

function draftsOf(migration: Migration): { agents: Draft; claude: Draft; winner?: Draft } {
  const { workspace, folder, source } = migration;
  const [agents, claude] = [draftOf(migration, folder.agentsMd), draftOf(migration, source!.path)];
  const [agentsText, claudeText] = [documentOf(workspace, agents), documentOf(workspace, claude)];
  const winner = holds(agentsText, claudeText) ? agents : holds(claudeText, agentsText) ? claude : undefined;
  return { agents, claude, winner };
}

/** Whether the folder has two texts of which neither holds all of the other. */
export function needsJoining(migration: Migration): boolean {
  return migration.source !== undefined && migration.folder.agentsRole === 'text' && !draftsOf(migration).winner;
}

function joinTexts(migration: Migration, agents: Document, claude: Document): Joined | Refusal {
  const { workspace, folder, source, mayMerge, claudeOnly } = migration;
  const base =
    mayMerge && claudeOnly.length === 0 ? lastCommonText(workspace, folder.agentsMd, source!.path) : undefined;
  if (base === undefined) {
    const tellsApart = /(?<!\/)AGENTS\.md/.test(source!.document.text) && !agents.text.includes('CLAUDE.md');
    return tellsApart
      ? { refused: `${workspace.nameOf(source!.path)} speaks of AGENTS.md as another file. Join the two by hand.` }
      : sideBySide(agents, claude);
  }
  const common = workspace.parse(base);
  const text = mergeFrom(workspace, applySplices(base, neutralOpening(common)), agents, claude);
  return typeof text === 'string' ? { text, effect: { updates: [folder.agentsMd, source!.path] } } : text;
}

/** Where git shows that the other text was shortened, letting the fuller one win would undo a deletion. */
function shortenedOnPurpose({ workspace }: Migration, fuller: string, other: string): Refusal | undefined {
  const [long, short] = [workspace.documentOf(fuller)!, workspace.documentOf(other)!];
  const common = holds(short, long) ? undefined : lastCommonText(workspace, fuller, other);
  if (common === undefined || !restores(long.text, short.text, common)) return;
  const [from, to] = [workspace.nameOf(other), workspace.nameOf(fuller)];
  return { refused: `${from} was shortened after it last equalled ${to}. Copy the one that is right over the other.` };
}

function chooseText(migration: Migration): Draft | Refusal | undefined {
  const { workspace, folder, source } = migration;
  const { agentsMd, agentsRole } = folder;
  if (!source) return workspace.entryAt(agentsMd) === 'file' ? draftOf(migration, agentsMd) : undefined;
  if (agentsRole !== 'text') {
    const { path, plan } = draftOf(migration, source.path);
    const supersedes = agentsRole === 'pointer' ? [workspace.textOf(agentsMd)!] : [];
    return { path, plan: combine(plan, declare({ supersedes })) };
  }
  const { agents, claude, winner } = draftsOf(migration);
  const declared = combine(declare(agents.plan.effect), declare(claude.plan.effect));
  const transfers = [{ from: source.path, to: agentsMd, isCopy: migration.form === 'mirror' }];
  const shortened = winner && shortenedOnPurpose(migration, winner.path, winner === agents ? source.path : agentsMd);
  if (shortened) return shortened;
  // A mirror keeps its text, so where AGENTS.md has all of it already, nothing goes anywhere.
  const isSettled = winner === agents && migration.form === 'mirror';
  if (winner)
    return {
      path: winner.path,
      plan: { ...declared, edits: winner.plan.edits, transfers: isSettled ? [] : transfers },
    };
  const joined = joinTexts(migration, documentOf(workspace, agents), documentOf(workspace, claude));
  if (isRefusal(joined)) return joined;
  const whole = { start: 0, end: workspace.textOf(agentsMd)!.length, text: joined.text };
  return { path: agentsMd, plan: { ...combine(splice(agentsMd, [whole], joined.effect), declared), transfers } };
}

/** Where the comments at the top end that give a licence, which checkers look for on the first lines. */
function endOfLicence(text: string, start: number): number {
  const comments = text.slice(start).matchAll(/\s*<!--(?:(?!-->)[^])*-->[ \t]*\r?\n/gy);
  const last = [...comments].findLast(([comment]) => /SPDX-|copyright|©|\blicen[sc]e/i.test(comment));
  return last ? start + last.index + last[0].length : start;
}

/** The note goes below any front matter and licence. Behind a byte-order mark, Claude Code would not strip it. */
function withNote(workspace: Workspace, draft: Draft): Draft {
  const drafted = documentOf(workspace, draft);
  if (ANY_MIRROR_NOTE.test(drafted.text)) return draft;
  const document = workspace.documentOf(draft.path)!;
  const lines = needsShortLines(workspace, draft.path) ? MIRROR_NOTE.split(/(?<=text\.) /) : [MIRROR_NOTE];
  const noteIn = ({ text, bodyStart, eol }: Document): Splice => {
    const start = endOfLicence(text, Math.max(bodyStart, bomLength(text)));
    const isAtLineStart = start === 0 || text[start - 1] === '\n';
    const gap = /^[ \t]*\r?\n/.test(text.slice(start, start + 99)) && !text.startsWith(BOM) ? '' : eol;
    return { start, end: start, text: (isAtLineStart ? '' : eol) + lines.join(eol) + eol + gap };
  };
  const note = noteIn(document);
  const isRewritten = (draft.plan.edits as Splice[]).some((edit) => edit.start < note.start && note.start < edit.end);
  const whole = { start: 0, end: document.text.length, text: applySplices(drafted.text, [noteIn(drafted)]) };
  const noted = splice(draft.path, [isRewritten ? whole : note], { adds: [lines.join('\n')] });
  return { path: draft.path, plan: combine(noted, isRewritten ? { ...draft.plan, edits: [] } : draft.plan) };
}

/** Undefined where AGENTS.md is, or becomes, a link to a file elsewhere. */
export function sharedText(migration: Migration): Draft | Refusal | undefined {
  const draft = chooseText(migration);
  return draft && !isRefusal(draft) && migration.form === 'mirror' ? withNote(migration.workspace, draft) : draft;
}
