import { expect, test } from 'vitest';
import { check, fix } from '../../test/support/rules.ts';
import { noSecretImports } from './rule.ts';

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

test.for([
  ['@.env', 'secret'],
  ['@config/credentials.json', 'secret'],
  ['@~/.ssh/id_ed25519', 'secret'],
  ['@deploy.env', 'secret'],
  ['@.env.local', 'invited'],
  ['@certs/server.key', 'invited'],
  ['See @.env.', 'invited'],
])('reports %s where the file is absent, as it is in CI', async ([text, id]) => {
  const project = { files: { 'CLAUDE.md': text!, '.gitignore': '*.env\n' } };
  expect(await check(noSecretImports, project)).toMatchObject([{ id, severity: 'warning' }]);
});

test('is silent on packages, handles and properties', async () => {
  const text = 'Ask @secrets about @acme/secrets, @aws-sdk/credentials, @process.env, @cache.key and @.env.example\n';
  expect(await check(noSecretImports, { files: { 'CLAUDE.md': text, '.gitignore': '*.env\n' } })).toEqual([]);
});

test('sees through a link', async () => {
  const project = { files: { ...files, 'CLAUDE.md': '@settings.txt\n' }, symlinks: { 'settings.txt': '.env' } };
  expect(await check(noSecretImports, project)).toMatchObject([{ id: 'secret', text: '@settings.txt' }]);
});

test('keeps a command in a list item working', async () => {
  const project = { files: { ...files, 'CLAUDE.md': '- Run `curl -d @.env url`\n- Run `curl -d @.env`\n' } };
  expect(await check(noSecretImports, project)).toMatchObject([{ at: 'CLAUDE.md:1', id: 'inCode', text: '@.env' }]);
  expect((await fix(noSecretImports, project, { unsafe: true })).changed).toEqual({
    'CLAUDE.md': '- Run `curl -d "@.env" url`\n- Run `curl -d @.env`\n',
  });
});
