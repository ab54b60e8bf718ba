import type { Workspace } from '@claude-lint/core';
import type { Problem, Run } from '@claude-lint/engine';
import { printable } from '../terminal.ts';
import { repositoryPath } from './repository-path.ts';

const escapeData = (text: string) => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string) => printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));

function annotation(workspace: Workspace, { ruleId, severity, message, start, end, finding }: Problem): string {
  const file = repositoryPath(workspace, finding.path);
  // GitHub takes columns only within one line, and counts the last one in.
  const columns = start.line === end.line && { col: start.column, endColumn: Math.max(start.column, end.column - 1) };
  const place = file !== undefined && { file, line: start.line, endLine: end.line, ...columns };
  const properties = Object.entries({ ...place, title: ruleId ?? 'claude-lint' })
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`)
    .join();
  // The job's log shows only the text, so the text names the place too.
  const text = `${file ?? workspace.nameOf(finding.path)}:${start.line}: ${message}`;
  return `::${severity === 2 ? 'error' : 'warning'} ${properties}::${escapeData(text)}`;
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function github(runs: Run[]): string {
  return runs.flatMap(({ workspace, problems }) => problems.map((one) => annotation(workspace, one))).join('\n');
}
