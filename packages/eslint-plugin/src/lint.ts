import { groupBy, memoryFiles, type Workspace } from '@claude-lint/core';
import { rules } from '@claude-lint/rules';
import { placeOf, type Problem, runRule } from './problems.ts';

const MAY_HOLD_DIRECTIVE = /<!--\s*eslint/;

function unparsedSections(workspace: Workspace): Problem[] {
  return memoryFiles(workspace).flatMap(({ path, document: { excess } }) => {
    if (!excess) return [];
    const finding = { path, messageId: 'limit', range: { start: excess.offset, end: excess.offset } };
    const message = `This block ${excess.reason}, so it was not checked and its imports were not followed. Split it up.`;
    return { ruleId: null, severity: 2, message, ...placeOf(workspace, finding), finding };
  });
}

/** Every problem in the workspace. */
export async function lintWorkspace(workspace: Workspace): Promise<Problem[]> {
  const found = rules.flatMap((rule) => [...runRule(workspace, rule).values()].flat());
  const byFile = groupBy(found, ({ finding }) => finding.path);
  // Loading ESLint's Linter takes as long as a whole lint, and it changes the result only where a file has directives.
  for (const path of new Set([...byFile.keys(), ...memoryFiles(workspace).map((file) => file.path)])) {
    if (workspace.entryAt(path) !== 'file' || !MAY_HOLD_DIRECTIVE.test(workspace.textOf(path) ?? '')) continue;
    const { lintWithDirectives } = await import('./directives.ts');
    byFile.set(path, lintWithDirectives(workspace, path));
  }
  return [...unparsedSections(workspace), ...[...byFile.values()].flat()];
}
