import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import type { LintResult } from '@claude-lint/eslint-plugin';
import { rules } from '@claude-lint/rules';
import { expect, test } from 'vitest';
import { cli, projectRoot } from './support/cli.ts';
import { fixAndCheck } from './support/fix-properties.ts';
import { temporaryFolder } from './support/tree.ts';

function checkoutOf(example: string): string {
  const cwd = temporaryFolder();
  fs.cpSync(`${projectRoot}examples/${example}`, cwd, { recursive: true });
  execFileSync('git', ['init', '--quiet'], { cwd });
  execFileSync('git', ['add', '--all', '--force'], { cwd });
  return cwd;
}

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
  const cwd = checkoutOf('migration');
  const page = `${projectRoot}docs/migration.md`;
  const replayed = fs.readFileSync(page, 'utf8').replace(/^```console\n\$ (.+)\n[^]*?^```$/gm, (_, line: string) => {
    const [program, ...args] = line.split(' ');
    const run =
      program === 'cat' ? { stdout: fs.readFileSync(`${cwd}/${args[0]}`, 'utf8'), stderr: '' } : cli(args, { cwd });
    return `\`\`\`console\n$ ${line}\n${run.stdout}${run.stderr}\`\`\``;
  });
  await expect(replayed).toMatchFileSnapshot(page);
});
