import fs from 'node:fs';
import { expect, test } from 'vitest';
import type { Edit } from '../../packages/core/src/plans/plan.ts';
import { copy, type Files, move, repositoryWith, stub } from '../../test/support/plans.ts';
import { MIRROR_NOTE } from '../layout/mirror.ts';

const append = (path: string): Edit[] => [{ kind: 'splice', path, start: 0, end: 0, text: '\n' }];

function committed(files: Files = {}, symlinks: Files = {}) {
  const repository = repositoryWith(files, symlinks);
  repository.commit();
  return repository;
}

test('untracked text goes into a tracked file only once it is added, or in an unsafe fix', () => {
  const repository = committed({ 'api/AGENTS.md': 'Retry jobs.\n' });
  const edits = move('api/CLAUDE.md', 'api/AGENTS.md');
  repository.write('api/CLAUDE.md', 'Retry jobs.\n');
  expect(repository.objectionTo(edits)).toBeUndefined();
  repository.write('api/CLAUDE.md', 'Retry jobs.\n\nMy port is 4100.\n');
  expect(repository.objectionTo(edits)).toContain('Run `git add api/CLAUDE.md` first');
  expect(repository.objectionTo(edits, false)).toBeUndefined();
  repository.git('add', 'api/CLAUDE.md');
  expect(repository.objectionTo(edits)).toBeUndefined();
});

test('untracked text may go into a new or an untracked file', () => {
  expect(repositoryWith({ 'AGENTS.md': 'Use tabs.\n' }).objectionTo(move())).toBeUndefined();
  const repository = committed();
  repository.write('api/CLAUDE.md', 'Retry jobs.\n');
  expect(repository.objectionTo(move('api/CLAUDE.md', 'api/AGENTS.md'))).toBeUndefined();
});

test('what an uncommitted fix wrote counts as tracked', () => {
  const repository = committed({ 'api/CLAUDE.md': 'Retry jobs.\n' });
  repository.write('CLAUDE.md', `${MIRROR_NOTE}\n\nUse pnpm.\n`);
  repository.write('AGENTS.md', `${MIRROR_NOTE}\n\nUse yarn.\n`);
  repository.write('api/CLAUDE.md', '@AGENTS.md\n');
  repository.write('api/AGENTS.md', 'Retry jobs.\n');
  expect(repository.objectionTo(copy('AGENTS.md', 'CLAUDE.md'))).toBeUndefined();
  expect(repository.objectionTo(copy('api/AGENTS.md', 'CLAUDE.md'))).toBeUndefined();
});

test.for<[Files, string]>([
  [{ '.gitignore': '# Agents\r\ndist\r\nAGENTS.md\r\n' }, '.gitignore:3'],
  [{ '.gitignore': 'AGENTS.md\n', 'AGENTS.md': 'Mine.\n' }, '.gitignore:1'],
  [{ '.git/info/exclude': '/AGENTS*\n' }, '.git/info/exclude:1'],
])('shared text does not go into an ignored file: %j', ([files, place]) => {
  const repository = repositoryWith(files);
  expect(repository.objectionTo(move())).toBe(`AGENTS.md would be ignored by git; take it out of ${place} first.`);
  repository.write(place.split(':')[0]!, '');
  expect(repository.objectionTo(move())).toBeUndefined();
});

test.for(['skip-worktree', 'assume-unchanged'])('a file marked %s is neither edited nor copied', (flag) => {
  const repository = committed();
  repository.git('update-index', `--${flag}`, 'CLAUDE.md');
  for (const edits of [copy(), append('CLAUDE.md')])
    expect(repository.objectionTo(edits)).toContain(`git update-index --no-${flag} CLAUDE.md`);
  repository.git('update-index', `--no-${flag}`, 'CLAUDE.md');
  expect(repository.objectionTo(copy())).toBeUndefined();
});

test('a file is left alone until its merge is finished and its markers are gone', () => {
  const repository = committed();
  for (const branch of ['one', 'two']) {
    repository.git('checkout', '-b', branch, ...(branch === 'two' ? ['HEAD~'] : []));
    repository.write('CLAUDE.md', `Use ${branch}.\n`);
    repository.commit();
  }
  expect(() => repository.git('merge', 'one')).toThrow();
  expect(repository.objectionTo(copy())).toContain('unfinished merge');
  repository.git('add', 'CLAUDE.md');
  expect(repository.objectionTo(copy())).toContain('CLAUDE.md:1 starts a merge conflict');
  repository.write('CLAUDE.md', 'A conflict:\n\n```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> one\n```\n');
  expect(repository.objectionTo(copy())).toBeUndefined();
});

