// The wording and order that the text and Markdown forms share.
import { agents, claudeCode } from '@claude-lint/agents';
import { agentWithId, count, groupBy, listSome, withCommas } from '@claude-lint/core';
import type { Change, DiffReport, PackageTokens } from './report.ts';

export interface Entry {
  path: string;
  what: string;
  /** Each starts with `+`, `-`, `~` or, for a note, `…`. */
  lines: string[];
}

export interface Section {
  title: string;
  groups: { where: string; entries: Entry[] }[];
  tokens: { where: string; start: string; read: string }[];
}

const MOMENTS = { start: 'at start', read: 'on demand' };
const MARKS = { gained: '+', lost: '-', moved: '~' };
const MOST_LINES = 12;

function entryOf({ kind, path, when, lines, lineCount, tokens, repeat }: Change): Entry {
  const size = `${count(lineCount, repeat ? 'repeated line' : 'line')}, ~${count(tokens, 'token')}`;
  const moment =
    kind === 'moved'
      ? `from ${when === 'start' ? 'on demand' : 'start'} to ${when === 'start' ? 'start' : 'on demand'}`
      : MOMENTS[when];
  const shown = lines.length > MOST_LINES ? lines.slice(0, MOST_LINES - 2) : lines;
  const rest = shown.length < lines.length ? [`… and ${count(lines.length - shown.length, 'more line')}`] : [];
  return {
    path,
    what: `${kind} ${moment} (${size})`,
    lines: [...shown.map((line) => `${MARKS[kind]} ${line}`), ...rest],
  };
}

function shift({ before, after }: PackageTokens['tokens']['start']): string {
  const signed = `${after > before ? '+' : '-'}${withCommas(Math.abs(after - before))}`;
  return after === before ? withCommas(after) : `${withCommas(before)} → ${withCommas(after)} (${signed})`;
}

export function outlineOf({ changes, packages, packageCount, rescoped }: DiffReport): Section[] {
  const whereOf = (names: string[]) =>
    names.length === packageCount && packageCount > 1
      ? 'Everywhere'
      : listSome(names.map((name) => (name === '.' ? 'Root' : name)));
  const titleOf = ({ agent, startedIn }: Pick<Change, 'agent' | 'startedIn'>) =>
    `${agentWithId({ agents }, agent).name}, started in the ${startedIn}`;
  const rowsByTitle = groupBy(packages, titleOf);

  const sections = [...groupBy(changes, titleOf)].map(([title, inSection]): Section => {
    const groups = [...groupBy(inSection, (change) => change.packages.join('\0')).values()];
    const rows = groupBy(rowsByTitle.get(title)!, ({ tokens }) => JSON.stringify(tokens));
    return {
      title,
      groups: groups.map((alike) => ({ where: whereOf(alike[0]!.packages), entries: alike.map(entryOf) })),
      tokens: [...rows.values()].map((alike) => ({
        where: whereOf(alike.map(({ path }) => path)),
        start: shift(alike[0]!.tokens.start),
        read: shift(alike[0]!.tokens.read),
      })),
    };
  });
  const entries = rescoped.map(({ path, before, after }) => ({
    path,
    what: 'loads for other files',
    lines: [`- paths: ${before.join(', ')}`, `+ paths: ${after.join(', ')}`],
  }));
  const scopes = { title: claudeCode.name, groups: [{ where: 'Scoped rules', entries }], tokens: [] };
  return entries.length > 0 ? [scopes, ...sections] : sections;
}
