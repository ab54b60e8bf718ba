import { foldersDownTo } from '../workspace/paths.ts';
import type { Replacement } from '../workspace/tree.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { countLines, nonBlankLines } from './lines.ts';

export interface Change {
  path: string;
  before: Replacement;
  after: Replacement;
}

function stateOf(workspace: Workspace, path: string): Replacement {
  const link = workspace.linkTarget(path);
  if (link !== undefined) return { link };
  return workspace.entryAt(path) ? { text: workspace.textOf(path)! } : null;
}

export function contentKey(state: Replacement): string {
  return state ? ('link' in state ? `link ${state.link}` : `file ${state.text}`) : 'nothing';
}

/** Texts first, so that no link dangles; deeper folders first, since a file at the root can hide the ones below. */
function rank({ path, after }: Change): number {
  return (after ? ('text' in after ? 0 : 1000) : 2000) - foldersDownTo(path).length;
}

/** Orders changes so that a line is put down in its new file before it is taken from its old one. */
function inSafeOrder(changes: Change[]): Change[] {
  const linesOf = (state: Replacement) => new Set(state && 'text' in state ? nonBlankLines(state.text) : []);
  let pending = changes
    .toSorted((a, b) => rank(a) - rank(b))
    .map((change) => {
      const [before, after] = [linesOf(change.before), linesOf(change.after)];
      return {
        change,
        gains: [...after].filter((line) => !before.has(line)),
        losses: [...before].filter((line) => !after.has(line)),
      };
    })
    .sort((a, b) => Number(a.losses.length > 0) - Number(b.losses.length > 0));
  const awaited = countLines(pending.flatMap(({ gains }) => gains));
  const ordered: Change[] = [];
  while (pending.length > 0) {
    const ready = pending.filter(({ losses }) => !losses.some((line) => awaited.get(line)));
    // Files that swap lines have no safe order; their copies in the journal cover that moment.
    const taken = new Set(ready.length > 0 ? ready : pending.slice(0, 1));
    for (const { change, gains } of taken) {
      ordered.push(change);
      for (const line of gains) awaited.set(line, awaited.get(line)! - 1);
    }
    pending = pending.filter((entry) => !taken.has(entry));
  }
  return ordered;
}

/** On macOS and Windows two names that differ only in case are one file, so the old one must go first. */
function withCaseTwinsRemovedFirst(changes: Change[]): Change[] {
  const removals = new Map(changes.filter(({ after }) => !after).map((change) => [change.path.toLowerCase(), change]));
  const withTwin = (change: Change) => [removals.get(change.path.toLowerCase()) ?? change, change];
  return [...new Set(changes.flatMap((change) => (change.after ? withTwin(change) : change)))];
}

/** What differs from the workspace, in the order in which to write it. */
export function netChanges(workspace: Workspace, replacements: ReadonlyMap<string, Replacement>): Change[] {
  const changes = [...replacements].map(([path, after]) => ({ path, before: stateOf(workspace, path), after }));
  const real = changes.filter(({ before, after }) => contentKey(before) !== contentKey(after));
  return withCaseTwinsRemovedFirst(inSafeOrder(real));
}
