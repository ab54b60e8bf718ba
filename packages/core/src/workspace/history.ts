// What the recent commits say about paths that are gone. Each question costs a fixed number of processes.
import { groupBy, memoize } from '../memo.ts';
import { askGitOnce, git, type GitTask, recordsIn, runNow } from './git.ts';
import { basename, dirname, isWithin, relative } from './paths.ts';
import type { Workspace } from './workspace.ts';

const LEAST_COMMITS = 10;
const MOST_COMMITS = 3000;
/** Two years, counted back from the last commit. */
const MOST_SECONDS = 2 * 365 * 24 * 60 * 60;
/** Finding renames reads files, so it is done for this many commits at a time, and this many renames in a row. */
const MOST_RENAMING_COMMITS = 40;
const MOST_RENAMES = 3;

export const PLAIN_DIFF = ['-r', '--relative', '--no-ext-diff', '--no-textconv', '-O/dev/null'];

interface FileChange {
  /** Undefined for what is only staged. */
  commit?: string;
  status: string;
  name: string;
  newName?: string;
}

const NAMES_ONLY = [...PLAIN_DIFF, '-z', '--name-status'];

/** Reads git's list of changed files. `headers` gets what it prints before the files of each commit, an id first. */
function changesFrom(output: Buffer | undefined, headers: string[] = []): FileChange[] {
  const records = recordsIn(output) ?? [];
  const changes: FileChange[] = [];
  let commit: string | undefined;
  for (let index = 0; index < records.length;) {
    const record = records[index++]!.trim();
    // A status is a letter and at most three digits.
    if (record.length > 4) {
      headers.push(record);
      commit = record.split(' ', 1)[0];
    } else {
      const name = records[index++]!;
      changes.push({ commit, status: record, name, newName: record.startsWith('R') ? records[index++] : undefined });
    }
  }
  return changes;
}

function* stagedChanges(options: readonly string[]): GitTask<FileChange[]> {
  return changesFrom(yield [['diff-index', '--cached', 'HEAD', ...NAMES_ONLY, ...options]]);
}

/** The files that commits, or the index, renamed. */
function* renamesIn(commits: readonly (string | undefined)[]): GitTask<FileChange[]> {
  const options = ['--find-renames', '-l200', '--diff-filter=R'];
  const ids = commits.filter((commit) => commit !== undefined);
  const args = ['diff-tree', '--stdin', '--root', ...NAMES_ONLY, ...options];
  const committed = ids.length > 0 ? changesFrom(yield [args, `${ids.join('\n')}\n`]) : [];
  return [...(ids.length < commits.length ? yield* stagedChanges(options) : []), ...committed];
}

interface History {
  head?: string;
  /** The newest first. A commit's place in this list is its age. */
  commits: string[];
  /** Whether there are older commits than these. */
  isCut: boolean;
  changes: FileChange[];
}

/**
 * Whatever a user has configured, the log runs no program and prints only what is asked for. The first commit, which is
 * also all that a shallow clone has, would list every file.
 */
const LOG = [
  '-c',
  'log.showRoot=false',
  'log',
  '--no-show-signature',
  '--no-notes',
  '--no-color',
  '--no-mailmap',
  '--encoding=none',
];

/** The one walk through the history. It compares trees and reads no file, so it also works in a clone without blobs. */
function* walk({ root, parts }: Workspace): GitTask<History> {
  // Asked at once, since an answer from the background would wait for the rules, and hold up the long call.
  const newest = parts.gitRoot && git(root, ['rev-list', '--timestamp', '--max-count=1', 'HEAD', '--']);
  if (!newest) return { commits: [], isCut: false, changes: [] };
  const [time, head] = newest.toString().trim().split(' ');
  const recent = [
    '--no-merges',
    `--max-count=${MOST_COMMITS}`,
    `--max-age=${Math.max(0, Math.floor(Math.min(Number(time), Date.now() / 1000) - MOST_SECONDS))}`,
  ];
  const headers: string[] = [];
  const log = yield [[...LOG, '--format=%H %P', ...recent, ...NAMES_ONLY, '--no-renames', 'HEAD', '--']];
  const changes = changesFrom(log, headers);
  // The commit before these shows how things stood.
  const before = headers.at(-1)?.split(' ').slice(1) ?? [];
  return {
    head,
    commits: [...headers.map((header) => header.split(' ')[0]!), ...before],
    isCut: before.length > 0,
    changes,
  };
}

const historyOf = askGitOnce(walk);
const recentHistory = ({ checkout }: Workspace) => historyOf(checkout);

const stagedOf = askGitOnce(function* ({ parts }: Workspace) {
  return parts.gitRoot ? yield* stagedChanges(['--no-renames']) : [];
});

/** Walks the history in the background, for the questions that are to come. */
export const readHistoryAhead = ({ checkout }: Workspace) =>
  Promise.all([historyOf.ahead(checkout), stagedOf.ahead(checkout)]);

const recentCommits = (workspace: Workspace) => recentHistory(workspace).commits;

/** A shallow clone, or a project that was imported lately, has too few commits to show that a path never existed. */
export const hasHistory = (workspace: Workspace) => recentCommits(workspace).length >= LEAST_COMMITS;

export const headOf = (workspace: Workspace) => recentHistory(workspace).head;

export const hasStagedChanges = ({ checkout }: Workspace) => stagedOf(checkout).length > 0;

