import { importTarget, withoutTrailingPunctuation } from '../loader/imports.ts';
import { decodePath } from '../markdown/links.ts';
import { collapseSpace } from '../markdown/text.ts';
import { groupBy, memoizeByText } from '../memo.ts';
import { isWiring } from '../prose/pointers.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import { ANY_MIRROR_NOTE } from '../workspace/mirror.ts';
import { dirname, resolve } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { linkDestination } from './respell.ts';

/** A text as the lines that say something, white space aside. */
export const meaningfulLines = memoizeByText((text): readonly string[] =>
  text
    .replace(ANY_MIRROR_NOTE, '')
    .split(/\r\n?|\n/)
    .map(collapseSpace)
    .filter((line) => line !== '' && !(/@|\.md/i.test(line) && isWiring(line))),
);

export function countLines<Line>(lines: Iterable<Line>): Map<Line, number> {
  const counts = new Map<Line, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

/** `items` less one for each of `others` with the same key, and the other way round. */
export function cancel<Item>(
  items: Item[],
  others: Item[],
  keyOf: (item: Item, side: 0 | 1) => string | number,
): [Item[], Item[]] {
  if (items.length === 0 || others.length === 0) return [items, others];
  const unmatched = groupBy(others, (other) => keyOf(other, 1));
  const rest = items.filter((item) => !unmatched.get(keyOf(item, 0))?.pop());
  return [rest, [...unmatched.values()].flat()];
}

const PATH =
  /(@|`(?=\.\.?\/)|\]\(<?|^\[[^\]]{1,999}\]: <?|\b(?:href|src)=["'])((?<=<)[^<>#]+|(?:\\ |[^\s#>*`"'()]|\([^\s()]{0,99}\))+)/g;

/** A line of `file` with each import and link replaced by what `nameOf` calls the file that it leads to. */
export function withPathsResolved(
  workspace: Workspace,
  file: string,
  line: string,
  nameOf: (path: string) => string,
): string {
  if (!/[@\]=`]/.test(line)) return line;
  const folder = dirname(file);
  // A label that repeats its link's target is a spelling of the path too.
  const unlabelled = line.replace(/\[(`?)([^[\]`]{1,999})\1\](?=\((?:\.\/)?\2[)#])/g, '[]');
  const nameFor = (spelling: string, isImport: boolean) => {
    const bare = spelling.replace(/^(?:\.\.?\/)+/, '');
    // A link may have been written for the folder that the file speaks for, and an example in code is never respelled.
    const places = isImport
      ? [importTarget(workspace, folder, spelling)]
      : [linkDestination(workspace, file, { path: decodePath(spelling) }), resolve(ownerOf(workspace, file), bare)];
    const real = places.map((path) => path && workspace.realPath(path)).find(Boolean);
    // A path that leads nowhere has no file to go by.
    return real ? nameOf(real) : bare;
  };
  return unlabelled.replace(PATH, (_, lead: string, written: string) => {
    const spelling = lead.endsWith('<') ? written : withoutTrailingPunctuation(written);
    return lead + nameFor(spelling, lead === '@') + written.slice(spelling.length);
  });
}

export type Likeness = 'same' | 'drifted' | 'independent';

/** How two texts compare. `drifted` means that at least half of the shorter one stands in the other. */
export function likenessOf(one: string, other: string): Likeness {
  const [a, b] = [new Set(meaningfulLines(one)), new Set(meaningfulLines(other))];
  if (a.size === b.size && [...a].every((line) => b.has(line))) return 'same';
  const isProse = (line: string) => /\p{L}/u.test(line) && !/^(?:#|```|~~~)/.test(line);
  const [proseA, proseB] = [[...a].filter(isProse), [...b].filter(isProse)];
  const common = proseA.filter((line) => b.has(line)).length;
  return common > 0 && common * 2 >= Math.min(proseA.length, proseB.length) ? 'drifted' : 'independent';
}
