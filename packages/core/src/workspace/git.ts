import { execFile, spawnSync } from 'node:child_process';
import nodePath from 'node:path';
import { cached } from '../memo.ts';
import { toNative } from './paths.ts';

/**
 * A repository's own configuration could otherwise name a program for git to run, or make it fetch. A commit can bring
 * such a configuration along, in a folder that is laid out as a bare repository.
 */
const SETTINGS = ['core.fsmonitor=false', 'protocol.allow=never', 'safe.bareRepository=explicit'];
const INERT = [...SETTINGS.flatMap((setting) => ['-c', setting]), '--no-pager', '--no-optional-locks'];

/**
 * Git gives its hooks a `GIT_DIR` in a linked worktree. Alone, that makes the folder in which git runs the top of the
 * work tree, so git is left to find the repository. With `GIT_WORK_TREE`, the two are somebody's choice, and hold.
 */
function repositoryVariables(): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  if (!GIT_DIR || !GIT_WORK_TREE) return { GIT_DIR: undefined };
  return { GIT_DIR: nodePath.resolve(GIT_DIR), GIT_WORK_TREE: nodePath.resolve(GIT_WORK_TREE) };
}

function optionsIn(folder: string) {
  const variables = {
    // Windows would otherwise look for git.exe in the repository first.
    NoDefaultCurrentDirectoryInExePath: '1',
    GIT_NO_LAZY_FETCH: '1',
    // Into a pipe, git would write each commit on its own.
    GIT_FLUSH: '0',
  };
  return {
    cwd: toNative(folder),
    env: { ...process.env, ...repositoryVariables(), ...variables },
    maxBuffer: Infinity,
  };
}

/** Git's output, or undefined if git is missing or fails. Callers put users' text after `--` or `--end-of-options`. */
export function git(folder: string, args: readonly string[], input?: string, successes = [0]): Buffer | undefined {
  const { status, stdout } = spawnSync('git', [...INERT, ...args], {
    ...optionsIn(folder),
    input,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'ignore'],
  });
  return successes.includes(status ?? -1) ? stdout : undefined;
}

type GitCall = [args: readonly string[], input?: string, successes?: number[]];

function gitInBackground(folder: string, ...[args, input, successes = [0]]: GitCall): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const child = execFile('git', [...INERT, ...args], { ...optionsIn(folder), encoding: 'buffer' }, (_, stdout) =>
      resolve(successes.includes(child.exitCode ?? -1) ? stdout : undefined),
    );
    // A git that ends before it has read its input says so by its status.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** Work that yields each call of git and is given its output, so that it can be done at once or in the background. */
export type GitTask<Result> = Generator<GitCall, Result, Buffer | undefined>;

export function runNow<Result>(folder: string, task: GitTask<Result>): Result {
  let step = task.next();
  while (!step.done) step = task.next(git(folder, ...step.value));
  return step.value;
}

async function runInBackground<Result>(folder: string, task: GitTask<Result>): Promise<Result> {
  let step = task.next();
  while (!step.done) step = task.next(await gitInBackground(folder, ...step.value));
  return step.value;
}

/** A task's result, worked out once for each workspace: when it is asked for, or `ahead` of that in the background. */
export function askGitOnce<Owner extends { root: string }, Result>(task: (owner: Owner) => GitTask<Result>) {
  const results = new WeakMap<Owner, Result>();
  const ask = (owner: Owner) => cached(results, owner, () => runNow(owner.root, task(owner)));
  const ahead = async (owner: Owner) => {
    if (!results.has(owner)) results.set(owner, await runInBackground(owner.root, task(owner)));
  };
  return Object.assign(ask, { ahead });
}

/** Splits the output of a git command that was given `-z`. */
export const recordsIn = (output: Buffer | undefined) => output?.toString().split('\0').slice(0, -1);

export function gitRecords(folder: string, args: readonly string[], input?: string): string[] | undefined {
  return recordsIn(git(folder, args, input));
}
