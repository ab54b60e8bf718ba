import { importedPath } from '../agent/agent.ts';
import { withoutTrailingPunctuation } from '../markdown/imports.ts';
import { decodePath } from '../markdown/links.ts';
import { collapseSpace } from '../markdown/text.ts';
import { groupBy } from '../memo.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import { linkDestination } from '../workspace/link-destination.ts';
import { dirname, resolve } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

export function nonBlankLines(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map(collapseSpace)
    .filter((line) => line !== '');
}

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
      ? [importedPath(workspace, folder, spelling)]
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
