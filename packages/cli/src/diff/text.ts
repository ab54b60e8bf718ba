import { colours, printable, widestOf } from '../terminal.ts';
import { outlineOf, type Section } from './outline.ts';
import type { DiffReport } from './report.ts';

const { bold, dim, green, red, underline, yellow } = colours;
const PAINTS: Record<string, typeof dim> = { '+': green, '-': red, '~': yellow };

function tokenTable(tokens: Section['tokens']): string[] {
  if (tokens.length === 0) return [];
  const rows = [{ where: 'Tokens', start: 'At start', read: 'On demand' }, ...tokens];
  const [names, starts] = [widestOf(rows.map(({ where }) => where)), widestOf(rows.map(({ start }) => start))];
  const [header, ...lines] = rows.map(({ where, start, read }) =>
    printable(`  ${where.padEnd(names)}  ${start.padEnd(starts)}  ${read}`),
  );
  return [[bold(header), ...lines].join('\n')];
}

export function asText(report: DiffReport): string {
  const sections = outlineOf(report).flatMap(({ title, groups, tokens }) => [
    bold(underline(title)),
    ...groups.map(({ where, entries }) =>
      [
        bold(printable(`  ${where}`)),
        ...entries.flatMap(({ path, what, lines }) => [
          `${printable(`    ${path}`)}  ${dim(what)}`,
          ...lines.map((line) => (PAINTS[line[0]!] ?? dim)(printable(`      ${line}`))),
        ]),
      ].join('\n'),
    ),
    ...tokenTable(tokens),
  ]);
  return [...sections, report.summary].join('\n\n');
}
