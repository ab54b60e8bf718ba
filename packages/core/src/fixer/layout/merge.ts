import { type Document, rangeOf } from '../../markdown/document.ts';
import { collapseSpace, gapAfter, type Range, type Splice } from '../../markdown/text.ts';
import { groupBy } from '../../memo.ts';
import { generatedBlocksOf } from '../../prose/generated.ts';
import { isFileNameTitle } from '../../prose/wiring.ts';

/** A top-level block or list item, as whole lines without the last line ending. */
interface Block extends Range {
  key: string;
  /** Set for a heading. */
  depth?: number;
  isItem: boolean;
}

function blocksIn(document: Document): Block[] {
  return document.sections.flatMap((section) => {
    const nodes = document.blocksOf(section).flatMap((node) => (node.type === 'list' ? node.children : [node]));
    // A section past the parser's limits has no nodes, but its text must not be lost.
    const parts =
      nodes.length > 0 ? nodes.map((node) => ({ node, ...rangeOf(node) })) : [{ node: undefined, ...section }];
    return parts.flatMap(({ node, start: offset, end: limit }) => {
      const { start } = document.lineAt(offset);
      const text = document.slice({ start, end: limit }).trimEnd();
      const depth = node?.type === 'heading' ? node.depth : undefined;
      return text
        ? {
            start,
            end: document.lineAt(start + text.length).end,
            key: collapseSpace(text),
            depth,
            isItem: node?.type === 'listItem',
          }
        : [];
    });
  });
}

/** For each block that `base` lacks, the index of the block in `base` that it goes after. */
function placeBlocks(base: Block[], added: Block[]): { block: Block; after: number }[] {
  const indexes = groupBy(base.keys(), (index) => base[index]!.key);
  const lastBefore = (from: number, depth: number) => {
    let index = from;
    while (index + 1 < base.length && (base[index + 1]!.depth ?? Infinity) > depth) index++;
    return index;
  };
  let after = base.length - 1;
  /** The blocks of `base` under the heading that `added` is at, if both have that heading. */
  let shared: [first: number, last: number] | undefined = [0, base.length - 1];
  return added.flatMap((block) => {
    const matches = indexes.get(block.key) ?? [];
    if (isFileNameTitle(block.key)) return [];
    if (block.depth === undefined) {
      const near = matches.find((index) => shared && shared[0] <= index && index <= shared[1]);
      after = near ?? after;
    } else if (matches.length > 0) {
      const heading = matches.find((index) => index >= after) ?? matches[0]!;
      shared = [heading, (after = lastBefore(heading, 6))];
    } else {
      [shared, after] = [undefined, lastBefore(after, block.depth)];
    }
    return matches.length > 0 ? [] : { block, after };
  });
}

/** Insertions that give `base` every block of `added` that it lacks, under the same heading where both have one. */
export function mergeInto(base: Document, added: Document): Splice[] {
  const { eol } = base;
  const [baseBlocks, addedBlocks] = [blocksIn(base), blocksIn(added)];
  const nextOf = new Map(addedBlocks.map((block, index) => [block, addedBlocks[index + 1]]));
  const outsideGenerated = (after: number) => {
    const end = generatedBlocksOf(base).find(
      (block) => block.start < baseBlocks[after]!.end && baseBlocks[after]!.end < block.end,
    )?.end;
    return end === undefined ? after : baseBlocks.findLastIndex(({ start }) => start < end);
  };
  const placed = groupBy(placeBlocks(baseBlocks, addedBlocks), ({ after }) =>
    after < 0 ? after : outsideGenerated(after),
  );

  return [...placed].map(([after, entries]) => {
    const [anchor, following] = [baseBlocks[after], baseBlocks[after + 1]];
    const start = anchor ? base.lineAt(anchor.end).next : base.text.length;
    let text = base.text[start - 1] === '\n' ? '' : eol;
    let previous = anchor;
    for (const { block } of entries) {
      const wereAdjacent = previous && nextOf.get(previous) === block;
      const isTight = wereAdjacent
        ? added.lineAt(previous!.end).next === block.start
        : previous?.isItem && block.isItem;
      text += (isTight ? '' : eol) + added.slice(block).replace(/\r?\n/g, eol) + eol;
      previous = block;
    }
    const touchesNext = following?.start === start && !(previous!.isItem && following.isItem);
    return { start, end: start, text: touchesNext ? text + gapAfter(text, eol) : text };
  });
}
