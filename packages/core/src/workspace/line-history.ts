// What the recent commits say about the lines of some files.
import { groupBy, memoize, memoizeByKey } from '../memo.ts';
import { type GitTask, runNow } from './git.ts';
import { ageOf, changesByName, firstCommitOf, PLAIN_DIFF } from './history.ts';
import { basename, relative } from './paths.ts';
import type { Workspace } from './workspace.ts';

/** The lines that one commit put into some files, and took out of them. */
interface LineChanges {
  commit: string;
  added: string;
  removed: string;
}

const MOST_PATHS = 400;
/** Windows refuses a command line of over 32,767 characters. */
const LONGEST_LIST = 30_000;
/** Git dies at a file that a partial clone lacks. What it has printed until then still holds. */
const EVEN_IF_CUT_SHORT = [0, 128];
const PATCHES = [
  ...['-c', 'core.quotePath=false', '--literal-pathspecs'],
  ...['diff-tree', '--stdin', '--root', '--unified=0', '--text', '--no-renames', '--no-prefix', ...PLAIN_DIFF],
];
const FILE_HEADER = 'diff --git ';

const readByName = memoize<Workspace, Map<string, LineChanges[]>>(() => new Map());

/** As many of the names as one call of git is given. Each may need quotes, and a space. */
function fitting(names: readonly string[]): string[] {
  let length = 0;
  return names.slice(0, MOST_PATHS).filter((name) => (length += name.length + 3) <= LONGEST_LIST);
}

function commitsTouching(workspace: Workspace, names: readonly string[]): string[] {
  const touching = names.flatMap((name) => changesByName(workspace).get(name)!);
  return [...new Set(touching.flatMap(({ commit }) => commit ?? []))].sort(
    (a, b) => ageOf(workspace, a) - ageOf(workspace, b),
  );
}

function* read(commits: readonly string[], names: readonly string[]): GitTask<Map<string, LineChanges[]>> {
  const known = new Map(names.map((name): [string, LineChanges[]] => [name, []]));
  if (commits.length === 0 || names.length === 0) return known;
  const patches = yield [[...PATCHES, '--', ...names], `${commits.join('\n')}\n`, EVEN_IF_CUT_SHORT];
  const byHeader = new Map(names.map((name) => [`${FILE_HEADER}${name} ${name}`, known.get(name)]));
  let [commit, change] = ['', { commit: '', added: '', removed: '' }];
  for (const line of patches?.toString().split('\n') ?? []) {
    if (/^\+(?!\+\+ )/.test(line)) change.added += `${line.slice(1)}\n`;
    else if (/^-(?!-- )/.test(line)) change.removed += `${line.slice(1)}\n`;
    else if (/^[\da-f]{40,}$/.test(line)) commit = line;
    else if (line.startsWith(FILE_HEADER)) {
      change = { commit, added: '', removed: '' };
      byHeader.get(line)?.push(change);
    }
  }
  return known;
}

const namesByLastPart = memoize((workspace: Workspace) => groupBy(changesByName(workspace).keys(), basename));

/** Each package may come to ask about its own manifest, so each call of git takes in as many more as are read already. */
function withNamesakes(workspace: Workspace, names: readonly string[]): string[] {
  const namesakes = [...new Set(names.map(basename))].flatMap((lastPart) => namesByLastPart(workspace).get(lastPart)!);
  const unread = namesakes.filter((name) => !readByName(workspace).has(name));
  return fitting([...new Set([...names, ...unread.slice(0, namesakes.length - unread.length)])]);
}

/** The recent commits that changed any of the files, the newest first. */
export function* findLineChanges({ root, checkout }: Workspace, paths: readonly string[]): GitTask<LineChanges[]> {
  const all = [...new Set(paths)].map((path) => relative(root, path));
  const names = fitting(all.filter((name) => changesByName(checkout).has(name)));
  const known = readByName(checkout);
  const unread = names.filter((name) => !known.has(name));
  const toRead = withNamesakes(checkout, unread);
  for (const [name, changes] of yield* read(commitsTouching(checkout, toRead), toRead)) known.set(name, changes);
  const changes = names.flatMap((name) => known.get(name)!);
  return [...groupBy(changes, ({ commit }) => commit)]
    .sort(([a], [b]) => ageOf(checkout, a) - ageOf(checkout, b))
    .map(([commit, inCommit]) => ({
      commit,
      added: inCommit.map(({ added }) => added).join(''),
      removed: inCommit.map(({ removed }) => removed).join(''),
    }));
}

/** What some files held in the first commit, if the recent commits reach back to it. */
export function* findFirstLines({ root, checkout }: Workspace, paths: readonly string[]): GitTask<LineChanges[]> {
  const commit = firstCommitOf(checkout);
  const names = fitting([...new Set(paths)].map((path) => relative(root, path)));
  return commit ? [...(yield* read([commit], names)).values()].flat() : [];
}

const changesToAll = memoizeByKey((workspace: Workspace, paths: string) =>
  runNow(workspace.root, findLineChanges(workspace, paths.split('\0'))),
);

/** As `findLineChanges`, at once. */
export const lineChangesIn = ({ checkout }: Workspace, paths: readonly string[]) =>
  changesToAll(checkout, paths.join('\0'));
