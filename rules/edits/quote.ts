// Takes parts of a text to another place, each under the headings that it had.
import {
  ancestorsOf,
  bomLength,
  type Document,
  memoize,
  mergeRanges,
  type PlacedLine,
  placedLineAt,
  placedLinesOf,
  type Range,
  sliceWith,
  type Splice,
} from '@claude-lint/core';
import { withSpareLines } from './import-edits.ts';

export function depthOf(document: Document, heading: PlacedLine): number {
  return /^#*/.exec(heading.words)![0].length || (document.slice(heading).trimEnd().endsWith('=') ? 1 : 2);
}

/** The heading that opens a text and stands over all of it. */
export const titleOf = memoize((document: Document): PlacedLine | undefined => {
  const [first, ...rest] = placedLinesOf(document).filter(({ kind }) => kind === 'heading' || kind === 'title');
  return first && depthOf(document, first) === 1 && rest.every((other) => depthOf(document, other) > 1)
    ? first
    : undefined;
});

export function headingsOver(document: Document, { start }: Range): PlacedLine[] {
  return ancestorsOf(placedLineAt(document, start)!).filter(({ kind }) => kind === 'heading');
}

export interface Quoting {
  splices: readonly Splice[];
  eol: string;
  /** The level that the outermost heading gets. By default each keeps its own. */
  depth?: number;
  /** The headings that stand at the new place already. */
  under?: readonly PlacedLine[];
}

/** The parts, which are whole lines and in order, each below its chain of headings. */
export function withHeadings(document: Document, parts: readonly Range[], quoting: Quoting): string {
  const { splices, eol, depth } = quoting;
  const textOf = (range: Range) =>
    sliceWith(document.text, range, splices)
      .trimEnd()
      .replace(/\r\n?|\n/g, eol);
  const headingOf = (heading: PlacedLine, level: number) =>
    depth === undefined
      ? textOf(heading)
      : `${'#'.repeat(depth + level)} ${textOf(heading)
          .replace(/^ *#+ +|\s[=-]+$/g, '')
          .trim()}`;

  let open = quoting.under ?? [];
  return parts
    .flatMap((part) => {
      const chain = headingsOver(document, part);
      const opened = chain.flatMap((heading, level) => (open[level] === heading ? [] : headingOf(heading, level)));
      open = chain;
      return [...opened, textOf(part)];
    })
    .join(eol + eol);
}

/** Splices that remove whole lines, with the blank ones that would be left over. */
export function cutting(document: Document, lines: readonly Range[]): Splice[] {
  const widen = (ranges: readonly Range[]) => mergeRanges(ranges).map((range) => withSpareLines(document, range));
  // Cuts that meet only once they are wider may reach the end together.
  return mergeRanges(widen(widen(lines))).map(({ start, end }) => ({
    start: Math.max(start, bomLength(document.text)),
    end,
    text: '',
  }));
}
