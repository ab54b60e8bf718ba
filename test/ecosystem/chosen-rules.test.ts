import { expect, test } from 'vitest';
import { lint, type LintOptions } from '../../packages/engine/src/api.ts';
import { cli } from '../support/cli.ts';
import { editedTree } from '../support/history.ts';
import { snapshotOf, temporaryTree } from '../support/tree.ts';

const [BROKEN, REPEATED, MIGRATE] = ['no-broken-imports', 'no-duplicate-imports', 'prefer-agents-md'];
const TEXT = 'Use pnpm.\n\n@a.md\n\n@a.md\n\n@docs/gone.md\n';
const files = { 'CLAUDE.md': TEXT, 'a.md': 'Be brief.\n' };

async function rulesFound({ cwd }: { cwd: string }, options: LintOptions) {
  const messages = (await lint({ cwd, ...options })).flatMap((result) => result.messages);
  return messages.map(({ ruleId }) => ruleId?.replace('claude-lint/', '')).sort();
}

test.for<[string, string, LintOptions]>([
  ['a plain file', '', {}],
  ['a file with directives', `\n<!-- eslint-disable claude-lint/valid-skill -->\n`, {}],
  ['--since', '', { since: 'HEAD' }],
  ['a chosen path', '', { paths: ['CLAUDE.md'] }],
])('only and skip hold for %s', async ([, directive, options]) => {
  const tree = editedTree({ files: { 'README.md': 'Hello.\n' } }, { ...files, 'CLAUDE.md': TEXT + directive });
  expect(await rulesFound(tree, { ...options, only: [BROKEN, `claude-lint/${MIGRATE}`] })).toEqual([BROKEN, MIGRATE]);
  expect(await rulesFound(tree, { ...options, only: [BROKEN, MIGRATE], skip: [MIGRATE] })).toEqual([BROKEN]);
  expect((await rulesFound(tree, { ...options, skip: [BROKEN] })).filter(Boolean)).toEqual([REPEATED, MIGRATE]);
});

test('a comment that disables a skipped rule is not unused', async () => {
  const tree = temporaryTree({
    files: { ...files, 'CLAUDE.md': `<!-- eslint-disable claude-lint/${BROKEN} -->\n\n${TEXT}` },
  });
  expect(await rulesFound(tree, { skip: [BROKEN, MIGRATE] })).toEqual([REPEATED]);
});

test('only the chosen rules are fixed', async () => {
  const tree = temporaryTree({ files });
  expect(await rulesFound(tree, { fix: true, skip: [MIGRATE] })).toEqual([BROKEN]);
  expect(Object.keys(snapshotOf(tree.repo)).sort()).toEqual(['CLAUDE.md', 'a.md']);
});

test('a rule that is turned off runs only when it is named', async () => {
  const [tree, config] = [temporaryTree({ files }), { rules: { [BROKEN]: 'off' } }];
  expect(await rulesFound(tree, { config, skip: [MIGRATE] })).toEqual([REPEATED]);
  expect(await rulesFound(tree, { config, only: [BROKEN] })).toEqual([BROKEN]);
});

test('a file that could not be checked is reported whatever is chosen', async () => {
  const tree = temporaryTree({ files: { '.claude/settings.json': '{,}' } });
  expect(await rulesFound(tree, { only: [BROKEN] })).toEqual([undefined]);
});

test('an unknown name stops the command', () => {
  expect(cli(['--skip', MIGRATE, '--skip', 'no-broken-import'], temporaryTree({ files }))).toMatchObject({
    status: 2,
    stderr: 'claude-lint: --skip: there is no rule "no-broken-import". Did you mean "no-broken-imports"?\n',
  });
});
