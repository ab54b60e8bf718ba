import { expect, test } from 'vitest';
import { temporaryTree, workspaceOf } from '../../../test/support/tree.ts';
import { edit, type Edit, type Effect, type Fix, splice } from '../../core/src/plans/plan.ts';
import { resolve } from '../../core/src/workspace/paths.ts';
import { selectProven } from './proven-fixes.ts';

const files = {
  'CLAUDE.md': 'Use pnpm.\n@docs/a.md\n',
  'docs/a.md': 'Store timestamps in UTC.\n',
  'docs/b.md': 'Keep amounts in cents.\n',
  'api/AGENTS.md': 'Retry jobs.\n',
  'api/package.json': '{}',
  'api/schema.sql': '',
  'CLAUDE.local.md': 'My token is in the vault.\n',
  '.claude/rules/sql.md': '---\npaths: ["**/*.sql"]\n---\nName constraints.\n',
};

/** Tries plans whose paths are relative to the root, and gives for each the reason for refusing it. */
function verdicts(...plans: { edits: Edit[]; effect?: Effect; safe?: boolean }[]): (string | undefined)[] {
  const workspace = workspaceOf(temporaryTree({ files, symlinks: { 'link.md': 'docs/a.md', linked: 'docs' } }));
  const absolute = (edit: Edit): Edit => ({
    ...edit,
    path: resolve(workspace.root, edit.path),
    ...('from' in edit && { from: workspace.pathOf(edit.from) }),
  });
  const fixes = plans.map(({ edits, effect = {}, safe = true }): Fix => ({
    title: '',
    safe,
    plan: () => ({ edits: edits.map(absolute), effect }),
  }));
  const { accepted, refused } = selectProven(workspace, fixes);
  return fixes.map((fix) => refused.get(fix) ?? (accepted.has(fix) ? undefined : 'deferred'));
}

const write = (path: string, text: string): Edit[] => [{ kind: 'write', path, text }];