test('a sparse checkout keeps what it leaves out, and what that links to', () => {
  const files = { '.claude/CLAUDE.md': 'Plan first.\n', 'a/b/CLAUDE.md': 'Retry jobs.\n' };
  const repository = committed(files, { 'c/GEMINI.md': '../CLAUDE.md' });
  repository.git('sparse-checkout', 'set', '--cone', 'a');
  for (const path of ['.claude/CLAUDE.md', '.claude/rules/new.md'])
    expect(repository.objectionTo(stub(path))).toContain('git sparse-checkout add .claude');
  expect(repository.objectionTo(move())).toMatch(/c\/GEMINI\.md leads to CLAUDE\.md.*sparse-checkout add c`/);
  expect(repository.objectionTo([...copy(), ...move('a/b/CLAUDE.md', 'a/b/AGENTS.md')])).toBeUndefined();
  repository.git('sparse-checkout', 'add', 'c', '.claude');
  expect(repository.objectionTo([...move(), ...stub('.claude/rules/new.md')])).toBeUndefined();
});

test('a symlink that is held as text may only be removed, and keeps its target in place', () => {
  const repository = committed({}, { 'GEMINI.md': 'CLAUDE.md' });
  repository.git('config', 'core.symlinks', 'false');
  fs.rmSync(repository.tree.locate('GEMINI.md'));
  repository.git('checkout', '--', '.');
  for (const edits of [stub('GEMINI.md'), copy('GEMINI.md'), move()])
    expect(repository.objectionTo(edits)).toContain('set core.symlinks to true');
  expect(repository.objectionTo([{ kind: 'remove', path: 'GEMINI.md' }, ...move()])).toBeUndefined();
});

test.for<[string, string, Edit[]?]>([
  ['CLAUDE.md filter=crypt', '/AGENTS.md filter=crypt'],
  ['[attr]secret filter=crypt\nCLAUDE* secret', '/AGENTS.md filter=crypt'],
  ['*.md merge=union\nAGENTS.md merge=ours', '/AGENTS.md merge=union'],
  ['AGENTS.md working-tree-encoding=UTF-16', '/AGENTS.md !working-tree-encoding'],
  ['AGENTS.md linguist-generated=true', '/AGENTS.md !linguist-generated'],
  ['/CLAUDE.md export-ignore', '/AGENTS.md export-ignore'],
  ['/.claude export-ignore', '/AGENTS.md export-ignore', move('.claude/CLAUDE.md')],
])('the attributes %j need %j', ([lines, cure, edits = copy()]) => {
  const repository = repositoryWith({ '.gitattributes': `${lines}\n`, '.claude/CLAUDE.md': 'Plan first.\n' });
  expect(repository.objectionTo(edits)).toMatch(new RegExp(`^\\.gitattributes:\\d .*Add \`${cure}\``));
  repository.write('.gitattributes', `${lines}\n${cure}\n`);
  expect(repository.objectionTo(edits)).toBeUndefined();
});

test.for([
  '*.md filter=crypt export-ignore',
  'CLAUDE.md text eol=lf diff=markdown linguist-documentation',
  'AGENTS.md export-ignore',
  'docs/CLAUDE.md filter=crypt',
  'CLAUDE.md merge=text -filter',
])('the attributes %j do no harm', (lines) => {
  expect(repositoryWith({ '.gitattributes': lines }).objectionTo(move())).toBeUndefined();
});

test('a generated file is not edited, moved or copied, but may be imported', () => {
  const repository = repositoryWith({
    'api/AGENTS.md': 'Retry.\n',
    '.gitattributes': 'api/AGENTS.md linguist-generated',
  });
  for (const edits of [
    append('api/AGENTS.md'),
    move('api/AGENTS.md', 'api/a.md'),
    copy('api/AGENTS.md', 'api/CLAUDE.md'),
  ])
    expect(repository.objectionTo(edits)).toBe('api/AGENTS.md is generated; change its source instead.');
  expect(repository.objectionTo(stub('api/CLAUDE.md'))).toBeUndefined();
});

test('a CLAUDE.md from which AGENTS.md is generated may be edited, but keeps its text', () => {
  const repository = repositoryWith({ 'AGENTS.md': 'Use pnpm.\n', 'scripts/sync.sh': 'cp CLAUDE.md AGENTS.md\n' });
  expect(repository.objectionTo(append('CLAUDE.md'))).toBeUndefined();
  expect(repository.objectionTo(stub())).toContain('AGENTS.md is generated from CLAUDE.md');
  expect(repository.objectionTo(copy())).toContain('change CLAUDE.md instead');
});

test("the ignore file that git's settings name last counts", () => {
  const repository = repositoryWith({ '.git/first': '', '.git/my ignores': '/AGENTS.md\n' });
  for (const name of ['first', 'my ignores']) repository.git('config', '--add', 'core.excludesFile', `.git/${name}`);
  expect(repository.objectionTo(copy())).toContain('.git/my ignores:1');
});
