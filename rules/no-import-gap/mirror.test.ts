// A mirror whose two files differ.
import fs from 'node:fs';
import { run } from '@claude-lint/engine';
import type { LaidOutTree } from '@claude-lint/probe';
import { expect, test } from 'vitest';
import { commit, edit, editedTree, git } from '../../test/support/history.ts';
import { mirror, noted } from '../../test/support/mirror.ts';
import { check, fix } from '../../test/support/rules.ts';
import { noBrokenImports } from '../no-broken-imports/rule.ts';
import { noImportGap } from './rule.ts';

const TEXT = '## A\n\nOne.\n\nTwo.\n\n## B\n\nSix.\n\nTen.\n';
const SHORTER = TEXT.replace('Two.\n\n', '');
const NAMES = ['CLAUDE.md', 'AGENTS.md'];

const textsIn = (tree: LaidOutTree) => NAMES.map((name) => fs.readFileSync(tree.locate(name), 'utf8'));
const findingsIn = async (tree: LaidOutTree) =>
  (await run({ cwd: tree.repo }))[0]!.problems.map(({ finding, severity }) => [
    tree.nameOf(finding.path),
    finding.messageId,
    severity,
  ]);

async function fixed(tree: LaidOutTree, unsafe = false): Promise<string[]> {
  await run({ cwd: tree.repo, fix: true, unsafe });
  return textsIn(tree);
}

test.for(NAMES.flatMap((name) => ['edited', 'staged', 'committed'].map((state) => [name, state] as const)))(
  'a line that is removed from %s and %s goes from the other too',
  async ([name, state]) => {
    const tree = editedTree({ files: mirror(TEXT) }, { [name]: noted(SHORTER) });
    if (state === 'staged') git(tree, 'add', '--all');
    if (state === 'committed') commit(tree);
    expect(await findingsIn(tree)).toEqual([[NAMES.find((other) => other !== name), 'mirror', 2]]);
    expect(await fixed(tree)).toEqual([noted(SHORTER), noted(SHORTER)]);
  },
);

test.for(NAMES)('an edit to %s is carried over before the migration is committed', async (name) => {
  const tree = editedTree({ files: { 'CLAUDE.md': `# CLAUDE.md\n\n${TEXT}` } });
  await fixed(tree);
  const shorter = noted(`# AGENTS.md\n\n${SHORTER}`);
  edit(tree, { [name]: shorter });
  expect(await fixed(tree)).toEqual([shorter, shorter]);
});

test.for(NAMES)('each of several edits to %s between commits is carried over', async (name) => {
  const tree = editedTree({ files: mirror(TEXT) });
  for (const text of [`${TEXT}\nMore.\n`, SHORTER, TEXT.replace('Ten', 'Nineteen')]) {
    edit(tree, { [name]: noted(text) });
    expect(await fixed(tree)).toEqual([noted(text), noted(text)]);
  }
});

test.for(NAMES)('an addition to %s is carried over when it was committed with the migration', async (name) => {
  const tree = editedTree({ files: { 'CLAUDE.md': TEXT } });
  await fixed(tree);
  const longer = noted(`${TEXT}\nMore.\n`);
  edit(tree, { [name]: longer });
  commit(tree);
  expect(await fixed(tree)).toEqual([longer, longer]);
});

const EDITS = [TEXT.replace('Ten', 'Nine'), SHORTER, `${TEXT}\nMore.\n`];

const UNDOINGS: Record<string, (tree: LaidOutTree) => unknown> = {
  'the copy is restored': (tree) => git(tree, 'restore', 'CLAUDE.md'),
  'the edit is restored': (tree) => git(tree, 'restore', 'AGENTS.md'),
  'the edit is committed alone, and the copy stashed': (tree) => {
    git(tree, 'commit', '-m', 'edit', 'AGENTS.md');
    git(tree, 'stash');
  },
  'the edit is committed alone, and reverted': (tree) => {
    git(tree, 'commit', '-m', 'edit', 'AGENTS.md');
    git(tree, 'revert', '--no-edit', 'HEAD');
  },
  'the edit is taken back after another commit': (tree) => {
    git(tree, 'commit', '--allow-empty', '-m', 'other');
    edit(tree, { 'AGENTS.md': noted(TEXT) });
  },
};

test.for(Object.keys(UNDOINGS))('after a fix, neither file wins where %s', async (how) => {
  for (const text of EDITS) {
    const tree = editedTree({ files: mirror(TEXT) }, { 'AGENTS.md': noted(text) });
    await fixed(tree);
    UNDOINGS[how]!(tree);
    const before = textsIn(tree);
    expect(before.toSorted()).toEqual([noted(TEXT), noted(text)].sort());
    expect(await fixed(tree)).toEqual(before);
  }
});

