// Whole runs of --fix, where several rules and the summary meet.
import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { temporaryTree } from '../support/tree.ts';

const TEXT = 'Use pnpm.\n';

function summaryOf(project: Parameters<typeof temporaryTree>[0], ...args: string[]): string {
  return cli(['--fix', ...args], temporaryTree(project)).stderr;
}

test('the stub beside a bridge to a third file is no repeated import', () => {
  const project = { files: { 'docs/guide.md': TEXT, 'api/go.mod': '' }, symlinks: { 'CLAUDE.md': 'docs/guide.md' } };
  expect(summaryOf(project)).toContain('Made 1 fix in 3 files');
});

test('Codex gains nothing from a file that an override hides', () => {
  const summary = summaryOf({ files: { 'CLAUDE.md': TEXT, 'AGENTS.override.md': 'Be terse.\n' } });
  expect(summary).toContain('what AGENTS.override.md hides: AGENTS.md');
  expect(summary).not.toContain('Codex gains');
});

test('a path that starts with a variable is listed for review', () => {
  const files = { 'CLAUDE.md': TEXT, 'check.sh': 'wc "$TOP/CLAUDE.md"\n', 'own.sh': 'wc "$HOME/CLAUDE.md"\n' };
  expect(summaryOf({ files })).toMatch(/Review them:\n {2}check\.sh\n(?! )/);
});

test('a fix that reaches beyond the paths is named', () => {
  const files = { 'api/CLAUDE.md': TEXT, 'web/CLAUDE.md': 'Copy [the API](../api/CLAUDE.md).\n' };
  expect(summaryOf({ files }, 'api')).toContain('It would also change web/CLAUDE.md.');
});

test('an ignore file above the root counts', () => {
  const files = { '.gitignore': 'AGENTS.md\n', 'app/claude-lint.config.json': '{}', 'app/CLAUDE.md': TEXT };
  expect(summaryOf({ files }, 'app')).toContain('AGENTS.md would be ignored by git');
});
