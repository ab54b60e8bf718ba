import { expect, test } from 'vitest';
import { check, fix } from '../test/support/rules.ts';
import { noSecretImports } from './no-secret-imports.ts';

const files = { 'CLAUDE.md': '# Setup\r\n\r\nThe settings are in @.env for now.\r\n', '.env': 'TOKEN=abc\n' };

test('reports an import of .env without quoting it', async () => {
  const findings = await check(noSecretImports, { files });
  expect(findings).toMatchObject([{ at: 'CLAUDE.md:3', id: 'secret', text: '@.env' }]);
  expect(findings[0]!.message).not.toContain('abc');
});

test('is silent on a sample, and on a mention in code', async () => {
  const quiet = { 'CLAUDE.md': '@sample.env and `@.env`\n', 'sample.env': 'TOKEN=\n', '.env': 'TOKEN=abc\n' };
  expect(await check(noSecretImports, { files: quiet })).toEqual([]);
});

test('removes the @ only with --unsafe', async () => {
  expect((await fix(noSecretImports, { files })).changed).toEqual({});
  expect((await fix(noSecretImports, { files }, { unsafe: true })).changed).toEqual({
    'CLAUDE.md': '# Setup\r\n\r\nThe settings are in .env for now.\r\n',
  });
});
