import type { FixOutcome } from '@claude-lint/eslint-plugin';

export function fixSummary({ workspace, applied, refused }: FixOutcome, isDryRun: boolean): string[] {
  return [
    ...applied.map(
      ({ problem, fix }) =>
        `${isDryRun ? 'Would fix' : 'Fixed'} ${workspace.nameOf(problem.finding.path)}: ${fix.title}`,
    ),
    ...refused.map(
      ({ problem, fix, reason }) => `Refused ${workspace.nameOf(problem.finding.path)}: ${fix.title}. ${reason}`,
    ),
  ];
}
