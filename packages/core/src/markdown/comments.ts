import type { Nodes } from 'mdast';
import { memoize } from '../memo.ts';
import { descendants, type Document, rangeOf } from './document.ts';
import { applySplices, type Range } from './text.ts';

/** A comment that the agent strips. The range runs from `<!--` to the end of `-->`. */
export interface Comment extends Range {
  /** The text between the two marks. */
  body: string;
}

/** A top-level HTML block that starts with a comment, with the line endings that follow it. */
export interface CommentBlock extends Range {
  comments: Comment[];
  /** Where a `<!--` that never closes stands. Its text arrives, but is not searched for imports. */
  unclosedAt?: number;
  /** Whether nothing but comments stands in the block, so that its lines go too. */
  isBare: boolean;
}

export function isCommentBlock(node: Nodes): boolean {
  return node.type === 'html' && node.value.trimStart().startsWith('<!--');
}

/** The comments in an HTML block that starts with one. */
export function readCommentBlock(document: Document, node: Nodes): CommentBlock {
  const { text } = document;
  // Front matter can end in the middle of a line.
  const start = Math.max(document.bodyStart, document.lineAt(rangeOf(node).start).start);
  let { end } = rangeOf(node);
  while (text[end] === '\n' || text[end] === '\r') end++;

  const source = text.slice(start, end);
  const comments: Comment[] = [];
  let [rest, scanned] = ['', 0];
  let open = source.indexOf('<!--');
  for (let close; open !== -1 && (close = source.indexOf('-->', open + 4)) !== -1;) {
    comments.push({ start: start + open, end: start + close + 3, body: source.slice(open + 4, close) });
    rest += source.slice(scanned, open);
    scanned = close + 3;
    open = source.indexOf('<!--', scanned);
  }
  const unclosedAt = source.includes('-->') ? undefined : start + open;
  return { start, end, comments, unclosedAt, isBare: !(rest + source.slice(scanned)).trim() };
}

export const commentBlocksOf = memoize((document: Document): CommentBlock[] =>
  document.sectionsWith('<!--').flatMap((section) => {
    if (!/^ {0,3}<!--/m.test(document.slice(section))) return [];
    return document
      .blocksOf(section)
      .filter(isCommentBlock)
      .map((node) => readCommentBlock(document, node));
  }),
);

/** What the agent removes from a memory file, in order. */
export function strippedRanges(document: Document, dropsDefinitions: boolean): Range[] {
  const ranges: Range[] = commentBlocksOf(document).flatMap<Range>((block) => (block.isBare ? block : block.comments));
  if (document.frontMatter) ranges.push({ start: 0, end: document.bodyStart });
  if (dropsDefinitions && document.text.includes('<!--', document.bodyStart)) {
    const blocks = document.sectionsWith(']:').flatMap((section) => document.blocksOf(section));
    for (const node of descendants(blocks.filter((block) => block.type === 'definition'))) {
      const { start, end } = rangeOf(node);
      const ending = /[\r\n]*/y;
      ending.lastIndex = end;
      ranges.push({ start: document.lineAt(start).start, end: end + ending.exec(document.text)![0].length });
    }
  }
  return ranges.sort((a, b) => a.start - b.start);
}

/** A memory file's text as the model gets it, trimmed. */
export function deliveredText(document: Document, dropsDefinitions: boolean): string {
  const splices = strippedRanges(document, dropsDefinitions).map((range) => ({ ...range, text: '' }));
  const text = applySplices(document.text, splices).trim();
  // Line endings become uniform when a comment is stripped; in the versions that drop definitions, at any `<!--`.
  const isRewritten = dropsDefinitions
    ? document.text.includes('<!--', document.bodyStart)
    : commentBlocksOf(document).some(({ unclosedAt }) => unclosedAt === undefined);
  return isRewritten ? text.replace(/\r\n?/g, '\n') : text;
}
