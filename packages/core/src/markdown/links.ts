import type { Nodes } from 'mdast';
import { memoize } from '../memo.ts';
import { type Document, rangeOf } from './document.ts';
import type { Range } from './text.ts';

/** What looks like a link's relative target. The range covers the path as written, without `#fragment` or `?query`. */
export interface LinkTarget extends Range {
  /** With percent escapes decoded. */
  path: string;
}

const DESTINATION = String.raw`[ \t]{0,9}(?:<([^<>\n#?]{1,999})|((?:[^\s()<#?]|\([^\s()]{0,99}\)){1,999}))`;
const INLINE_TARGET = new RegExp(String.raw`\]\(${DESTINATION}`, 'g');
/** Much slower to search for, and few texts have a definition. */
const ANY_TARGET = new RegExp(String.raw`(?:\]\(|^ {0,3}\[[^\]\n]{1,999}\]:)${DESTINATION}`, 'gm');

export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Found without parsing, so some stand in code. Filter them, then confirm the rest with `linkAt`. */
export const possibleLinksOf = memoize((document: Document): LinkTarget[] =>
  [...document.checkedText.matchAll(document.text.includes(']:') ? ANY_TARGET : INLINE_TARGET)].flatMap((match) => {
    const written = (match[1] ?? match[2])!;
    const end = match.index + match[0].length;
    if (match.index < document.bodyStart || /^(?:[a-z][\w+.-]*:|\/\/)/i.test(written)) return [];
    return { start: end - written.length, end, path: decodePath(written) };
  }),
);

/** The link, image or definition that has this target, if it is one. */
export function linkAt(document: Document, target: LinkTarget): (Range & { type: Nodes['type'] }) | undefined {
  if (document.sectionAt(target.start)?.kind === 'fence') return;
  const node = document.nodesAt(target.start).at(-1);
  if (node?.type === 'link' || node?.type === 'image' || node?.type === 'definition') {
    return { ...rangeOf(node), type: node.type };
  }
}
