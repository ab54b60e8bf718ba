import { toString } from 'mdast-util-to-string';
import { memoize } from '../memo.ts';
import { type Document, rangeOf } from './document.ts';
import { indexAt, type Range } from './text.ts';

export interface Heading extends Range {
  depth: number;
  /** As written, inline markup included. */
  title: string;
  parent?: Heading;
}

const ATX = /^ {0,3}(#{1,6})(?:[ \t]+|$)/;
const MAY_HOLD_HEADING = /^ {0,3}(?:#{1,6}(?:[ \t]|$)|=+[ \t]*$)|[^ \t\r\n][ \t]*(?:\r\n?|\n) {0,3}-+[ \t]*$/m;

function atxHeading(document: Document, range: Range): Heading | undefined {
  const source = document.slice(range);
  const marks = ATX.exec(source);
  if (!marks) return;
  const title = source.slice(marks[0].length).trim();
  return {
    start: range.start,
    end: range.end,
    depth: marks[1]!.length,
    title: title.replace(/(?:^|\s)#+$/, '').trim(),
  };
}

/** A `#` in there is usually a comment in the item's code, and never a top-level heading. */
function isOneListItem(source: string): boolean {
  const [first, ...rest] = source.split(/\r\n?|\n/);
  const indent = ' '.repeat(/^(?:[-*+]|\d{1,9}[.)]) (?![\s*-]*$|\s)/.exec(first!)?.[0].length ?? 0);
  return indent !== '' && rest.every((line) => line === '' || line.startsWith(indent));
}

/** The top-level headings. Plain `#` headings cost no parsing. */
export const headingsOf = memoize((document: Document): Heading[] => {
  const headings = document.sections.flatMap((section): Heading[] => {
    // After front matter, a section can start in the middle of a line.
    const { start } = section;
    if (section.kind === 'heading') return [atxHeading(document, { start, end: document.lineAt(start).end })!];
    const source = section.kind === 'other' ? document.slice(section) : '';
    if (!MAY_HOLD_HEADING.test(source) || isOneListItem(source)) return [];
    return document.blocksOf(section).flatMap((node) => {
      if (node.type !== 'heading') return [];
      return atxHeading(document, rangeOf(node)) ?? { ...rangeOf(node), depth: node.depth, title: toString(node) };
    });
  });
  headings.forEach((heading, index) => {
    let parent = headings[index - 1];
    while (parent && parent.depth >= heading.depth) parent = parent.parent;
    heading.parent = parent;
  });
  return headings;
});

/** The nearest heading at or above an offset. */
export function headingAt(document: Document, offset: number): Heading | undefined {
  const headings = headingsOf(document);
  return headings[indexAt(headings, offset)];
}

/** A heading with all that stands under it. */
export function extentOf(document: Document, heading: Heading): Range {
  const headings = headingsOf(document);
  let next = indexAt(headings, heading.start) + 1;
  while (headings[next] && headings[next]!.depth > heading.depth) next++;
  const end = headings[next] ? document.lineAt(headings[next]!.start).start : document.text.length;
  return { start: document.lineAt(heading.start).start, end };
}
