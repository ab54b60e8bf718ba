import type { Nodes } from 'mdast';
import { type Document, rangeOf } from './document.ts';
import type { Section } from './sections.ts';
import { type Range, splitLines } from './text.ts';

/** A run of prose that reaches the model: a paragraph, a list item's own text without its marker, or a table row. */
export interface Passage extends Range {
  kind: 'paragraph' | 'item' | 'row';
  /** The passage with its markers and, for a list item, with all that is nested in it. */
  block: Range;
  /** The text of the list item that this stands in. */
  parent?: Passage;
}

const MARKER = /^(?:[-*+]|\d{1,9}[.)]) {1,4}(?=\S)/;
/** A line that starts like this is plain text, wherever it stands. */
const PLAIN_LINE = /^(?:[\p{L}|("“「【]|\*\*[^\s*]|`[^`]|\d+[^\d.)])/u;

export function startsListItem(document: Document, section: Section): boolean {
  return MARKER.test(document.text.slice(section.start, section.start + 16));
}

/** The agent's Markdown has no tables, so their rows are the lines of a paragraph. */
function splitRows(document: Document, passage: Passage): Passage[] {
  if (document.text[passage.start] !== '|') return [passage];
  return splitLines(document.slice(passage)).map(({ start, end }) => {
    const row = { start: passage.start + start, end: passage.start + end };
    return { ...row, kind: 'row', block: row };
  });
}

/** Most sections are one paragraph or one flat list item, which needs no parser. */
function plainPassage(document: Document, section: Section): Passage | undefined {
  const source = document.slice(section).trimEnd();
  const marker = MARKER.exec(source)?.[0] ?? '';
  const lines = source.slice(marker.length).split('\n');
  if (!lines.every((line, index) => PLAIN_LINE.test(index > 0 ? line.trimStart() : line))) return;
  const block = { start: section.start, end: section.start + source.length };
  return { start: block.start + marker.length, end: block.end, kind: marker ? 'item' : 'paragraph', block };
}

function passagesUnder(nodes: readonly Nodes[], parent?: Passage): Passage[] {
  return nodes.flatMap((node): Passage | Passage[] => {
    const block = rangeOf(node);
    if (node.type === 'paragraph') return { ...block, kind: 'paragraph', block, parent };
    if (node.type === 'list' || node.type === 'blockquote') return passagesUnder(node.children, parent);
    if (node.type === 'html') return passagesInTags(node.value, block, parent);
    if (node.type !== 'listItem') return [];
    const [first, ...rest] = node.children;
    if (first?.type !== 'paragraph') return passagesUnder(node.children, parent);
    const item: Passage = { ...rangeOf(first), kind: 'item', block, parent };
    return [item, ...passagesUnder(rest, item)];
  });
}

/** Instructions are often wrapped in tags such as `<rules>`, where each line is read by itself. */
function passagesInTags(source: string, { start, end }: Range, parent?: Passage): Passage[] {
  if (source.length !== end - start || /<!--|<(?:pre|code|script|style|example)\b/i.test(source)) return [];
  return splitLines(source).flatMap((line): Passage | [] => {
    const text = source.slice(line.start, line.end);
    const lead = /^\s*(?:<[^<>]*>\s*)*(?:[-*+] +)?/.exec(text)![0].length;
    const length = text.replace(/<\/[\w-]+>\s*$/, '').trimEnd().length;
    const range = { start: start + line.start + lead, end: start + line.start + length };
    return length > lead ? { ...range, kind: 'row', block: range, parent } : [];
  });
}

/** The passages of a section, in order. Code, comments and headings have none. */
export function passagesIn(document: Document, section: Section): Passage[] {
  if (section.kind !== 'other') return [];
  const plain = plainPassage(document, section);
  const passages = plain ? [plain] : passagesUnder(document.blocksOf(section));
  return passages.flatMap((passage) => splitRows(document, passage));
}

const CODE_OR_SENTENCE_END =
  /`[^`]{0,999}`|(?<!\b(?:e\.g|i\.e|etc|vs|cf))[.!?][*_)"”]{0,4}(?=\s+[^\sa-z])|[。！？][*_）」]{0,4}/g;

/** The sentences of a text that starts at `offset`, without the white space between them. */
export function sentencesOf(text: string, offset = 0): Range[] {
  const ends = [...text.matchAll(CODE_OR_SENTENCE_END)]
    .filter(([match]) => !match.startsWith('`'))
    .map((match) => match.index + match[0].length);
  return [...ends, text.trimEnd().length].flatMap((end, index) => {
    const length = text.slice(ends[index - 1] ?? 0, end).replace(/^[\s>]+/, '').length;
    return length > 0 ? { start: offset + end - length, end: offset + end } : [];
  });
}
