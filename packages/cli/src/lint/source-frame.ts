import { isPersonal, isSecret, type Workspace } from '@claude-lint/core';
import type { Problem } from '@claude-lint/engine';
import widthOf from 'fast-string-width';
import { colours, printable } from '../terminal.ts';

/** How much of a long line is kept before the range, and how much is shown in all, in terminal columns. */
const LEAD_COLUMNS = 40;
const MOST_COLUMNS = 110;
const ELLIPSIS = '…';

/** The characters that fit in `columns`. Zero-width ones count a little, so that a run of them ends too. */
function fitting(characters: string[], columns: number): string[] {
  let used = 0;
  const overflow = characters.findIndex((character) => (used += widthOf(character) || 0.25) > columns);
  return overflow === -1 ? characters : characters.slice(0, overflow);
}

function head(text: string, columns: number): string {
  const kept = fitting([...text.slice(0, columns * 8)], columns).join('');
  return kept.length < text.length ? kept + ELLIPSIS : kept;
}

function tail(text: string, columns: number): string {
  const kept = fitting([...text.slice(-columns * 8)].reverse(), columns);
  const shown = kept.reverse().join('');
  return shown.length < text.length ? ELLIPSIS + shown : shown;
}

function mayShow(workspace: Workspace, path: string): boolean {
  if (workspace.entryAt(path) !== 'file' || !workspace.isUtf8(path) || isSecret(workspace, path)) return false;
  // One person's settings often hold keys, perhaps on the very line of the finding.
  return !path.endsWith('.json') || !isPersonal(workspace, path);
}

/** The line on which a problem starts, with the range marked below it. Empty for a problem of the whole file. */
export function sourceFrame(workspace: Workspace, { finding: { path, range }, start }: Problem): string[] {
  if (!range || !mayShow(workspace, path)) return [];
  const document = workspace.documentOf(path)!;
  const line = document.lineAt(range.start);
  const from = Math.min(Math.max(range.start, line.start), line.end);
  const part = (start: number, end: number) => document.slice({ start, end }).replace(/\p{Cc}/gu, printable);

  const fits = line.end - line.start <= MOST_COLUMNS && widthOf(part(line.start, line.end)) <= MOST_COLUMNS;
  const before = tail(part(Math.max(line.start, from - MOST_COLUMNS * 8), from), fits ? MOST_COLUMNS : LEAD_COLUMNS);
  const rest = head(part(from, Math.min(line.end, from + MOST_COLUMNS * 8)), MOST_COLUMNS - widthOf(before));

  const gutter = `${start.line} | `;
  const source = printable(gutter + before + rest).slice(gutter.length);
  const marked = source.slice(before.length, before.length + Math.max(0, range.end - from));
  const marks = ' '.repeat(widthOf(source.slice(0, before.length))) + colours.red('^'.repeat(widthOf(marked) || 1));
  return [colours.dim(gutter) + source.trimEnd(), colours.dim('| '.padStart(gutter.length)) + marks];
}
