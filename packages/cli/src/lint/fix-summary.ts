import { aftermathOf, count, listSome, type Place, withCommas } from '@claude-lint/core';
import type { FixOutcome } from '@claude-lint/eslint-plugin';

const MOST_LISTED = 30;

function section(heading: string, items: readonly string[]): string[] {
  const more = items.length > MOST_LISTED ? [`and ${withCommas(items.length - MOST_LISTED)} more`] : [];
  return items.length > 0 ? [heading, ...[...items.slice(0, MOST_LISTED), ...more].map((item) => `  ${item}`)] : [];
}

function aftermathLines({ workspace, changes }: FixOutcome): string[] {
  const { shared, gainedTokens, nested, overridden, cut, imports, comments, toReview } = aftermathOf(
    workspace.origin,
    workspace,
    changes,
  );
  const names = (paths: string[]) => paths.map((path) => workspace.nameOf(path));
  const places = (found: Place[]) =>
    listSome([...new Set(found.map(({ path, line }) => `${workspace.nameOf(path)}:${line}`))], 5);
  const unseen = [
    imports.length > 0 && `what is imported at ${places(imports)}`,
    nested.length > 0 && `from the root, nested files: ${listSome(names(nested))}`,
    overridden.length > 0 && `what AGENTS.override.md hides: ${listSome(names(overridden))}`,
    cut.length > 0 && `text past its 32 KiB, in ${listSome(names(cut))}`,
  ].filter((line) => line !== false);
  return [
    ...(shared.length > 0
      ? [`Codex gains about ${count(gainedTokens, 'token')} in ${count(shared.length, 'AGENTS.md file')}.`]
      : []),
    ...section('Codex still cannot see:', unseen),
    ...(comments.length > 0
      ? [`Codex will now read ${count(comments.length, 'comment')} that Claude Code strips: ${places(comments)}.`]
      : []),
    ...section('These files name a CLAUDE.md whose text has moved. Review them:', names(toReview)),
  ];
}

export function fixSummary(outcome: FixOutcome, isDryRun: boolean): string[] {
  const { workspace, applied, refused, withheld, changes } = outcome;
  const describe = ({ problem, fix }: FixOutcome['applied' | 'refused'][number]) =>
    fix.title.includes('.md')
      ? fix.title
      : `${fix.title} (${workspace.nameOf(problem.finding.path)}:${problem.start.line})`;
  const done = `${count(applied.length, 'fix', 'fixes')} in ${count(changes.length, 'file')}`;
  return [
    ...(applied.length > 0
      ? section(isDryRun ? `Would make ${done}:` : `Made ${done}:`, applied.map(describe))
      : ['Nothing was fixed.']),
    ...section(
      `Refused ${count(refused.length, 'fix', 'fixes')}:`,
      refused.map((attempt) => `${describe(attempt)}: ${attempt.reason}`),
    ),
    ...(withheld > 0
      ? [`--unsafe would make ${count(withheld, 'more fix', 'more fixes')}; see them with --diff --unsafe.`]
      : []),
    ...aftermathLines(outcome),
  ];
}