/** The oldest commit that is read, if the history goes on beyond it. */
export function horizonOf(workspace: Workspace): string | undefined {
  const { commits, isCut } = recentHistory(workspace);
  return isCut ? commits.at(-1) : undefined;
}

/** The commit with which the history starts, if it is read that far and has others. What it added is not among the changes. */
export function firstCommitOf(workspace: Workspace): string | undefined {
  const { commits, isCut } = recentHistory(workspace);
  return isCut || (commits.length === 1 && !hasStagedChanges(workspace)) ? undefined : commits.at(-1);
}

const ages = memoize((workspace: Workspace) => new Map(recentCommits(workspace).map((id, age) => [id, age])));

/** How many commits are newer than this one. What is only staged is newer than all. */
export function ageOf(workspace: Workspace, commit: string | undefined): number {
  return commit === undefined ? -1 : ages(workspace.checkout).get(commit)!;
}

export interface Removal {
  path: string;
  /** Undefined if the removal is only staged. */
  commit?: string;
}

export const changesByName = memoize((workspace: Workspace) =>
  groupBy(stagedOf(workspace.checkout).concat(recentHistory(workspace).changes), ({ name }) => name),
);

/** Whether one of the recent commits brought a file, and none has changed it since. */
export function isAsAdded(workspace: Workspace, path: string): boolean {
  const changes = changesByName(workspace.checkout).get(relative(workspace.root, path)) ?? [];
  return changes.length === 1 && changes[0]!.status === 'A' && changes[0]!.commit !== undefined;
}

/** Whether a file was removed again and again, as one is that a release or a task makes and clears away. */
export function comesAndGoes(workspace: Workspace, path: string): boolean {
  const changes = changesByName(workspace.checkout).get(relative(workspace.root, path)) ?? [];
  return changes.filter(({ status }) => status === 'D').length > 2;
}

const removalsByLastPart = memoize((workspace: Workspace): Map<string, Removal[]> => {
  const removals = new Map<string, Removal>();
  for (const [name, changes] of changesByName(workspace)) {
    const deletion = changes.find(({ status }) => status === 'D');
    if (!deletion) continue;
    for (let path = workspace.pathOf(name); path !== workspace.root && !removals.has(path); path = dirname(path))
      removals.set(path, { path, commit: deletion.commit });
  }
  return groupBy(removals.values(), ({ path }) => basename(path));
});

/** The files and folders with this last part that git once had and that are gone, the last to go first. */
export function removalsNamed(workspace: Workspace, lastPart: string): Removal[] {
  return (removalsByLastPart(workspace.checkout).get(lastPart) ?? []).filter(({ path }) => !workspace.entryAt(path));
}

export const removalsAt = (workspace: Workspace, path: string) =>
  removalsNamed(workspace, basename(path)).filter((removal) => removal.path === path);

const renamesByCommit = memoize<Workspace, Map<string | undefined, Map<string, string>>>(() => new Map());

function readRenames(workspace: Workspace, commits: readonly (string | undefined)[]) {
  const known = renamesByCommit(workspace);
  const unread = [...new Set(commits)].filter((commit) => !known.has(commit)).slice(0, MOST_RENAMING_COMMITS);
  for (const commit of unread) known.set(commit, new Map());
  for (const change of runNow(workspace.root, renamesIn(unread)))
    known.get(change.commit)!.set(workspace.pathOf(change.name), workspace.pathOf(change.newName!));
  return known;
}

/** A file's new path, or the one folder to which a folder's files went. */
function newPathOf(path: string, renames: Map<string, string> | undefined): string | undefined {
  if (!renames || renames.has(path)) return renames?.get(path);
  const moved = [...renames].filter(([from]) => isWithin(path, from));
  const folders = moved.flatMap(([from, to]) =>
    to.endsWith(from.slice(path.length)) ? to.slice(0, path.length - from.length) : [],
  );
  return new Set(folders).size === 1 && folders.length * 2 > moved.length ? folders[0] : undefined;
}

/** A file that went again after a commit brought it. What has its path today is then another. */
function removalAfter(workspace: Workspace, path: string, commit: string | undefined): Removal | undefined {
  const deletion = changesByName(workspace.checkout)
    .get(relative(workspace.root, path))
    ?.findLast((change) => change.status === 'D' && ageOf(workspace, change.commit) < ageOf(workspace, commit));
  return deletion ? { path, commit: deletion.commit } : removalsAt(workspace, path)[0];
}

/** Where git shows that removed files and folders are now, by their old paths. */
export function renamesOf(workspace: Workspace, removals: readonly Removal[]): Map<string, string> {
  const found = new Map<string, string>();
  let pending = removals.map((last) => ({ first: last.path, last }));
  for (let round = 0; round < MOST_RENAMES && pending.length > 0; round++) {
    const commits = pending.map(({ last }) => last.commit);
    const renames = readRenames(workspace.checkout, commits);
    pending = pending.flatMap(({ first, last }) => {
      const path = newPathOf(last.path, renames.get(last.commit));
      const next = path ? removalAfter(workspace, path, last.commit) : undefined;
      if (path && !next && workspace.entryAt(path)) found.set(first, path);
      return next ? { first, last: next } : [];
    });
  }
  return found;
}

/** As `renamesOf`, for one path. */
export function renamedTo(workspace: Workspace, path: string): string | undefined {
  return renamesOf(workspace, removalsAt(workspace, path)).get(path);
}
