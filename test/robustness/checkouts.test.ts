import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { LintResult } from '@claude-lint/engine';
import type { LaidOutTree } from '@claude-lint/probe';
import { describe, expect, test } from 'vitest';
import { bin, cli } from '../support/cli.ts';
import { commit, edit, editedTree, git } from '../support/history.ts';
import { snapshotOf, temporaryTree } from '../support/tree.ts';

const files = {
  'claude-lint.config.json': '{"rules": {"prefer-agents-md": "off"}}',
  '.gitignore': 'built/\n',
  'built/CLAUDE.md': '@gone.md\n',
  'CLAUDE.md': '@docs/a.md。\n\n@lib/b.md\n',
  'docs/a.md': 'Be brief.\n',
  'lib/b.md': 'Be kind.\n',
  'lib/CLAUDE.md': 'Test first.\n',
};
const THE_FINDING = ['CLAUDE.md gluedAfter'];

function findingsIn({ stdout }: { stdout: string }, root: string): string[] {
  return (JSON.parse(stdout) as LintResult[]).flatMap(({ filePath, messages }) =>
    messages.map(({ messageId }) => `${path.relative(root, filePath)} ${messageId}`),
  );
}

function cloneOf(tree: LaidOutTree, ...flags: string[]): string {
  git(tree, 'clone', ...flags, `file://${tree.repo}`, '../clone');
  return `${tree.base}/clone`;
}

/** Each changes a committed tree, and returns the folder to lint if that is another. */
const STATES: Record<string, (tree: LaidOutTree) => string | void> = {
  'no repository': (tree) => edit(tree, { '.git': null }),
  'a broken repository': (tree) => edit(tree, { '.git/index': 'Not an index.' }),
  'no commits': (tree) => {
    edit(tree, { '.git': null });
    git(tree, 'init');
  },
  'a shallow clone': (tree) => cloneOf(tree, '--depth=1'),
  'a sparse checkout': (tree) => void git(tree, 'sparse-checkout', 'set', 'docs'),
  'a worktree': (tree) => {
    git(tree, 'worktree', 'add', '../second');
    return `${tree.base}/second`;
  },
  'a worktree inside': (tree) => void git(tree, 'worktree', 'add', 'second'),
  'a submodule': (tree) => {
    git(tree, '-c', 'protocol.file.allow=always', 'submodule', 'add', cloneOf(tree), 'sub');
    commit(tree);
  },
  'a tracked file that is deleted': (tree) => edit(tree, { 'lib/CLAUDE.md': null }),
};

test.for(Object.keys(STATES))('with %s, lint and --fix are as ever', (state) => {
  const tree = editedTree({ files });
  const cwd = STATES[state]!(tree) ?? tree.repo;
  expect(findingsIn(cli(['-f', 'json'], { cwd }), cwd)).toEqual(THE_FINDING);
  expect(findingsIn(cli(['--fix', '-f', 'json'], { cwd }), cwd)).toEqual([]);
  expect(cli(['explain'], { cwd, home: tree.home }).stdout).toContain('docs/a.md');
});

test('without git installed, lint is as ever', () => {
  const tree = editedTree({ files });
  expect(findingsIn(cli(['-f', 'json'], tree, { env: { PATH: '' } }), tree.repo)).toEqual(THE_FINDING);
});

describe.runIf(process.platform !== 'win32')('odd files', () => {
  test('loops, FIFOs, devices and huge files stop nothing', () => {
    const tree = temporaryTree({
      files: { ...files, 'lib/b.md': '@fifo.md\n@zero.md\n@loop.md\n@huge.md\n', 'lib/huge.md': '' },
      symlinks: { 'lib/zero.md': '/dev/zero', 'lib/loop.md': 'loop.md', '.claude/rules/self': '.' },
    });
    execFileSync('mkfifo', ['lib/fifo.md', 'docs/CLAUDE.md', '.claude/settings.json'], { cwd: tree.repo });
    fs.truncateSync(tree.locate('lib/huge.md'), 3 * 2 ** 30);
    const found = findingsIn(cli(['-f', 'json'], tree), tree.repo);
    expect(found).toEqual(expect.arrayContaining([...THE_FINDING, 'lib/b.md missing']));
    expect(found.join()).toContain('lib/huge.md');
    expect(cli(['explain', 'docs/x.ts'], tree).status).toBe(0);
    expect(cli(['--fix'], tree).stderr).toContain('Made 1 fix');
  });

  test.runIf(process.platform === 'linux')('a path that is not UTF-8 is named', () => {
    const tree = temporaryTree({ files });
    const folder = Buffer.from(`${tree.repo}/café`, 'latin1');
    fs.mkdirSync(folder);
    fs.writeFileSync(Buffer.concat([folder, Buffer.from('/CLAUDE.md')]), 'Hello.\n');
    expect(findingsIn(cli(['-f', 'json'], tree), tree.repo)).toContain('caf\uFFFD/CLAUDE.md unreadable');
  });

  /** Root may read and write anything, so it runs a copy of the command as nobody. */
  function asPlainUser(tree: LaidOutTree, ...args: string[]) {
    if (process.getuid!() !== 0) return cli(args, tree);
    fs.cpSync(path.dirname(bin), `${tree.base}/dist`, { recursive: true });
    execFileSync('chown', ['-R', '65534', tree.base]);
    const options = { cwd: tree.repo, uid: 65534, gid: 65534, env: { PATH: process.env.PATH } };
    return spawnSync(process.execPath, [`${tree.base}/dist/cli.cjs`, ...args], { ...options, encoding: 'utf8' });
  }

  function withMode<Result>(tree: LaidOutTree, names: string[], mode: number, work: () => Result): Result {
    for (const name of names) fs.chmodSync(tree.locate(name), mode);
    try {
      return work();
    } finally {
      for (const name of names) fs.chmodSync(tree.locate(name), 0o755);
    }
  }

  test('a file that cannot be read is named, and the rest is linted', () => {
    const tree = editedTree({ files: { ...files, 'api/CLAUDE.md': 'Hello.\n', '.claude/rules/r.md': 'Hello.\n' } });
    const result = withMode(tree, ['api', 'lib/b.md', '.claude/rules/r.md'], 0, () => asPlainUser(tree, '-f', 'json'));
    const unreadable = ['api/CLAUDE.md unreadable', 'lib/b.md unreadable'];
    expect(findingsIn(result, tree.repo)).toEqual(['.claude/rules/r.md unreadable', ...THE_FINDING, ...unreadable]);
  });

  test.for(['.', 'lib'])('--fix changes nothing where %s is read-only', (folder) => {
    const tree = editedTree({ files: { ...files, 'lib/CLAUDE.md': '@c.md。\n', 'lib/c.md': 'Hello.\n' } });
    const before = snapshotOf(tree.repo);
    const { status, stderr } = withMode(tree, [folder], 0o555, () => asPlainUser(tree, '--fix'));
    expect([status, stderr]).toEqual([2, expect.stringContaining('(EACCES). Nothing was changed.')]);
    expect(snapshotOf(tree.repo)).toEqual(before);
  });
});
