// Lists of path patterns in which the last match decides, with the line to name in a refusal.
import { memoizeByKey } from '../../memo.ts';
import { globMatcher } from '../../workspace/globs.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Line {
  file: string;
  /** From 1. */
  number: number;
  text: string;
}

/** Each line of a file that is neither blank nor a `#` comment, trimmed. */
export function linesIn(file: string, text = ''): Line[] {
  return text
    .split(/\r?\n/)
    .map((line, index) => ({ file, number: index + 1, text: line.trim() }))
    .filter((line) => line.text !== '' && !line.text.startsWith('#'));
}

export const linesOf = memoizeByKey((workspace: Workspace, file: string) => linesIn(file, workspace.textOf(file)));

/** As in `.npmignore:3`. */
export function placeOf(workspace: Workspace, { file, number }: Line): string {
  return `${workspace.nameOf(file)}:${number}`;
}

/** Matches a path itself, not what lies in it. As in git, a pattern without a slash matches at any depth. */
export function pathMatcher(pattern: string): (name: string) => boolean {
  return globMatcher([pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`]);
}
