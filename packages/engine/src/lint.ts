import { groupBy, type Workspace } from '@claude-lint/core';
import { instructionPaths, rules } from '@claude-lint/rules';
import { problemsFor, type Target } from './file-problems.ts';
import { type Problem, runRule, uncheckedParts } from './problems.ts';

const MAY_HOLD_DIRECTIVE = /<!--\s*eslint/;

/** Loading ESLint's Linter takes as long as a whole lint, and it changes the result only where a file has directives. */
async function complete({ workspace, path }: Target, found: Problem[]): Promise<Problem[]> {
  if (workspace.entryAt(path) !== 'file' || !MAY_HOLD_DIRECTIVE.test(workspace.textOf(path) ?? '')) {
    return [...uncheckedParts(workspace, path), ...found];
  }
  const { lintWithDirectives } = await import('./linter/directives.ts');
  return lintWithDirectives(workspace, path);
}

/** The problems in one file. */
export function lintFile(target: Target): Promise<Problem[]> {
  return complete(
    target,
    rules.flatMap((rule) => problemsFor(target, rule)),
  );
}

/** Every problem in the workspace. */
export async function lintWorkspace(workspace: Workspace): Promise<Problem[]> {
  const found = rules.flatMap((rule) => [...runRule(workspace, rule).values()].flat());
  const byFile = groupBy(found, ({ finding }) => finding.path);
  const paths = new Set([...byFile.keys(), ...instructionPaths(workspace)]);
  return (await Promise.all([...paths].map((path) => complete({ workspace, path }, byFile.get(path) ?? [])))).flat();
}
