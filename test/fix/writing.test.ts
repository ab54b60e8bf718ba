import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Journal, JOURNAL_NAME, locate } from '@claude-lint/core';
import { expect, test } from 'vitest';
import { bin, cli } from '../support/cli.ts';
import { git } from '../support/history.ts';
import { snapshotOf, temporaryTree } from '../support/tree.ts';

const files = {
  'CLAUDE.md': 'Use pnpm.\n\n## Claude Code only\n\nPlan first.\n',
  'api/.claude/CLAUDE.md': 'Retry jobs.\n',
};
const SENTENCES = ['Use pnpm.', 'Plan first.', 'Retry jobs.'];

function fixedTree() {
  const tree = temporaryTree({ files });
  expect(cli(['--fix'], tree).status).toBe(0);
  return snapshotOf(tree.repo);
}

test.for(['SIGKILL', 'ENOSPC'])('%s at each write loses no text, and the next run completes the work', (fault) => {
  const expected = fixedTree();
  for (let at = 1; ; at++) {
    const tree = temporaryTree({ files });
    const env = { FAULT: fault, FAULT_AT: String(at), NODE_OPTIONS: `--require "${import.meta.dirname}/fault.cjs"` };
    const { status, stderr } = cli(['--fix'], tree, { env });
    if (!stderr.includes('struck')) return expect(at).toBeGreaterThan(10);

    const visible = Object.entries(snapshotOf(tree.repo)).filter(([name]) => !name.startsWith(JOURNAL_NAME));
    for (const sentence of SENTENCES) expect(visible.join(), `after write ${at}`).toContain(sentence);
    expect(git(tree, 'add', '--all', '--dry-run'), `after write ${at}`).not.toContain(JOURNAL_NAME);
    if (fault !== 'SIGKILL') {
      expect({ status, stderr }).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/^struck\n.*ENOSPC.*Nothing was changed\.\n$/) as string,
      });
      expect(snapshotOf(tree.repo)).toEqual(files);
    }
    expect(cli(['--fix'], tree).status).toBe(0);
    expect(snapshotOf(tree.repo), `after write ${at}`).toEqual(expected);
  }
});

test('runs at the same time take turns', async () => {
  const tree = temporaryTree({ files });
  await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [bin, '--fix'], { cwd: tree.repo })));
  expect(snapshotOf(tree.repo)).toEqual(fixedTree());
});

test('a run keeps its turn however old its lock is', async () => {
  const { repo } = temporaryTree({});
  const [root, folder] = [locate(repo), `${repo}/${JOURNAL_NAME}`];
  const turns: string[] = [];
  const [waiting] = await Journal.open(root, async () => {
    for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }))
      fs.utimesSync(`${folder}/${name}`, 0, 0);
    const second = Journal.open(root, () => Promise.resolve(turns.push('second')));
    await sleep(200);
    turns.push('first');
    return [second];
  });
  await waiting;
  expect(turns).toEqual(['first', 'second']);
});

test('a file that changed after it was read is kept, and the run is undone', async () => {
  const tree = temporaryTree({ files: { 'a.md': 'edited meanwhile' } });
  const root = locate(tree.repo);
  const changes = [
    { path: `${root}/new/b.md`, before: null, after: { text: 'as read' } },
    { path: `${root}/a.md`, before: { text: 'as read' }, after: null },
  ];
  await expect(Journal.open(root, (journal) => Promise.resolve(journal.write(changes)))).rejects.toThrow(
    'changed after it was read',
  );
  expect(fs.readdirSync(tree.repo).sort()).toEqual(['.git', 'a.md']);
  expect(snapshotOf(tree.repo)).toEqual({ 'a.md': 'edited meanwhile' });
});

test('a journal that came with the checkout is not obeyed', () => {
  const steps = [{ path: '/outside', before: '', after: '' }];
  const tree = temporaryTree({
    files: { ...files, [`${JOURNAL_NAME}/steps.json`]: JSON.stringify({ identity: 'forged', steps }) },
  });
  expect(cli(['--fix'], tree).status).toBe(0);
  expect(snapshotOf(tree.repo)).toEqual(fixedTree());
});

test('a journal that version 0.1 left half done is undone', async () => {
  const staged = { '0.old': 'Old a.', '1.old': 'Old b.', '1.new': 'New b.', 'owner-4194305-1-0': '' };
  const journal = Object.entries(staged).map(([name, text]) => [`${JOURNAL_NAME}/${name}`, text] as const);
  const tree = temporaryTree({ files: { 'a.md': 'New a.', 'b.md': 'Old b.', ...Object.fromEntries(journal) } });
  const root = locate(tree.repo);
  const hashOf = (text: string) => createHash('sha256').update(`file ${text}`).digest('hex');
  const steps = ['a', 'b'].map((name) => ({
    path: `${root}/${name}.md`,
    before: hashOf(`Old ${name}.`),
    after: hashOf(`New ${name}.`),
  }));
  const { ino, birthtimeNs } = fs.lstatSync(tree.locate(JOURNAL_NAME), { bigint: true });
  fs.writeFileSync(
    tree.locate(`${JOURNAL_NAME}/steps.json`),
    JSON.stringify({ identity: `${root} ${ino} ${birthtimeNs}`, steps }),
  );
  await Journal.open(root, () => Promise.resolve());
  expect(fs.readdirSync(tree.repo).sort()).toEqual(['.git', 'a.md', 'b.md']);
  expect(snapshotOf(tree.repo)).toEqual({ 'a.md': 'Old a.', 'b.md': 'Old b.' });
});

test('the file mode follows the text, and the git index stays as it is', () => {
  const tree = temporaryTree({ files });
  fs.chmodSync(`${tree.repo}/CLAUDE.md`, 0o640);
  execFileSync('git', ['add', '--all'], { cwd: tree.repo });
  const index = fs.readFileSync(`${tree.repo}/.git/index`);
  cli(['--fix'], tree);
  expect(['AGENTS.md', 'CLAUDE.md'].map((name) => fs.statSync(`${tree.repo}/${name}`).mode & 0o777)).toEqual([
    0o640, 0o640,
  ]);
  expect(fs.readFileSync(`${tree.repo}/.git/index`)).toEqual(index);
});

test.for([
  [['api'], ['api/AGENTS.md']],
  [['CLAUDE.md'], ['AGENTS.md']],
  [['api/.claude/CLAUDE.md'], ['api/AGENTS.md']],
])('with the paths %s, only those folders migrate', ([paths, expected]) => {
  const tree = temporaryTree({ files });
  cli(['--fix', ...paths!], tree);
  expect(Object.keys(snapshotOf(tree.repo)).filter((name) => name.endsWith('AGENTS.md'))).toEqual(expected);
});