test('a deletion is not undone where git shows it, or may hide it', async () => {
  const twins = editedTree({ files: { 'CLAUDE.md': TEXT, 'AGENTS.md': TEXT } }, { 'CLAUDE.md': SHORTER });
  expect(await fixed(twins)).toEqual([SHORTER, TEXT]);

  const tree = editedTree({ files: mirror(TEXT) }, { 'CLAUDE.md': noted(SHORTER) });
  commit(tree);
  git(tree, 'clone', '--quiet', '--depth=1', `file://${tree.repo}`, '../shallow');
  const { fixed: outcome } = (await run({ cwd: `${tree.base}/shallow`, fix: true }))[0]!;
  expect(outcome).toMatchObject({ changes: [], withheld: 1 });
});

/** A branch that began before the migration, and edited CLAUDE.md. */
async function branchWith(text: string): Promise<LaidOutTree> {
  const tree = editedTree({ files: { 'CLAUDE.md': TEXT } });
  git(tree, 'branch', 'work');
  await fixed(tree);
  commit(tree);
  git(tree, 'checkout', '--quiet', 'work');
  edit(tree, { 'CLAUDE.md': text });
  commit(tree);
  return tree;
}

test.for(EDITS.flatMap((text) => ['--no-edit', '--no-commit'].map((flag) => [text, flag] as const)))(
  "an older branch's edit to %j is carried over after git merge %s",
  async ([text, flag]) => {
    const tree = await branchWith(text);
    git(tree, 'merge', flag, '-');
    expect(await fixed(tree)).toEqual([noted(text), noted(text)]);
  },
);

test.for(EDITS)('the edit to %j stays where git forgets whence the migration came', async (text) => {
  const tree = await branchWith(text);
  git(tree, 'cherry-pick', '--no-commit', '@{-1}');
  const onlyAdds = text.startsWith(TEXT);
  expect(await fixed(tree)).toEqual([noted(text), noted(onlyAdds ? text : TEXT)]);
});

test.for([NAMES, NAMES.toReversed()])('an addition to %s does not undo a deletion from %s', async ([one, other]) => {
  const longer = `${TEXT}\nMore.\n`;
  for (const saved of [noted, (text: string) => text]) {
    const files = { [one!]: saved(TEXT), [other!]: saved(TEXT) };
    const tree = editedTree({ files }, { [one!]: saved(longer), [other!]: saved(SHORTER) });
    const before = textsIn(tree);
    expect(await fixed(tree)).toEqual(before);
  }
});

test('where both grew, and one holds all of the other, that one wins', async () => {
  const [long, longer] = [noted(`${TEXT}\nMore.\n`), noted(`${TEXT}\nMore.\n\nMost.\n`)];
  const tree = editedTree({ files: mirror(TEXT) }, { 'CLAUDE.md': longer, 'AGENTS.md': long });
  expect(await fixed(tree)).toEqual([longer, longer]);
});

test('edits to both are merged only with --unsafe', async () => {
  const edits = { 'CLAUDE.md': noted(SHORTER), 'AGENTS.md': noted(TEXT.replace('Ten', 'Nine')) };
  const tree = editedTree({ files: mirror(TEXT) }, edits);
  expect(await fixed(tree)).toEqual(Object.values(edits));
  expect(await fixed(tree, true)).toEqual(Object.values(mirror(SHORTER.replace('Ten', 'Nine'))));
});

test('edits to the same line stand side by side', async () => {
  const [nine, five] = [TEXT.replace('Ten', 'Nine'), TEXT.replace('Ten', 'Five')];
  const tree = editedTree({ files: mirror(TEXT) }, { 'CLAUDE.md': noted(five), 'AGENTS.md': noted(nine) });
  expect(await fixed(tree, true)).toEqual(Object.values(mirror(`${nine}\n## B\n\nSix.\n\nFive.\n`)));
});

test('with no history, the fuller file wins', async () => {
  const files = { ...mirror(TEXT), 'AGENTS.md': noted(SHORTER) };
  expect((await fix(noImportGap, { files })).changed).toEqual({ 'AGENTS.md': noted(TEXT) });
});

test('line endings are no drift', async () => {
  const files = { ...mirror(TEXT), 'CLAUDE.md': noted(TEXT).replaceAll('\n', '\r\n').trimEnd() };
  expect(await check(noImportGap, { files })).toEqual([]);
});

test('a fault in a mirror is reported once, and mended in both files', async () => {
  const files = { ...mirror('@Guide.md\n'), 'guide.md': 'One.\n' };
  expect(await check(noBrokenImports, { files })).toMatchObject([{ at: 'AGENTS.md:3' }]);
  expect((await fix(noBrokenImports, { files })).changed).toEqual(mirror('@guide.md\n'));
});
