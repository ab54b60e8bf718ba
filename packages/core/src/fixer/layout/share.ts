// The half of a folder's plan that brings the shared text into AGENTS.md.
import type { Document } from '../../markdown/document.ts';
import { applySplices, bomLength, gapAfter, joinBlocks, type Splice } from '../../markdown/text.ts';
import { isFileNameTitle } from '../../prose/wiring.ts';
import { relative } from '../../workspace/paths.ts';
import { combine, edit, type Plan, splice } from '../plan.ts';
import { pointsBack } from './folder.ts';
import { insertion, type Job, respellFor, textOf } from './job.ts';
import { mergeInto } from './merge.ts';
import type { Division } from './texts.ts';

function retitle(document: Document): Splice[] {
  const title = document.lines.find((line) => line.start >= document.bodyStart && document.text[line.start] === '#');
  const at = title && isFileNameTitle(document.slice(title)) ? document.slice(title).search(/CLAUDE/i) : -1;
  return at === -1 ? [] : [{ start: title!.start + at, end: title!.start + at + 'CLAUDE'.length, text: 'AGENTS' }];
}

function withoutPointers(agentsMd: Document): Splice[] {
  return agentsMd.lines
    .filter((line) => pointsBack(agentsMd.slice(line)) && !agentsMd.isInCodeBlock(line.start))
    .map(({ start, next }) => ({ start, end: next, text: '' }));
}

function adjustments(job: Job, source: Division): Splice[] {
  return [...respellFor(job, source, job.folder.agentsMd), ...retitle(source.document)];
}

function sharedText(job: Job, sources: Division[]): string {
  const texts = sources.map((source) => textOf(job, source, source.shared, adjustments(job, source)));
  return joinBlocks(texts, job.eol);
}

/** What an AGENTS.md that only points back has besides: a heading or a comment. */
function remainderOf({ workspace, folder }: Job): string {
  if (folder.agentsRole !== 'pointer') return '';
  const document = workspace.documentOf(folder.agentsMd)!;
  const lines = applySplices(document.text, withoutPointers(document)).split('\n');
  return lines
    .filter((line) => !isFileNameTitle(line))
    .join('\n')
    .trim();
}

/** The file itself moves, so that its bytes and mode stay, and other fixes to it come along. */
function move(job: Job, source: Division, others: Division[]): Plan {
  const { slot, document, shared, own } = source;
  const { text, bodyStart } = document;
  const [remainder, appended] = [remainderOf(job), sharedText(job, others)];
  const last = shared.at(-1)!;
  const lastLine = document.lineAt(last.start + document.slice(last).trimEnd().length);
  const endsEarly = last.end < text.length;
  const kept = endsEarly ? { ...last, end: lastLine.next } : last;
  const splices = [
    ...insertion(Math.max(bodyStart, bomLength(text)), remainder && remainder + job.eol.repeat(2)),
    ...adjustments(job, source).filter((part) =>
      shared.some(({ start, end }) => start <= part.start && part.end <= end),
    ),
    ...own.map((range) => ({ start: range.start === last.end ? kept.end : range.start, end: range.end, text: '' })),
    ...insertion(text.length, appended && gapAfter(document.slice(kept), job.eol) + appended),
  ];
  return combine(splice(slot.path, splices), edit({ kind: 'move', from: slot.path, path: job.folder.agentsMd }));
}

export function share(job: Job): Plan {
  const { workspace, folder, sources } = job;
  const [first, ...others] = sources;
  if (folder.agentsRole === 'text') {
    const document = workspace.documentOf(folder.agentsMd)!;
    const added = first && mergeInto(document, workspace.parse(sharedText(job, sources)));
    return added ? splice(folder.agentsMd, [...withoutPointers(document), ...added]) : edit();
  }
  if (first) return move(job, first, others);
  const third = folder.slots.find(({ role }) => role === 'foreign');
  if (!third) return edit();
  return edit({ kind: 'link', path: folder.agentsMd, target: relative(folder.path, workspace.realPath(third.path)!) });
}
