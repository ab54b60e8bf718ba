// The half of a folder's plan that brings the shared text into AGENTS.md.
import type { Document } from '../../markdown/document.ts';
import {
  applySplices,
  bomLength,
  contains,
  indexAt,
  mergeRanges,
  type Range,
  rangesBetween,
  type Splice,
} from '../../markdown/text.ts';
import { generatedBlocksOf } from '../../prose/generated.ts';
import { isFileNameTitle, standsAlone, withoutFileNameTitle } from '../../prose/wiring.ts';
import { relative, resolve } from '../../workspace/paths.ts';
import { withSpareLines } from '../import-edits.ts';
import { combine, edit, type Plan, splice } from '../plan.ts';
import { respell } from '../respell.ts';
import { pointsBack } from './folder.ts';
import { insertion, type Job, respellFor, textOf } from './job.ts';
import { mergeInto } from './merge.ts';
import type { Division } from './texts.ts';

function retitle(document: Document): Splice[] {
  const title = document.lines.find((line) => line.start >= document.bodyStart && document.text[line.start] === '#');
  const at = title && isFileNameTitle(document.slice(title)) ? document.slice(title).search(/CLAUDE/i) : -1;
  return at === -1 ? [] : [{ start: title!.start + at, end: title!.start + at + 'CLAUDE'.length, text: 'AGENTS' }];
}

/** Splices that remove whole lines, with the blank ones that would be left over, and those of `others` that lie elsewhere. */
function cutting(document: Document, lines: readonly Range[], others: Splice[] = []): Splice[] {
  const widen = (ranges: readonly Range[]) => mergeRanges(ranges).map((range) => withSpareLines(document, range));
  // Cuts that meet only once they are wider may reach the end together.
  const cuts = mergeRanges(widen(widen(lines)));
  const isKept = ({ start }: Range) => start >= (cuts[indexAt(cuts, start)]?.end ?? 0);
  return [...cuts.map((range) => ({ ...range, text: '' })), ...others.filter(isKept)];
}

function isInGeneratedBlock(document: Document, offset: number): boolean {
  return generatedBlocksOf(document).some((block) => contains(block, offset));
}

/** The lines of AGENTS.md that lead to CLAUDE.md. A sentence that CLAUDE.md has as well does not send anyone there. */
function pointersIn({ workspace, folder: { agentsMd }, sources }: Job): Range[] {
  const document = workspace.documentOf(agentsMd)!;
  const isPointer = (text: string) =>
    pointsBack(workspace, agentsMd, text) && !sources.some((source) => source.document.text.includes(text));
  return document.lines
    .filter((line) => isPointer(document.slice(line)) && standsAlone(document, line))
    .filter(({ start }) => !document.isInCodeBlock(start) && !isInGeneratedBlock(document, start))
    .map(({ start, next }) => ({ start, end: next }));
}

function adjustments(job: Job, source: Division): Splice[] {
  return [...respellFor(job, source, job.folder.agentsMd), ...retitle(source.document)];
}

/** A text with every shared block of the sources that it lacks. */
function mergedWith(job: Job, base: string, sources: Division[]): string {
  const { workspace } = job;
  return sources.reduce((text, source) => {
    const added = withoutFileNameTitle(textOf(job, source, source.shared, adjustments(job, source)));
    return applySplices(text, mergeInto(workspace.parse(text), workspace.parse(added)));
  }, base);
}

/** What an AGENTS.md that only points back has besides: a heading or a comment. */
function remainderOf(job: Job): string {
  const { workspace, folder } = job;
  if (folder.agentsRole !== 'pointer') return '';
  const document = workspace.documentOf(folder.agentsMd)!;
  return withoutFileNameTitle(applySplices(document.text, cutting(document, pointersIn(job)))).trim();
}

/** The file itself moves, so that its bytes and mode stay, and other fixes to it come along. */
function move(job: Job, source: Division, others: Division[]): Plan {
  const { slot, document, shared } = source;
  const { text, bodyStart } = document;
  const remainder = remainderOf(job);
  const body = { start: bomLength(text), end: text.length };
  const splices = [
    ...insertion(Math.max(bodyStart, body.start), remainder && remainder + job.eol.repeat(2)),
    ...cutting(document, rangesBetween(body, shared), adjustments(job, source)),
  ];
  const joined = { start: 0, end: text.length, text: mergedWith(job, applySplices(text, splices), others) };
  return combine(
    splice(slot.path, others.length > 0 ? [joined] : splices),
    edit({ kind: 'move', from: slot.path, path: job.folder.agentsMd }),
  );
}

/** Links in AGENTS.md change as those in the added text do, so that a block which both have is still the same. */
function merge(job: Job): Plan {
  const { workspace, folder, retargeting, sources } = job;
  const document = workspace.documentOf(folder.agentsMd)!;
  const links = respell(workspace, folder.agentsMd, { ...retargeting, folder: folder.path });
  const splices = cutting(
    document,
    pointersIn(job),
    links.filter(({ start }) => !isInGeneratedBlock(document, start)),
  );
  const text = mergedWith(job, applySplices(document.text, splices), sources);
  return edit({ kind: 'write', path: folder.agentsMd, text });
}

/** An AGENTS.md that reaches its text through a CLAUDE.md must not depend on what becomes of that. */
function shortcut({ workspace, folder: { path, agentsMd, slots } }: Job): Plan {
  const written = workspace.linkTarget(agentsMd);
  if (!written || !slots.some((slot) => slot.path === resolve(path, written))) return edit();
  return edit({ kind: 'link', path: agentsMd, target: relative(path, workspace.realPath(agentsMd)!) });
}

/** The native layout leaves no CLAUDE.md for AGENTS.md to lead to. */
function unpoint(job: Job): Plan {
  const { workspace, folder, layout } = job;
  if (layout !== 'native' || workspace.entryAt(folder.agentsMd) !== 'file') return edit();
  return splice(folder.agentsMd, cutting(workspace.documentOf(folder.agentsMd)!, pointersIn(job)));
}

export function share(job: Job): Plan {
  const { workspace, folder, sources } = job;
  const [first, ...others] = sources;
  if (folder.agentsRole === 'text') return first ? merge(job) : combine(shortcut(job), unpoint(job));
  if (first) return move(job, first, others);
  const third = folder.slots.find(({ role }) => role === 'foreign');
  if (!third) return unpoint(job);
  return edit({ kind: 'link', path: folder.agentsMd, target: relative(folder.path, workspace.realPath(third.path)!) });
}
