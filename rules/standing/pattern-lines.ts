// Lists of path patterns in which the last match decides, with the line to name in a refusal.
import fs from 'node:fs';
import {
  foldersDownTo,
  globMatcher,
  isWithin,
  longestWordIn,
  memoize,
  memoizeByKey,
  relative,
  toNative,
  type Workspace,
} from '@claude-lint/core';

export interface Line {
  file: string;
  /** From 1. */
  number: number;
  text: string;
}

export interface Pattern {
  line: Line;
  written: string;
  /** What it is relative to. */
  folder: string;
  isNegated: boolean;
  matches: (path: string, isFolder: boolean) => boolean;
  /** Whether it matches a file, or a folder that holds the file. */
  covers: (path: string) => boolean;
}

/** Also reads above the root, where git's own files and those of the repository around it lie. */
export function textAt(workspace: Workspace, file: string): string | undefined {
  if (isWithin(workspace.root, file)) return workspace.textOf(file);
  const native = toNative(file);
  return fs.existsSync(native) && fs.statSync(native).isFile() ? fs.readFileSync(native, 'utf8') : undefined;
}

/** Each line of a text that is neither blank nor a `#` comment, trimmed. */
export function linesIn(file: string, text = ''): Line[] {
  return text
    .split(/\r?\n/)
    .map((line, index) => ({ file, number: index + 1, text: line.trim() }))
    .filter((line) => line.text !== '' && !line.text.startsWith('#'));
}

export const linesOf = memoizeByKey((workspace: Workspace, file: string) => linesIn(file, textAt(workspace, file)));

/** For a value of a parsed file: the first line that holds the needles' last, after lines that hold the others. */
export function lineHolding(workspace: Workspace, file: string, ...needles: string[]): Line {
  const lines = linesOf(workspace, file);
  const after = (found: Line, needle: string) =>
    lines.find(({ number, text }) => number >= found.number && text.includes(needle)) ?? found;
  return needles.reduce(after, { file, number: 1, text: '' });
}

/** As in `.npmignore:3`. */
export function placeOf(workspace: Workspace, { file, number }: Line): string {
  const isNear = isWithin(workspace.parts.gitRoot ?? workspace.root, file);
  return `${isNear ? workspace.nameOf(file) : toNative(file)}:${number}`;
}

/** Matches a path itself, not what lies in it. As in git, a pattern without a slash matches at any depth. */
function pathMatcher(pattern: string): (name: string) => boolean {
  if (pattern.startsWith('./')) return () => false;
  const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
  return globMatcher([glob.replace(/\/\*\*$/, '/**/*').replace(/^!/, '\\!')]);
}

/** A pattern in the syntax of `.gitignore`. */
export function patternOf(line: Line, folder: string, written = line.text, ignoresCase = false): Pattern {
  const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  const glob = fold(written).replace(/^!|\/$/g, '');
  // Lists are long, and most of a list is about other files: a pattern is compiled only once its plain word turns up.
  const word = longestWordIn(glob.replace(/[{(].*/, ''));
  const mayCover = (path: string) => fold(path).includes(word, folder.length);
  let matchesName: ((name: string) => boolean) | undefined;
  const matches = (path: string, isFolder: boolean) =>
    mayCover(path) &&
    (isFolder || !written.endsWith('/')) &&
    path.startsWith(`${folder}/`) &&
    (matchesName ??= pathMatcher(glob))(fold(relative(folder, path)));
  const covers = (path: string) =>
    mayCover(path) && foldersDownTo(path, folder).some((part) => matches(part, part !== path));
  return { line, written, folder, isNegated: written.startsWith('!'), matches, covers };
}

const patternsByFolder = memoizeByKey((lines: Line[], folder: string) => lines.map((line) => patternOf(line, folder)));

/** The patterns of a file in the syntax of `.gitignore`. */
export function patternsOf(workspace: Workspace, file: string, folder: string): Pattern[] {
  return patternsByFolder(linesOf(workspace, file), folder);
}

/** As git decides: the last match of each folder on the way down, then of the file. What is left out is not entered. */
export function decidingAsGit<Item extends Pattern>(patterns: readonly Item[], path: string): Item | undefined {
  const covering = patterns.filter(({ covers }) => covers(path));
  const verdicts = foldersDownTo(path).map((part) => covering.findLast(({ matches }) => matches(part, part !== path)));
  return verdicts.find((pattern) => pattern?.isNegated === false) ?? verdicts.at(-1);
}

export function lastCovering<Item extends Pattern>(patterns: readonly Item[], path: string): Item | undefined {
  return patterns.findLast(({ covers }) => covers(path));
}

/** A line's first word, which may be quoted or have escaped spaces, and the other words. */
export const wordsOf = memoize(({ text }: Line): [string, ...string[]] => {
  const [first, quoted] = /^"([^"]*)"|^(?:\\ |\S)+/.exec(text)!;
  return [quoted ?? first, ...(text.slice(first.length).match(/\S+/g) ?? [])];
});

const WORD = /(?:[\w.*?/@-]|\{[\w.,*-]{1,200}\}|\([\w.-]{1,100}\|[\w.|-]{1,100}\))+/g;

/** For configuration that is code and cannot be run: each word of a line, read as a glob or a simple regular expression. */
export function possiblePatternsIn({ text }: Line): string[] {
  if (/^(?:\/\/|\/?\*[\s*])/.test(text)) return [];
  return text.replace(/\\[Az]|\\|\?:|\s(?:#|\/\/).*/g, '').match(WORD) ?? [];
}
