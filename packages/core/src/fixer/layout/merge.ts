import type { RootContent } from 'mdast';
import { type Document, rangeOf } from '../../markdown/document.ts';
import { collapseSpace, gapAfter, type Range, type Splice } from '../../markdown/text.ts';
import { groupBy } from '../../memo.ts';
import { generatedBlocksOf } from '../../prose/generated.ts';

/** A top-level block or list item, as whole lines without the last line ending. */
interface Block extends Range {
  key: string;
  /** Set for a heading. */
  depth?: number;
  /** Set for an item, to the same for all of a list. */
  list?: symbol;
  /** Set for an item that does not join the other text's list. */
  standsApart?: boolean;
}

/** Deeper than any heading. */
const BODY = 7;
const CLOSING_TAG = /(?:<\/(?!summary)[\w-]+|\/)>$/;
const NUMBER = /^\d+[.)] /;

function blocksIn(document: Document): Block[] {
  // A section past the parser's limits has no nodes, but its text must not be lost.
  const parts = document.sections.flatMap((section): (Range & { node?: RootContent })[] => {
    const nodes = document.blocksOf(section).flatMap((node) => (node.type === 'list' ? node.children : [node]));
    return nodes.length > 0 ? nodes.map((node) => ({ node, ...rangeOf(node) })) : [section];
  });
  const blocks: Block[] = [];
  for (const { node, start: offset, end: limit } of parts) {
    const { start } = document.lineAt(offset);
    const text = document.slice({ start, end: limit }).trimEnd();
    if (!text) continue;
    const { end } = document.lineAt(start + text.length);
    const depth = node?.type === 'heading' ? node.depth : undefined;
    const list = node?.type === 'listItem' ? (blocks.at(-1)?.list ?? Symbol()) : undefined;
    blocks.push({ start, end, key: collapseSpace(text), depth, list });
  }
  return blocks;
}

/** For each block, the headings above it, itself included. A file's title is not among them. */
function trailsOf(blocks: Block[]): Block[][] {
  let trail: Block[] = [];
  return blocks.map((block, index) => {
    const { depth } = block;
    const isTitle = index === 0 && depth === 1;
    if (depth && !isTitle) trail = [...trail.filter((above) => above.depth! < depth), block];
    return trail;
  });
}

const nameOf = (trail: Block[]) => trail.map(({ key }) => key).join('\n');

/** The blocks that `base` lacks, with the headings above them. Steps that were renumbered make sense only together. */
function missingFrom(base: Block[], added: Block[], trails: Block[][]): Set<Block> {
  const keys = new Set(base.map(({ key }) => key));
  const steps = new Set(base.filter(({ key }) => NUMBER.test(key)).map(({ key }) => key.replace(NUMBER, '')));
  const lacking = added.filter(({ key }) => !keys.has(key));
  const renumbered = new Set(
    lacking.flatMap(({ key, list }) => (list && steps.has(key.replace(NUMBER, '')) ? list : [])),
  );
  /** For each tag that is open, whether it is new. Its closing tag is then new too, however often `base` has one. */
  const openedAnew: boolean[] = [];
  return new Set(
    added.flatMap((block, index) => {
      const isWhole = block.list !== undefined && renumbered.has(block.list);
      if (isWhole) block.standsApart = true;
      const isNew = !keys.has(block.key);
      if (/^<[a-z][\w-]*[\s>]/i.test(block.key) && !CLOSING_TAG.test(block.key)) openedAnew.push(isNew);
      const closesNew = block.key.startsWith('</') && openedAnew.pop();
      return isWhole || isNew || closesNew ? [...trails[index]!, block] : [];
    }),
  );
}

interface Placement {
  block: Block;
  /** The index of the block in `base` that it goes after. */
  after: number;
  /** The depth of the new heading that it comes with. What is deeper must go first, or it would fall under that. */
  depth: number;
}

function placeBlocks(base: Block[], added: Block[]): Placement[] {
  const [baseTrails, trails] = [trailsOf(base), trailsOf(added)];
  const missing = missingFrom(base, added, trails);
  const sections = groupBy(base.keys(), (index) => nameOf(baseTrails[index]!));
  const places = new Map(
    [...base.keys()].map((index) => [`${nameOf(baseTrails[index]!)}\0${base[index]!.key}`, index]),
  );
  const endOf = (from: number, goesOn: (next: Block) => boolean) => {
    let index = from;
    while (index + 1 < base.length && goesOn(base[index + 1]!)) index++;
    return index;
  };
  const endOfSection = (from: number, depth: number) => endOf(from, (next) => (next.depth ?? BODY) > depth);

  // New sections keep their place among those that both texts have, or else go last, as does a title of its own.
  const hasOwnTitle = added[0]?.depth === 1 && missing.has(added[0]);
  let [after, depth] = hasOwnTitle ? [base.length - 1, 1] : [sections.get('')?.at(-1) ?? -1, BODY];
  const followsWhole = hasOwnTitle || !trails.some((trail) => trail.length > 0 && sections.has(nameOf(trail)));
  let section = '';
  return added.flatMap((block, index) => {
    const name = nameOf(trails[index]!);
    if (name !== section && sections.has(name)) {
      [after, depth, section] = [endOfSection(sections.get(name)![0]!, 6), BODY, name];
      return [];
    }
    if (name !== section && block.depth! <= depth) {
      const isTop = followsWhole && trails[index]!.length === 1;
      [after, depth] = isTop ? [base.length - 1, 1] : [endOfSection(after, block.depth!), block.depth!];
    }
    section = name;
    if (!missing.has(block)) {
      if (depth === BODY) after = places.get(`${name}\0${block.key}`) ?? after;
      return [];
    }
    // Only an item may stand among the items of a list.
    const { list } = base[after] ?? {};
    if (list && (!block.list || block.standsApart)) after = endOf(after, (next) => next.list === list);
    return { block, after, depth };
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
    const start = anchor ? base.lineAt(anchor.end).next : (following?.start ?? base.text.length);
    let text = anchor && base.text[start - 1] !== '\n' ? eol : '';
    let previous = anchor;
    for (const { block } of entries.toSorted((a, b) => b.depth - a.depth)) {
      const wereAdjacent = previous && nextOf.get(previous) === block;
      const isTight = wereAdjacent
        ? added.lineAt(previous!.end).next === block.start
        : !previous || (previous.list && block.list && !block.standsApart);
      text += (isTight ? '' : eol) + added.slice(block).replace(/\r?\n/g, eol) + eol;
      previous = block;
    }
    const touchesNext = following?.start === start && !(previous!.list && following.list);
    return { start, end: start, text: touchesNext ? text + gapAfter(text, eol) : text };
  });
}
