import type { Nodes } from 'mdast';
import { cached, memoize } from '../memo.ts';
import { type CommentBlock, isCommentBlock, readCommentBlock } from './comments.ts';
import { type Document, rangeOf } from './document.ts';
import { contains, indexAt, type Range } from './text.ts';

/** An `@` with whatever follows it up to white space, wherever it stands in the body. Found without parsing. */
export interface Mention extends Range {
  /** The text after the `@`. */
  run: string;
}

/** A mention as the agent's import scanner takes it. The range includes the `@`. */
export interface Import extends Range {
  /** Without a `#fragment` and with spaces unescaped. Trailing punctuation is still on it. */
  path: string;
  /** Set where the scanner reads through a code span or comment, as it does in list items. */
  inside?: 'code' | 'html';
}

/** No file system takes a longer path, and the bound keeps a line full of `@` linear. */
const MENTION = /@(?=((?:[^\s\\]|\\ ){0,1024}))/g;
const INLINE_MARKUP = /[*_`[\]<!]/g;
/** From each end of a path. Only a path with more marks than any real one has is affected. */
const MARKS_TRIED = 12;

export const mentionsOf = memoize((document: Document): Mention[] =>
  [...document.checkedText.matchAll(MENTION)]
    .filter(({ index, 1: run }) => run && index >= document.bodyStart)
    .map(({ index, 1: run }) => ({ start: index, end: index + 1 + run!.length, run: run! })),
);

function pathOf(run: string): string | undefined {
  const path = run
    .split('#', 1)[0]!
    .replace(/\\(?: |$)/g, ' ')
    .trimEnd();
  return /^(?:[\w.-]|~\/|\/.)/.test(path) ? path : undefined;
}

/** Every path that a mention could turn out to import, since inline markup may end it early. Parses nothing. */
export function possiblePaths({ run }: Mention): string[] {
  const marks = [...run.matchAll(INLINE_MARKUP)].map((match) => match.index);
  const ends = [run.length, ...marks.filter((_, index) => index < MARKS_TRIED || index >= marks.length - MARKS_TRIED)];
  return ends.flatMap((end) => pathOf(run.slice(0, end)) ?? []);
}

/** Whether white space or the start of `range` precedes the offset. Quote marks at a line's start do not count. */
function startsWord(document: Document, offset: number, range: Range): boolean {
  const { text } = document;
  if (offset === range.start) return true;
  // An escaped space is part of the path before it.
  if (
    text.startsWith('\\ ', offset - 2) &&
    (mentionsOf(document)[indexAt(mentionsOf(document), offset - 1)]?.end ?? 0) > offset
  )
    return false;
  if (/\s/.test(text[offset - 1]!)) return true;
  return text[offset - 1] === '>' && /^[\s>]*$/.test(text.slice(document.lineAt(offset).start, offset));
}

/** A backslash escape is a token of its own, so text starts anew after it. */
function followsEscape(text: string, offset: number): boolean {
  if (!/[!-/:-@[-`{-~]/.test(text[offset - 1] ?? '')) return false;
  let backslashes = 0;
  while (text[offset - 2 - backslashes] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

function importOf(mention: Mention, limit: number, inside?: Import['inside']): Import[] {
  const end = Math.min(mention.end, limit);
  const path = pathOf(mention.run.slice(0, end - mention.start - 1));
  return path ? [{ start: mention.start, end, path, inside }] : [];
}

/** A paragraph directly in a list item, ahead of any list in that item: its source is scanned before its parts are. */
function itemParagraph(nodes: Nodes[]): Nodes | undefined {
  const index = nodes.findIndex((node) => node.type === 'paragraph');
  const [item, paragraph] = [nodes[index - 1], nodes[index]];
  if (item?.type !== 'listItem') return;
  return item.children.find((child) => child === paragraph || child.type === 'list') === paragraph
    ? paragraph
    : undefined;
}

const commentBlocksByNode = memoize<Document, Map<Nodes, CommentBlock>>(() => new Map());

/** In a block that starts with a comment, at any depth, what stands beside the comments is scanned as plain text. */
function importsBesideComment(document: Document, mention: Mention, node: Nodes): Import[] {
  const block = cached(commentBlocksByNode(document), node, () => readCommentBlock(document, node));
  const index = indexAt(block.comments, mention.start);
  const comment = block.comments[index];
  if (!comment || contains(comment, mention.start)) return [];
  const rest = { start: comment.end, end: block.comments[index + 1]?.start ?? block.end };
  return startsWord(document, mention.start, rest) ? importOf(mention, rest.end) : [];
}

/** What the scanner makes of one mention: usually nothing or one path; in a list item, perhaps two. */
function readings(document: Document, mention: Mention): { found: Import; order: number }[] {
  const { start } = mention;
  if (document.sectionAt(start)?.kind === 'fence') return [];
  const nodes = document.nodesAt(start);
  const leaf = nodes.at(-1);
  if (leaf && isCommentBlock(leaf) && !nodes.some(({ type }) => type === 'paragraph' || type === 'heading')) {
    return importsBesideComment(document, mention, leaf).map((found) => ({ found, order: start }));
  }

  const paragraph = itemParagraph(nodes);
  const isAutolink = nodes.at(-2)?.type === 'link' && document.text[rangeOf(nodes.at(-2)!).start] === '<';
  const inText =
    leaf?.type === 'text' &&
    !isAutolink &&
    (startsWord(document, start, rangeOf(leaf)) || followsEscape(document.text, start))
      ? importOf(mention, rangeOf(leaf).end)
      : [];
  if (!paragraph) return inText.map((found) => ({ found, order: start }));

  const whole = rangeOf(paragraph);
  const inside = leaf?.type === 'inlineCode' ? 'code' : leaf?.type === 'html' ? 'html' : undefined;
  const inSource = startsWord(document, start, whole) ? importOf(mention, whole.end, inside) : [];
  return [
    ...inSource.map((found) => ({ found, order: start })),
    ...inText.filter(({ end }) => end !== inSource[0]?.end).map((found) => ({ found, order: whole.end })),
  ];
}

/** The imports whose path is `wanted`, in the scanner's order. Other mentions cost no parsing. */
export function importsOf(document: Document, wanted: (path: string) => boolean): Import[] {
  return mentionsOf(document)
    .filter((mention) => possiblePaths(mention).some(wanted))
    .flatMap((mention) => readings(document, mention))
    .sort((a, b) => a.order - b.order)
    .map(({ found }) => found)
    .filter(({ path }) => wanted(path));
}

export function withoutTrailingPunctuation(path: string): string {
  let end = path.length;
  while (end > 0 && '.,:;!?)]}'.includes(path[end - 1]!)) end--;
  return path.slice(0, end);
}

export function isImportLine(line: string): boolean {
  const words = line
    .trim()
    .replaceAll('\\ ', '_')
    .replace(/^(?:[-*+]|\d+[.)])\s+/, '');
  return words.split(/\s+/).every((word) => /^@[\w.~/-]/.test(word));
}
