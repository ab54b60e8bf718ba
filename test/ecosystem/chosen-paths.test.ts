// What a commit hook hears when it passes the staged files.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { UserError } from '../../packages/core/src/errors.ts';
import { explain, lint } from '../../packages/engine/src/api.ts';
import { temporaryTree } from '../support/tree.ts';

const committed = {
  'CLAUDE.md': '# Guide\n\n@docs/setup.md\n',
  'docs/setup.md': 'Install the tools.\n',
  'docs/spare.md': 'See @../.env first.\n',
  '.env': 'KEY=1\n',
  'app/package.json': '{}',
  'app/main.ts': '',
  'claude-lint.config.json': '{ "rules": { "prefer-agents-md": "off" } }',
  // A finding that has nothing to do with any change below.
  'old/CLAUDE.md': 'See @../.env first.\n',
};

function repository() {
  const { repo } = temporaryTree({ files: committed });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: repo });
  git('add', '--all');
  git('commit', '--quiet', '--message', 'start');
  return {
    repo,
    git,
    write: (name: string, text: string) => {
      fs.mkdirSync(path.dirname(path.join(repo, name)), { recursive: true });
      fs.writeFileSync(path.join(repo, name), text);
    },
    reported: async (...paths: string[]) => {
      return (await lint({ cwd: repo, paths })).flatMap(({ filePath, messages }) =>
        messages.map(({ ruleId }) => `${path.relative(repo, filePath)} ${ruleId!.replace('claude-lint/', '')}`),
      );
    },
  };
}

test('a file that causes nothing reports nothing', async () => {
  const { write, reported } = repository();
  write('app/main.ts', 'changed');
  write('app/new.ts', 'added');
  write('docs/setup.md', 'Changed, but not chosen: @gone.md\n');
  expect(await reported('app/main.ts', 'app/new.ts', 'app')).toEqual([]);
  expect(await reported('old/CLAUDE.md')).toEqual(['old/CLAUDE.md no-secret-imports']);
});

test("the new name of a renamed import's target", async () => {
  const { git, reported } = repository();
  git('mv', 'docs/setup.md', 'app/first-steps.md');
  expect(await reported('app/first-steps.md')).toEqual(['CLAUDE.md no-broken-imports']);
});

test('a deleted target, by its own name or by that of another staged file', async () => {
  const { git, reported } = repository();
  git('rm', '--quiet', '-r', 'docs');
  expect(await reported('docs/setup.md')).toEqual(['CLAUDE.md no-broken-imports']);
  expect(await reported('app/main.ts')).toEqual(['CLAUDE.md no-broken-imports']);
  await expect(reported('docs/never.md')).rejects.toThrow(UserError);
});

test('an imported file that imports a faulty one, committed or not', async () => {
  const { git, write, reported } = repository();
  write('docs/setup.md', 'Install the tools.\n\n@spare.md\n');
  git('commit', '--quiet', '--all', '--message', 'import');
  expect(await reported('docs/setup.md')).toEqual(['docs/spare.md no-secret-imports']);
});

test('settings that make a folder a launch folder', async () => {
  const { write, reported } = repository();
  write('app/.claude/settings.json', '{}');
  expect(await reported('app/.claude/settings.json')).toEqual(['CLAUDE.md no-external-imports']);
});

test('the configuration bears on everything', async () => {
  const { write, reported } = repository();
  write('claude-lint.config.json', '{}');
  expect(await reported('claude-lint.config.json')).toEqual(await reported());
});

test('the API explains too, and checks the configuration that it is given', async () => {
  const { repo } = repository();
  const { loaded } = explain({ cwd: repo, files: ['old/a.ts'], user: false });
  expect(loaded.map(({ when, path }) => `${when} ${path}`)).toEqual([
    'start CLAUDE.md',
    'start docs/setup.md',
    'read old/CLAUDE.md',
    'read .env',
  ]);
  expect(JSON.stringify(loaded)).not.toContain('KEY=1');
  await expect(lint({ cwd: repo, config: { claudeVersion: 'new' } })).rejects.toThrow('config.claudeVersion must be');
});

test('the API refuses a missing folder, and a text in the place of a list', async () => {
  const { repo: cwd } = temporaryTree({ files: committed });
  await expect(lint({ cwd: `${cwd}/nowhere` })).rejects.toThrow('nowhere is not a folder.');
  await expect(lint({ cwd, paths: 'app' as never })).rejects.toThrow('paths must be a list, not "app".');
  expect(() => explain({ cwd, files: 'a.ts' as never })).toThrow(UserError);
});
