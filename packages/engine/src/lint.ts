import { groupBy, hasMarkdownExtension, type Workspace } from '@claude-lint/core';
import { instructionPaths, rules } from '@claude-lint/rules';
import { allProblemsFor, problemsFor, type Target } from './file-problems.ts';
import { type Problem, uncheckedParts } from './problems.ts';
import { NO_TEAM_RULES, type TeamRules, teamRulesOf } from './team-rules/plugins.ts';

export type Lint = (workspace: Workspace) => Promise<Problem[]>;

const MAY_HOLD_DIRECTIVE = /<!--\s*eslint/;

/** Loading ESLint's Linter takes as long as a whole lint, and only directives and teams' rules need it. */
async function complete(workspace: Workspace, found: Map<string, Problem[]>, team: TeamRules): Promise<Problem[]> {
  const ids = [...teamRulesOf(team.plugins).keys()];
  const hasTeamRule = (path: string) => hasMarkdownExtension(path) && ids.some((id) => team.runs(id, path));
  const needsLinter = (path: string) => {
    const text = workspace.entryAt(path) === 'file' ? workspace.textOf(path) : undefined;
    return text !== undefined && (hasTeamRule(path) || MAY_HOLD_DIRECTIVE.test(text));
  };
  const forLinter = new Set([...found.keys()].filter(needsLinter));
  const linter = forLinter.size > 0 && (await import('./linter/embedded.ts')).createLinter(workspace, team);
  return [...found].flatMap(([path, problems]) =>
    linter && forLinter.has(path) ? linter(path) : [...uncheckedParts(workspace, path), ...problems],
  );
}

/** The problems in one file. */
export function lintFile(target: Target): Promise<Problem[]> {
  return complete(
    target.workspace,
    new Map([[target.path, rules.flatMap((rule) => problemsFor(target, rule))]]),
    NO_TEAM_RULES,
  );
}

/** Every problem in the workspace. */
export function lintWorkspace(workspace: Workspace, team: TeamRules): Promise<Problem[]> {
  const found = rules.flatMap((rule) => allProblemsFor(workspace, rule));
  const byFile = groupBy(found, ({ finding }) => finding.path);
  for (const path of instructionPaths(workspace)) if (!byFile.has(path)) byFile.set(path, []);
  return complete(workspace, byFile, team);
}
