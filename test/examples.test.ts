import type { LintResult } from '@claude-lint/engine';
import { expect, test } from 'vitest';
import { cli, projectRoot } from './support/cli.ts';
import { checkoutOf, expectRealOutput } from './support/examples.ts';
import { fixAndCheck } from './support/fix-properties.ts';

const SHOWN_RULES = [
  'max-start-context',
  'no-broken-imports',
  'no-compaction-loss',
  'no-duplicate-imports',
  'no-external-imports',
  'no-hidden-instructions',
  'no-import-gap',
  'no-secret-imports',
  'no-stale-references',
  'no-truncation',
  'no-unheard-hook-output',
  'no-unloaded-files',
  'portable-agents-md',
  'prefer-agents-md',
  'valid-agent',
  'valid-rule-paths',
  'valid-skill',
];

test('examples/monorepo shows these rules', () => {
  const { status, stdout } = cli(['examples/monorepo', '--format', 'json'], { cwd: projectRoot });
  const fired = (JSON.parse(stdout) as LintResult[]).flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
  expect(new Set(fired)).toEqual(new Set(SHOWN_RULES.map((name) => `claude-lint/${name}`)));
  expect(status).toBe(1);
});

test.for([false, true])('examples/monorepo can be fixed (unsafe: %s)', async (unsafe) => {
  const { applied } = await fixAndCheck(checkoutOf('monorepo'), {}, unsafe);
  expect(applied.length).toBeGreaterThan(5);
});

test('the walk in docs/migration.md shows real output', async () => {
  await expectRealOutput('docs/migration.md', checkoutOf('migration'));
});
