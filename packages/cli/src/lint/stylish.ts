import { count, groupBy } from '@claude-lint/core';
import type { Run } from '@claude-lint/eslint-plugin';
import { printable } from '../terminal.ts';

export function stylish(runs: Run[]): string {
  const files = runs.flatMap(({ workspace, problems }) =>
    [...groupBy(problems, ({ finding }) => finding.path)].map(([path, inFile]) => {
      const lines = inFile.map(
        ({ start, severity, message, ruleId }) =>
          `  ${start.line}:${start.column}  ${severity === 2 ? 'error' : 'warning'}  ${message}  ${ruleId ?? ''}`,
      );
      return [workspace.nameOf(path), ...lines].map(printable).join('\n');
    }),
  );
  const total = runs.flatMap(({ problems }) => problems).length;
  return total > 0 ? [...files, count(total, 'problem')].join('\n\n') : '';
}
