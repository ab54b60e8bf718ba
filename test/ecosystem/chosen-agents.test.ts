import fs from 'node:fs';
import { agents } from '@claude-lint/agents';
import { rules } from '@claude-lint/rules';
import { expect, test } from 'vitest';
import { lint } from '../../packages/engine/src/api.ts';
import { checkoutOf } from '../support/examples.ts';
import { eslint, ESLINT_10, eslintConfig, type FileResult, findingsIn, remark } from '../support/hosts.ts';
import { temporaryTree } from '../support/tree.ts';

const STALE = 'Read [the guide](docs/gone.md) first.\n';

function project(inUse: string[]) {
  return temporaryTree({
    files: {
      'claude-lint.config.json': JSON.stringify({ agents: inUse, rules: { 'prefer-agents-md': 'off' } }),
      'eslint.config.mjs': eslintConfig(),
      '.codex/config.toml': '',
      '.claude/settings.json': '{',
      '.claude/rules/style.md': 'See [styles](gone.md).\n\n@missing.md\n',
      'docs/other.md': '',
      'AGENTS.md': `${STALE}\n${'Keep going.\n'.repeat(3000)}`,
    },
  }).repo;
}

const summaryOf = (results: FileResult[], root: string) =>
  results.flatMap(({ filePath, messages }) =>
    messages.map(({ messageId }) => `${filePath.slice(root.length + 1)} ${messageId}`),
  );

test('with Codex alone, every front end leaves out what concerns only Claude Code', async () => {
  const repo = project(['codex']);
  const results = await lint({ cwd: repo });
  expect(summaryOf(results, repo)).toEqual(['AGENTS.md link', 'AGENTS.md codex']);
  expect(findingsIn(eslint(ESLINT_10, repo), repo)).toEqual(findingsIn(results, repo));
  expect(remark(repo, ['.claude/rules/style.md']).stderr).toContain('no issues found');
});

test('with Claude Code alone, its findings stand and those of Codex do not', async () => {
  const repo = project(['claude']);
  expect(summaryOf(await lint({ cwd: repo }), repo)).toEqual([
    '.claude/rules/style.md link',
    '.claude/rules/style.md missing',
    '.claude/settings.json unreadable',
    'AGENTS.md lines',
    'AGENTS.md link',
  ]);
});

test('where every rule fires, no message to a Codex user is about Claude Code', async () => {
  const cwd = checkoutOf('monorepo');
  fs.rmSync(`${cwd}/claude-lint.config.json`);
  const messages = (await lint({ cwd, config: { agents: ['codex'] } })).flatMap((result) => result.messages);
  expect(messages.length).toBeGreaterThan(0);
  for (const { message } of messages) expect(message).toMatch(/Codex/);
});

test.for(rules)('$name names known agents only', (rule) => {
  const named = [rule.agents, ...Object.values(rule.messageAgents ?? {})].flat();
  expect(['all', ...agents.map(({ id }) => id)]).toEqual(expect.arrayContaining(named));
  expect(named).not.toEqual([]);
});
