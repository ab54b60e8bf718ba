import { count } from '@claude-lint/core';
import type { Run } from '@claude-lint/engine';
import { sentence } from '../markdown.ts';
import { fixSummary, type Section } from './fix-summary.ts';
import { itemLine } from './summary-lines.ts';

const WHY =
  "These changes come from `claude-lint --fix`, so that every coding agent gets this repository's instructions.";

function findings({ workspace, problems, fixed }: Run): Section {
  const items = (fixed?.problems ?? problems).map(({ finding, start, severity, message, ruleId }) => {
    const place = `${workspace.nameOf(finding.path)}:${start.line}`;
    return { text: `${place} ${severity === 2 ? 'error' : 'warning'}: ${message}${ruleId ? ` (${ruleId})` : ''}` };
  });
  const left = fixed ? ' left' : '';
  return { heading: items.length > 0 ? `${count(items.length, 'problem')}${left}:` : `No problems${left}.`, items };
}

function render({ heading, items }: Section): string {
  if (items.length === 0) return sentence(heading);
  return `### ${sentence(heading.replace(/:$/, ''))}\n\n${items.map((item) => `- ${sentence(itemLine(item))}`).join('\n')}`;
}

/** The findings, or after a fix the description of a pull request. */
export function markdown(runs: Run[], { diff = false }: { diff?: boolean }): string {
  const sections = runs.flatMap((run) => [...(run.fixed ? fixSummary(run.fixed, diff) : []), findings(run)]);
  const hasChanges = runs.some(({ fixed }) => fixed?.changes.length);
  return [...(hasChanges ? [WHY] : []), ...sections.map(render)].join('\n\n');
}
