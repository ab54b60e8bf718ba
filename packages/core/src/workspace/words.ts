// Which words the source holds, today or in earlier commits. Documents do not count: they go stale as well.
import { isUtf8 } from 'node:buffer';
import { groupBy } from '../memo.ts';
import { BASELINE_NAME } from './config.ts';
import { type GitTask, recordsIn, runNow } from './git.ts';
import type { Workspace } from './workspace.ts';

const DOCUMENTS = [
  ...['md', 'mdc', 'mdx', 'rst', 'adoc', 'svg', 'map', 'po'].map((extension) => `*.${extension}`),
  BASELINE_NAME,
].map((name) => `:(exclude)${name}`);
/** Tests, data and generated files are much of a repository, and hold few names that the rest lacks. */
const UNLIKELY = '*[Tt]est* *spec* *gen* *.json *.lock *.yaml *.html *.txt *.min.* *public/* *static/* *vendor/*'.split(
  ' ',
);
/** PCRE refuses a pattern that is much longer. */
const LONGEST_PATTERN = 24_000;
/** Well within a command line on Windows. */
const MOST_BYTES_OF_NAMES = 4000;

/** A pattern for any of the words, in which common beginnings are shared, so that its speed hardly depends on their number. */
export function anyOf(words: readonly string[]): string {
  if (words.length === 1) return words[0]!;
  const branches = [...groupBy(words, (word) => word.slice(0, 1))].map(
    ([first, group]) => first && first + anyOf(group.map((word) => word.slice(1))),
  );
  return branches.length === 1 ? branches[0]! : `(?:${branches.sort().reverse().join('|')})`;
}

/** As few patterns as PCRE allows. Each passes over any other word whole, so a match is only tried at the start of one. */
function patternsFor(words: readonly string[]): string[] {
  const pattern = String.raw`${anyOf(words)}\b|\w++(*SKIP)(*FAIL)`;
  if (pattern.length <= LONGEST_PATTERN || words.length === 1) return [pattern];
  const half = words.length >> 1;
  return [...patternsFor(words.slice(0, half)), ...patternsFor(words.slice(half))];
}

/** What `git grep` prints for any of the words. Undefined if it cannot search. */
function* grep(
  options: readonly string[],
  files: readonly string[],
  words: readonly string[],
): GitTask<string[] | undefined> {
  const args = ['grep', '-hIP', '--no-color', '--no-line-number', '--no-column', '-f', '-', ...options];
  const outputs: string[][] = [];
  // Several patterns in one call are many times slower. Git's status is 1 where it finds nothing.
  for (const pattern of files.length > 0 && words.length > 0 ? patternsFor(words.toSorted()) : []) {
    const output = yield [[...args, '--', ...files, ...DOCUMENTS], pattern, [0, 1]];
    if (!output) return undefined;
    outputs.push(output.toString().split('\n'));
  }
  return outputs.flat();
}

function* wordsNotIn(where: readonly string[], files: readonly string[], words: readonly string[]): GitTask<string[]> {
  const found = new Set((yield* grep(['--only-matching', ...where], files, words)) ?? words);
  return words.filter((word) => !found.has(word));
}

/** A search for few words is several times faster, so the likely files go first and the others get what is left. */
function* wordsNotInTree(where: readonly string[], words: readonly string[]): GitTask<string[]> {
  const likely = ['.', ...UNLIKELY.map((pattern) => `:(exclude)${pattern}`)];
  return yield* wordsNotIn(where, UNLIKELY, yield* wordsNotIn(where, likely, words));
}

/** The lines of tracked source files that hold any of the words. */
export function linesHolding({ root, parts }: Workspace, words: readonly string[]): string[] {
  return runNow(root, grep(parts.commit ? [parts.commit] : [], ['.'], words)) ?? [];
}

/** The words, of letters, digits and `_`, that no source file holds. None if git cannot tell. */
export function* wordsNotInSource({ parts }: Workspace, words: readonly string[]): GitTask<string[]> {
  const { gitRoot, commit } = parts;
  if (!gitRoot) return [];
  if (commit) return yield* wordsNotInTree([commit], words);
  const lost = yield* wordsNotInTree([], words);
  // A search that takes in untracked files passes over those tracked ones that an ignore file matches.
  const untracked =
    lost.length > 0 ? yield [['ls-files', '-z', '--others', '--exclude-standard', '--', '.', ...DOCUMENTS]] : undefined;
  if (!untracked?.length) return lost;
  const fitsCommand = untracked.length < MOST_BYTES_OF_NAMES && isUtf8(untracked);
  const files = fitsCommand ? recordsIn(untracked)!.map((name) => `:(literal)${name}`) : ['.'];
  return yield* wordsNotIn(['--untracked'], files, lost);
}
