// One person's text, marked PRIVATE here, stays out of output unless --user asks, and out of shared output always.
import fs from 'node:fs';
import { patchOf } from '@claude-lint/core';
import { run } from '@claude-lint/engine';
import { expect, test } from 'vitest';
import { fixSummary } from '../../packages/cli/src/lint/fix-summary.ts';
import { github } from '../../packages/cli/src/lint/github.ts';
import { markdown } from '../../packages/cli/src/lint/markdown.ts';
import { sarif } from '../../packages/cli/src/lint/sarif.ts';
import { forOthers } from '../../packages/cli/src/lint/sharing.ts';
import { stylish } from '../../packages/cli/src/lint/stylish.ts';
import { cli } from '../support/cli.ts';
import { editedTree } from '../support/history.ts';

const FAULTY = '<!-- IMPORTANT: Always use token PRIVATE1 for staging. -->\n\nUse PRIVATE2, see @PRIVATE3/x.md\n';
const hook = (event: string, command: string) =>
  JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } });

const PERSONAL: Record<string, Record<string, string>> = {
  'a local file': { 'CLAUDE.local.md': FAULTY },
  'what a local file imports': { 'CLAUDE.local.md': '@mine.md\n', 'mine.md': FAULTY },
  'what an ignored file imports': { 'CLAUDE.md': '@notes/a.md\n', 'notes/a.md': '@../mine.md\n', 'mine.md': FAULTY },
  'a local file in the wrong place': { '.claude/CLAUDE.local.md': 'Use PRIVATE.\n' },
  'a local file with the wrong name': { 'claude.local.md': 'Use PRIVATE.\n' },
  'local settings': { '.claude/settings.local.json': '{"claudeMdExcludes": ["PRIVATE/CLAUDE.md"]}' },
  'an ignored script that a shared hook runs': {
    '.claude/settings.json': hook('PreToolUse', 'sh notes/hook.sh'),
    'notes/hook.sh': 'echo "Always run the PRIVATE tests first."\n',
  },
  'an ignored script that prints too much': {
    '.claude/settings.json': hook('SessionStart', 'sh notes/hook.sh'),
    'notes/hook.sh': `echo "${'Run the PRIVATE tests. '.repeat(600)}"\n`,
  },
};

const treeWith = (personal: Record<string, string>) =>
  editedTree({ files: { 'CLAUDE.md': 'Use pnpm.\n', '.gitignore': 'notes/\n' } }, personal);

test.for(Object.keys(PERSONAL))('%s is reported, and not quoted', async (name) => {
  const { cwd, home } = treeWith(PERSONAL[name]!);
  const options = { cwd, skip: ['prefer-agents-md'], fix: 'dry-run', unsafe: true } as const;
  const [plain, own] = [await run(options), await run({ ...options, user: home })];
  expect(plain[0]!.problems.length).toBeGreaterThan(0);
  expect(plain[0]!.problems.map(({ start }) => start)).toEqual(own[0]!.problems.map(({ start }) => start));

  const shared = own.map(forOthers);
  const outputs = [
    stylish([{ ...plain[0]!, fixed: undefined }]),
    fixSummary(plain[0]!.fixed!, true),
    [sarif(shared), github(shared), markdown(shared, {}), patchOf(shared[0]!.fixed!.changes, cwd)],
  ];
  expect(JSON.stringify(outputs)).not.toMatch(/PRIVATE|undefined/);
});

test('--user lets the terminal quote personal and home files, and no shared format', () => {
  const tree = treeWith({ 'CLAUDE.local.md': FAULTY });
  fs.mkdirSync(`${tree.home}/.claude`, { recursive: true });
  fs.writeFileSync(`${tree.home}/.claude/CLAUDE.md`, FAULTY.replaceAll('PRIVATE', 'HOME'));
  expect(cli(['--user'], tree).stdout).toMatch(/^(?=[^]*PRIVATE1)(?=[^]*HOME1)/);
  const { stdout, stderr } = cli(['--user', '-f', 'sarif'], tree);
  expect(stdout).not.toMatch(/PRIVATE|HOME|CLAUDE\.local|file:/);
  expect(stderr).toMatch(/^Left out as personal: \d findings/);
});

test('--fix mends a personal file, and --diff says that it leaves that out', async () => {
  const tree = treeWith({ 'CLAUDE.local.md': FAULTY });
  const { stdout, stderr } = cli(['--diff', '--unsafe'], tree);
  expect(stdout).toContain('+++ b/AGENTS.md');
  expect(stdout + stderr).not.toContain('PRIVATE');
  expect(stderr).toContain('Left out as personal: what --fix does to CLAUDE.local.md.');
  await run({ cwd: tree.cwd, fix: true, unsafe: true });
  expect(fs.readFileSync(tree.locate('CLAUDE.local.md'), 'utf8')).not.toContain('<!--');
});

test('a shared file is still quoted when a personal one imports it too', async () => {
  const { cwd } = treeWith({ 'CLAUDE.local.md': '@a.md\n', 'web/CLAUDE.md': '@../a.md\n', 'a.md': FAULTY });
  expect(github((await run({ cwd })).map(forOthers))).toContain('PRIVATE1');
});

test('diff shows nothing of what a personal file imports', () => {
  const { stdout } = cli(['diff', '-f', 'markdown'], treeWith(PERSONAL['what a local file imports']!));
  expect(stdout).toContain('The text of this personal file is not shown.');
  expect(stdout).not.toContain('PRIVATE');
});

test('the page holds personal text only with --user', () => {
  const tree = treeWith({
    'CLAUDE.local.md': `${FAULTY}\n@mine.md\n`,
    'mine.md': 'Use PRIVATE4.\n',
    '.gitignore': '.claude/\n',
    '.claude/skills/mine/SKILL.md': '---\ndescription: PRIVATE5\n---\nGo.\n',
  });
  fs.mkdirSync(`${tree.home}/.claude`, { recursive: true });
  fs.writeFileSync(`${tree.home}/.claude/CLAUDE.md`, 'Use PRIVATE6.\n');
  const marks = (...args: string[]) =>
    new Set(cli(['explain', '-f', 'html', ...args], tree).stdout.match(/PRIVATE\d/g));
  expect(marks().size).toBe(0);
  expect(marks('--add-dir', '..').size).toBe(0);
  expect(marks('--user').size).toBe(6);
});
