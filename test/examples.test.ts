import type { LintResult } from '@claude-lint/engine';
import { rules } from '@claude-lint/rules';
import { expect, test } from 'vitest';
import { cli, projectRoot } from './support/cli.ts';
import { checkoutOf, expectRealOutput } from './support/examples.ts';
import { fixAndCheck } from './support/fix-properties.ts';

test('every rule fires in examples/monorepo', () => {
  const { status, stdout } = cli(['examples/monorepo', '--format', 'json'], { cwd: projectRoot });
  const fired = (JSON.parse(stdout) as LintResult[]).flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
  expect(new Set(fired)).toEqual(new Set(rules.map(({ name }) => `claude-lint/${name}`)));
  expect(status).toBe(1);
});

test.for([false, true])('examples/monorepo can be fixed (unsafe: %s)', async (unsafe) => {
  const { applied } = await fixAndCheck(checkoutOf('monorepo'), {}, unsafe);
  expect(applied.length).toBeGreaterThan(5);
});

test('the walk in docs/migration.md shows real output', async () => {
  await expectRealOutput('docs/migration.md', checkoutOf('migration'));
});
