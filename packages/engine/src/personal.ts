// Takes personal text out of a run's outcome, so that no format has to.
import { type Fix, isPersonal, type Workspace } from '@claude-lint/core';
import { rules } from '@claude-lint/rules';
import type { Attempt } from './fix.ts';
import type { Problem } from './problems.ts';
import type { Run } from './run.ts';
import { idOf } from './settings.ts';

/** The placeholders that hold only amounts, names of files, or a rule's own words. Any other may quote the user. */
const NEVER_QUOTES = new Set(
  [
    'budget cap count files limit line lines links others rules size tokens',
    'base cause copy entry first folder folders launch original other parts place settings target to where',
    'are command condition effect encoding event harm import kind layout part quoting why',
  ].flatMap((names) => names.split(' ')),
);
/** These hold a whole sentence, which the message can do without. */
const OPTIONAL = new Set(['advice', 'hint']);

function unquotedMessage({ ruleId, message, finding: { messageId, data = {} } }: Problem): string {
  if (messageId === 'directive') return 'This ESLint comment is faulty, or has no effect.';
  const rule = rules.find((candidate) => idOf(candidate) === ruleId);
  // Nothing says which words of a team's message are the file's.
  if (ruleId && !rule) return 'This rule has a finding here.';
  const template = rule?.errors?.[messageId] ?? rule?.warnings?.[messageId];
  if (template === undefined) return message.replace(/^`.*`/, '`…`');
  const fill = (name: string) => (NEVER_QUOTES.has(name) ? String(data[name]) : OPTIONAL.has(name) ? '' : '…');
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => fill(name)).trimEnd();
}

const untitled = (fix: Fix): Fix => ({ ...fix, title: 'Mend the personal file' });

function unquoted(workspace: Workspace, problem: Problem): Problem {
  const { path, causes = [], fixes } = problem.finding;
  const isInPersonal = isPersonal(workspace, path);
  if (!isInPersonal && !causes.some((cause) => isPersonal(workspace, cause))) return problem;
  // Without a range, no source line is shown. The place stays in `start` and `end`.
  const finding = isInPersonal
    ? { ...problem.finding, range: undefined, fixes: fixes?.map(untitled) }
    : problem.finding;
  return { ...problem, finding, message: unquotedMessage(problem) };
}

/** The run with every finding in its place, but with no quotation from a personal file. */
export function withoutPersonalText({ workspace, problems, fixed }: Run): Run {
  // A fix may have moved the file, or made the file that is now at fault.
  const holderOf = ({ finding }: Problem) => (workspace.origin.entryAt(finding.path) ? workspace.origin : workspace);
  const unquote = (problem: Problem) => unquoted(holderOf(problem), problem);
  const isHidden = ({ problem }: Attempt) => isPersonal(holderOf(problem), problem.finding.path);
  return {
    workspace,
    problems: problems.map(unquote),
    fixed: fixed && {
      ...fixed,
      problems: fixed.problems.map(unquote),
      applied: fixed.applied.map((one) => (isHidden(one) ? { ...one, fix: untitled(one.fix) } : one)),
      refused: fixed.refused.map((one) =>
        isHidden(one) ? { ...one, fix: untitled(one.fix), reason: 'Run with --user to see why.' } : one,
      ),
    },
  };
}
