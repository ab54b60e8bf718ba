// Takes rules out of a file, together with the headings and introductions that they need.
import type { Document } from '../../markdown/document.ts';
import { type Passage, passagesIn, startsListItem } from '../../markdown/statements.ts';
import { extentOf, type Heading, headingAt } from '../../markdown/structure.ts';
import { contains, indexAt, type Range } from '../../markdown/text.ts';
import type { CriticalRule } from '../../prose/weight.ts';

/** A part of the file that goes to the new place. */
export interface Piece extends Range {
  kind: 'heading' | 'item' | 'paragraph' | 'sentence';
  /** False for context that other text in the file still needs, and that is therefore copied. */
  leaves: boolean;
}

/** A heading or introduction, with the stretch that it stands over. */
interface Context extends Range {
  kind: Piece['kind'];
  governs: Range;
}

function linesOf(document: Document, { start, end }: Range): Range {
  return { start: document.lineAt(start).start, end: document.lineAt(end).end };
}

/** A paragraph that ends in a colon means nothing without the code after it. */
function withItsCode(document: Document, range: Range): Range {
  const next = document.sections[indexAt(document.sections, range.end - 1) + 1];
  const isAttached =
    next?.kind === 'fence' && /[:：]\**\s*$/.test(document.slice({ start: range.start, end: next.start }));
  return isAttached ? { start: range.start, end: next.start + document.slice(next).trimEnd().length } : range;
}

function pieceOf(document: Document, { start, end, passage }: CriticalRule): Piece {
  const isPart = passage.kind === 'paragraph' && (start > passage.start || end < passage.end);
  if (isPart) return { start, end, kind: 'sentence', leaves: true };
  const kind = passage.kind === 'item' ? 'item' : 'paragraph';
  return { ...withItsCode(document, linesOf(document, passage.block)), kind, leaves: true };
}

/** The paragraph that ends in a colon right before the list in which an item stands. */
function introductionTo(document: Document, item: Passage): Context[] {
  const { sections } = document;
  const isInList = (index: number) => sections[index] !== undefined && startsListItem(document, sections[index]);
  let first = indexAt(sections, item.start);
  let last = first;
  while (isInList(first) && first > 0) first--;
  while (isInList(last + 1)) last++;
  const paragraph = passagesIn(document, sections[first]!).findLast(
    ({ kind, parent, end }) => kind === 'paragraph' && !parent && end < item.start,
  );
  if (!paragraph || !/[:：]\**$|^\*\*[^*]+\*\*$/.test(document.slice(paragraph))) return [];
  return [
    { ...linesOf(document, paragraph), kind: 'paragraph', governs: { start: paragraph.end, end: sections[last]!.end } },
  ];
}

function headingContext(document: Document, heading: Heading): Context {
  return {
    ...linesOf(document, heading),
    kind: 'heading',
    governs: { start: heading.end, end: extentOf(document, heading).end },
  };
}

/** What a rule leans on, its heading aside. */
function contextsOf(document: Document, { passage, leadIn }: CriticalRule): Context[] {
  const contexts: Context[] = [];
  let outermost = passage;
  for (let { parent } = passage; parent; parent = parent.parent) {
    contexts.push({
      ...linesOf(document, parent),
      kind: 'item',
      governs: { start: parent.end, end: parent.block.end },
    });
    outermost = parent;
  }
  if (outermost.kind === 'item') contexts.push(...introductionTo(document, outermost));
  const heading = headingAt(document, passage.start);
  if (leadIn && leadIn.start !== heading?.start && !contexts.some((context) => contains(context, leadIn.start))) {
    const end = heading ? extentOf(document, heading).end : document.text.length;
    contexts.push({ ...linesOf(document, leadIn), kind: 'paragraph', governs: { start: leadIn.end, end } });
  }
  return contexts;
}

function isEmptied(document: Document, { start, end }: Range, pieces: readonly Piece[]): boolean {
  let rest = '';
  for (const piece of pieces
    .filter((one) => one.leaves && one.end > start && one.start < end)
    .sort((a, b) => a.start - b.start)) {
    rest += document.text.slice(start, Math.max(start, piece.start));
    start = Math.max(start, piece.end);
  }
  return (rest + document.text.slice(start, Math.max(start, end))).trim() === '';
}

/** The pieces in the file's order. Headings come along with `withHeadings`, or when one is emptied or lends weight. */
export function piecesFor(document: Document, rules: readonly CriticalRule[], withHeadings: boolean): Piece[] {
  const pieces: Piece[] = [];
  const isTaken = ({ start }: Range) => pieces.some((piece) => contains(piece, start));
  const take = (contexts: Context[]) => {
    for (const context of contexts.sort((a, b) => b.start - a.start)) {
      if (!isTaken(context)) pieces.push({ ...context, leaves: isEmptied(document, context.governs, pieces) });
    }
  };
  for (const rule of rules) if (!isTaken(rule)) pieces.push(pieceOf(document, rule));
  take(rules.flatMap((rule) => contextsOf(document, rule)));

  const lends = (heading: Heading) => rules.some(({ leadIn }) => leadIn?.start === heading.start);
  const headings = rules
    .flatMap((rule) => headingAt(document, rule.start) ?? [])
    .filter((heading) => heading.depth > 1 || lends(heading));
  const isVacant = (heading: Heading) => isEmptied(document, headingContext(document, heading).governs, pieces);
  // All or none, since a rule must not come to stand under another rule's heading.
  if (withHeadings || headings.some((heading) => lends(heading) || isVacant(heading))) {
    take(headings.map((heading) => headingContext(document, heading)));
    for (let above = headings; above.length > 0;) {
      above = above.flatMap(({ parent }) => (parent && parent.depth > 1 && isVacant(parent) ? parent : []));
      take(above.map((heading) => headingContext(document, heading)));
    }
  }
  return pieces.sort((a, b) => a.start - b.start);
}

/** What to cut so that the pieces leave no gap behind: no doubled blank line, no space at a line's end. */
export function cutsFor(document: Document, pieces: readonly Piece[]): Range[] {
  const { text } = document;
  const merged: Range[] = [];
  for (const { start, end } of pieces.filter(({ leaves }) => leaves)) {
    const last = merged.at(-1);
    if (last && text.slice(last.end, start).trim() === '') last.end = end;
    else merged.push({ start, end });
  }
  const top = Math.max(document.bodyStart, document.lines[0]!.start);
  const breaksIn = (space: string) => space.split('\n').length - 1;
  return merged.map(({ start, end }) => {
    const before = text.slice(top, start).trimEnd().length + top;
    const after = text.length - text.slice(end).trimStart().length;
    const resumes = Math.max(end, document.lineAt(after).start > end ? document.lineAt(after).start : after);
    if (after === text.length) return before === top ? { start: top, end: after } : { start: before, end };
    // Of the white space on the two sides, the one that separates more stays.
    const keepsBefore = before === top || breaksIn(text.slice(before, start)) >= breaksIn(text.slice(end, after));
    return keepsBefore ? { start, end: resumes } : { start: before, end };
  });
}
