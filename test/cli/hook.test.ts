import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import type { LaidOutTree } from '@claude-lint/probe';
import { expect, test } from 'vitest';
import { bin, cli } from '../support/cli.ts';
import { temporaryTree } from '../support/tree.ts';

const files = {
  'CLAUDE.md': 'NEVER push to main.\n',
  'api/CLAUDE.md':
    'Use tabs.\n\nNEVER push to main.\n\n## Never\n\n- Deploy on a Friday\n\n## Checks\n\nBefore pushing, run:\n\n```\nmake\n```\n',
  '画 面/CLAUDE.md': '必ず型を書く。\r\n',
  'web/CLAUDE.md': 'You MUST use hooks.\n',
  '.claude/rules/db.md': '---\npaths: "*.sql"\n---\nNever drop a table.\n',
};

const call = (tree: LaidOutTree, name: string) =>
  JSON.stringify({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', name: 'Read', input: { file_path: tree.locate(name) } }] },
  });

function hook(tree: LaidOutTree, lines: string[], event: object = {}, env = {}) {
  const transcript = `${tree.base}/transcript.jsonl`;
  fs.writeFileSync(transcript, lines.join('\n'));
  const input = JSON.stringify({ source: 'compact', cwd: tree.cwd, transcript_path: transcript, ...event });
  const { status, stdout } = cli(['hook'], { cwd: tree.base, home: tree.home }, { input, env });
  expect(status).toBe(0);
  return stdout;
}

test('prints the critical rules of the files that were loaded, the most recent first', () => {
  const tree = temporaryTree({ files });
  const quoted = JSON.stringify({ type: 'user', content: call(tree, 'web/a.ts') });
  const lines = [
    call(tree, 'api/a.ts'),
    '{"broken',
    quoted,
    call(tree, 'api/a.sql'),
    call(tree, '画 面/a.ts'),
    call(tree, '/elsewhere/a.ts'),
  ];
  expect(hook(tree, lines).split('\n').slice(1)).toEqual([
    '',
    'From 画 面/CLAUDE.md:',
    '- 必ず型を書く。',
    '',
    'From api/CLAUDE.md:',
    '- Never: Deploy on a Friday',
    '- Before pushing, run: ``` make ```',
    '',
    'From .claude/rules/db.md:',
    '- Never drop a table.',
    '',
  ]);
});

test('finds a scoped rule whose trigger shares a folder with a later file, and a file that `cat` loaded', () => {
  const tree = temporaryTree({ files });
  const attachment = JSON.stringify({ attachment: { type: 'nested_memory', path: tree.locate('web/CLAUDE.md') } });
  expect(hook(tree, [attachment, call(tree, 'a.sql'), call(tree, 'a.ts')])).toMatch(/drop a table[^]*use hooks/);
});

test('finds a path wherever it lies in a long transcript', () => {
  const tree = temporaryTree({ files });
  const line = call(tree, 'web/a.ts');
  const padding = 'x'.repeat(2 ** 20 - line.indexOf('"file_path"') - 6);
  expect(hook(tree, [padding, line])).toContain('use hooks');
});

test('goes by the launch folder, not by where the agent has moved', () => {
  const tree = temporaryTree({ files, cwd: 'web' });
  const lines = [call(tree, 'web/a.ts')];
  expect(hook(tree, lines, {}, { CLAUDE_PROJECT_DIR: tree.repo })).toContain('use hooks');
  expect(hook(tree, lines, {}, { CLAUDE_PROJECT_DIR: tree.cwd })).toBe('');
});

test('stays within 10,000 characters, keeps the weightiest rules and names what is left', () => {
  const many = Array.from({ length: 900 }, (_, index) => `- You MUST follow convention ${index} 😀.\n`).join('');
  const tree = temporaryTree({ files: { ...files, 'web/CLAUDE.md': many } });
  const output = hook(tree, [call(tree, 'a.sql'), call(tree, 'web/a.ts')]);
  expect(output.length).toBeGreaterThan(9000);
  expect(output.length).toBeLessThanOrEqual(10_000);
  expect(output).toMatch(/Never drop a table\.\n\nMore rules did not fit\..*web\/CLAUDE\.md\n$/);
});

test('never prints a secret file', () => {
  const tree = temporaryTree({ files: { 'api/CLAUDE.md': '@.env\n', 'api/.env': 'NEVER share KEY=abc\n' } });
  expect(hook(tree, [call(tree, 'api/a.ts')])).toBe('');
});

test('prints nothing and exits with 0 on other events and on bad input', () => {
  const tree = temporaryTree({ files });
  const lines = [call(tree, 'api/a.ts')];
  execFileSync('mkfifo', [`${tree.base}/fifo`]);
  const transcripts = [7, '\0', '/missing', tree.base, `${tree.base}/fifo`].map((path) => ({ transcript_path: path }));
  for (const event of [{ source: 'startup' }, { cwd: '/missing' }, ...transcripts])
    expect(hook(tree, lines, event)).toBe('');
  for (const input of ['', '[', 'null'])
    expect(cli(['hook', '--odd'], tree, { input })).toMatchObject({ status: 0, stdout: '' });
  fs.writeFileSync(tree.locate('claude-lint.config.json'), '{');
  expect(hook(tree, lines)).toBe('');
});

test('does not wait for a stdin that stays open', async () => {
  const child = spawn(process.execPath, [bin, 'hook']);
  expect(await once(child, 'exit')).toEqual([0, null]);
});