test.for<[string, Edit[], RegExp]>([
  ['drops a line', write('CLAUDE.md', '@docs/a.md\n'), /would lose "Use pnpm\."/],
  ['drops an import', write('CLAUDE.md', 'Use pnpm.\n'), /would lose "Store timestamps/],
  ['empties an imported file', write('docs/a.md', ''), /would lose "Store timestamps/],
  ['imports something new', write('CLAUDE.md', 'Use pnpm.\n@docs/a.md\n@docs/b.md\n'), /would also get "Keep amounts/],
  ['delivers a line twice', write('docs/a.md', 'Store timestamps in UTC.\nUse pnpm.\n'), /would also get "Use pnpm\."/],
  [
    'loses text only in a package',
    [...write('CLAUDE.md', '@docs/a.md\n@docs/c.md\n'), ...write('docs/c.md', 'Use pnpm.\n')],
    /started in api, would lose/,
  ],
  ['loses text only for Codex', [{ kind: 'remove', path: 'api/AGENTS.md' }], /^Codex/],
  [
    'narrows a scope',
    write('.claude/rules/sql.md', '---\npaths: ["db/*.sql"]\n---\nName constraints.\n'),
    /would lose "Name constraints/,
  ],
])('the proof refuses a plan that %s', ([, edits, reason]) => {
  expect(verdicts({ edits })).toEqual([expect.stringMatching(reason)]);
});

test.for<[string, string, string]>([
  ['under another heading', '## A\n\n- a\n- b\n\n## B\n\n- c\n', '## A\n\n- a\n\n## B\n\n- b\n- c\n'],
  ['under another parent heading', '# A\n\n## C\n\nOne.\n\n# B\n', '# A\n\n# B\n\n## C\n\nOne.\n'],
  ['under another lead-in', 'Do:\n\n- a\n- b\n\nNever:\n\n- c\n', 'Do:\n\n- a\n\nNever:\n\n- b\n- c\n'],
  ['under another item', '- a\n  - b\n- c\n', '- a\n- c\n  - b\n'],
  ['after another step', '1. a\n1. b\n1. c\n', '1. a\n1. c\n1. b\n'],
  ['away from its exception', 'No a.\n\nExcept b.\n\nNo c.\n', 'No a.\n\nNo c.\n\nExcept b.\n'],
  ['away from its code', 'Run it.\n\n```\na\n```\n\nNever.\n', 'Run it.\n\nNever.\n\n```\na\n```\n'],
  ['out of its tags', '<bad>\nOne.\nTwo.\n</bad>\n', '<bad>\nOne.\n</bad>\n\nTwo.\n'],
  ['to another depth in code', '```\na\n b\n```\n', '```\na\nb\n```\n'],
])('the proof refuses a plan that puts a line %s', ([, before, text]) => {
  const workspace = workspaceOf(temporaryTree({ files: { 'CLAUDE.md': before } }));
  const plan = () => edit({ kind: 'write', path: workspace.pathOf('CLAUDE.md'), text });
  const { refused } = selectProven(workspace, [{ title: '', safe: false, plan }]);
  expect([...refused.values()]).toEqual([expect.stringContaining('out of its context')]);
});

test('a pointer is text like any other, unless the plan declares that it goes', () => {
  const workspace = workspaceOf(temporaryTree({ files: { 'CLAUDE.md': 'One.\n\nSee AGENTS.md.\n' } }));
  const edits: Edit[] = [{ kind: 'write', path: workspace.pathOf('CLAUDE.md'), text: 'One.\n' }];
  const isProven = (effect: Effect) =>
    selectProven(workspace, [{ title: '', safe: true, plan: () => ({ edits, effect }) }]).accepted.size;
  expect([isProven({}), isProven({ supersedes: ['See AGENTS.md.'] })]).toEqual([0, 1]);
});

test('a declared removal passes, but only in an unsafe fix', () => {
  const plan = { edits: write('CLAUDE.md', '@docs/a.md\n'), effect: { removes: ['Use pnpm.'] } };
  expect(verdicts({ ...plan, safe: false })).toEqual([undefined]);
  expect(verdicts(plan)).toEqual([expect.stringContaining('would lose')]);
});

test('white space and the spelling of a path may change', () => {
  expect(verdicts({ edits: write('CLAUDE.md', '\r\nUse  pnpm.\r\n\r\n@./docs/a.md') })).toEqual([undefined]);
});

test('a faulty plan does not hold back a sound one', () => {
  const sound = { edits: write('docs/a.md', '\nStore timestamps in UTC.\n') };
  expect(verdicts({ edits: write('api/AGENTS.md', '') }, sound)).toEqual([
    expect.stringContaining('would lose'),
    undefined,
  ]);
});

test('of two plans on the same text, the later waits', () => {
  const plan = { edits: write('docs/a.md', '\nStore timestamps in UTC.\n') };
  expect(verdicts(plan, plan)).toEqual([undefined, 'deferred']);
});

test.for<[string, Edit, string]>([
  ['writes outside the root', { kind: 'write', path: '../out.md', text: '' }, 'outside'],
  ['writes into git’s folder', { kind: 'write', path: '.git/hooks/pre-commit', text: '' }, 'not among'],
  ['edits through a link', { kind: 'splice', path: 'link.md', start: 0, end: 0, text: '\n' }, 'symlink'],
  ['writes behind a linked folder', { kind: 'write', path: 'linked/new.md', text: '' }, 'not a plain folder'],
  ['shares private text', { kind: 'move', from: 'CLAUDE.local.md', path: '.claude/CLAUDE.md' }, 'private'],
  ['makes a twin in another letter case', { kind: 'write', path: 'docs/A.md', text: '' }, 'letter case'],
])('the guards refuse a plan that %s', ([, edit, reason]) => {
  expect(verdicts({ edits: [edit] })).toEqual([expect.stringContaining(reason)]);
});

test('a shorter text may let Codex see more, but a longer one may not push text out', () => {
  const text = `See  this.\n\n${Array.from({ length: 3000 }, (_, index) => `- Rule ${index}.\n`).join('')}`;
  const workspace = workspaceOf(temporaryTree({ files: { 'AGENTS.md': text.replace('  ', ' '.repeat(99)) } }));
  const respace = (length: number): Fix => ({
    title: '',
    safe: true,
    plan: () => splice(workspace.pathOf('AGENTS.md'), [{ start: 3, end: 102, text: ' '.repeat(length) }]),
  });
  expect(selectProven(workspace, [respace(1)]).accepted.size).toBe(1);
  expect([...selectProven(workspace, [respace(200)]).refused.values()]).toEqual([expect.stringContaining('32 KiB')]);
});
