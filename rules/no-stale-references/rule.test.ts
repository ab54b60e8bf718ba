import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { memoryFiles } from '@claude-lint/core';
import { check, fix, type Project } from '../../test/support/rules.ts';
import { temporaryTree, workspaceOf } from '../../test/support/tree.ts';
import { stalePathsIn } from './paths.ts';
import { noStaleReferences } from './rule.ts';

const manifest = (name: string, ...scripts: string[]) =>
  JSON.stringify({ name, scripts: Object.fromEntries(scripts.map((script) => [script, 'true'])) });

const saying = (text: string, file = 'CLAUDE.md'): Project => ({
  files: {
    [file]: `${text}\n`,
    '.gitignore': 'src/cache/\n*.local.json\n',
    '.gitmodules': '[submodule "engine"]\n\tpath = packages/engine\n',
    'package.json': manifest('root', 'build', 'test:unit'),
    'packages/web/package.json': manifest('@shop/web', 'dev'),
    'packages/api/package.json': manifest('@shop/api', 'migrate'),
  },
  empty: [
    'src/new/parser.ts',
    'docs/Setup Guide.md',
    'docs/設計.md',
    'config/app.yml.example',
    'packages/web/src/cart.ts',
    'packages/web/src/cart/total.ts',
  ],
});

describe('paths', () => {
  test.for([
    ['See [the notes](docs/notes.md#top).', 'link', 'docs/notes.md'],
    ['[notes]: ./NOTES.md', 'link', './NOTES.md'],
    ['See [the notes](/docs/notes.md).', 'link', '/docs/notes.md'],
    ['The lexer is in `src/lexer.ts:12`.', 'path', 'src/lexer.ts'],
    ['Never edit `src/legacy/` by hand.', 'path', 'src/legacy/'],
    ['| Billing | `packages/billing` |', 'path', 'packages/billing'],
    ['Run `bash scripts/release.sh --dry-run` first.', 'path', 'scripts/release.sh'],
    ['See `packages/web/cart.ts`.', 'path', 'packages/web/cart.ts'],
    ['Run `./setup.sh`.', 'path', './setup.sh'],
    ['When you create a page, list it in `src/routes.ts`.', 'path', 'src/routes.ts'],
    ['Run `scripts/release.sh` last.', 'path', 'scripts/release.sh'],
    ['詳細は`docs/仕様.md`を参照してください。', 'path', 'docs/仕様.md'],
    ['路由定义在`src/routes.ts`中。', 'path', 'src/routes.ts'],
  ] as const)('reports %j', async ([line, id, text]) => {
    expect(await check(noStaleReferences, saying(line))).toMatchObject([
      { at: 'CLAUDE.md:1', id, text, severity: 'warning' },
    ]);
  });

  test.for([
    '[a](docs/Setup%20Guide.md), [b](docs/設計.md), [c](https://example.com/a.md), [d](#top), [e](/pricing), [f](../../issues)',
    '`src/new/parser`, `src/new/parser.js`, `src/cart.ts`, `config/app.yml`',
    '`src/**/*.ts`, `src/<name>/a.ts`, `src/{a,b}.ts`, `src/path/to/a.ts`, `src/MyButton.tsx`, `docs/YYYY-MM-DD.md`',
    '`dist/index.js`, `src/cache/a.json`, `config/app.local.json`, `packages/engine/main.c`',
    '`application/json`, `origin/main`, `@shop/web/index.js`, `next/link`, `docs/fix-typo`, `github.com/a/b.git`',
    'Name tests after their module, e.g. `src/user.test.ts`.',
    'Create `docs/plan.md` first.',
    'The cart is in `packages/web/total.ts`.',
    '## Changelog\n\n### Parser\n\n- Changed `src/old.ts`.',
    'Read `docs/plan.md` if it exists.',
    '`src/old.ts` was removed.',
    'Files deleted:\n\n- `src/old.ts`',
    '## Examples\n\n`src/user.ts` holds one class.',
    '例えば `src/user.ts` に置きます。',
    '`docs/plan.md` を作成してください。',
    '例如 `src/user.ts`。',
    '```md\n[a](docs/gone.md) `src/gone.ts`\n```',
    '<!-- [a](docs/gone.md) `src/gone.ts` -->',
    'Write `[title](docs/gone.md)`.',
  ])('accepts %j', async (text) => {
    expect(await check(noStaleReferences, saying(text))).toEqual([]);
  });

  test('takes a path from the package or from the root', async () => {
    expect(
      await check(noStaleReferences, saying('`src/cart.ts`, [a](docs/設計.md)', 'packages/web/CLAUDE.md')),
    ).toEqual([]);
  });

  test('mends letter case and follows a unique name only with --unsafe', async () => {
    const project = saying('See [a](docs/setup%20guide.md) and\r\n`src/old/parser.ts`.');
    expect((await fix(noStaleReferences, project)).changed).toEqual({});
    expect((await fix(noStaleReferences, project, { unsafe: true })).changed).toEqual({
      'CLAUDE.md': 'See [a](docs/Setup%20Guide.md) and\r\n`src/new/parser.ts`.\n',
    });
  });

  test('follows renames in git, and spares a tracked file that is not checked out', () => {
    const files = { 'src/a.ts': 'one\n', 'src/old/b.ts': 'two\n', 'src/sparse.ts': 'three\n' };
    const tree = temporaryTree({ files: { ...files, 'CLAUDE.md': '`src/a.ts`, `src/old/`, `src/sparse.ts`\n' } });
    const git = (...args: string[]) =>
      execFileSync(
        'git',
        ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'commit.gpgSign=false', ...args],
        { cwd: tree.repo },
      );
    git('add', '.');
    git('commit', '-m', 'Start');
    git('mv', 'src/a.ts', 'src/c.ts');
    git('mv', 'src/old', 'src/new');
    git('commit', '-m', 'Rename');
    git('mv', 'src/c.ts', 'src/d.ts');
    fs.rmSync(tree.locate('src/sparse.ts'));
    const workspace = workspaceOf(tree);
    expect(stalePathsIn(workspace, memoryFiles(workspace)[0]!).map(({ successor }) => successor)).toEqual([
      { evidence: 'git', spelling: 'src/d.ts' },
      { evidence: 'git', spelling: 'src/new/' },
    ]);
  });

  test('reports a symlink from whose folder the links lead nowhere, but not the bridge', async () => {
    const files = { '.claude/CLAUDE.md': '[a](../REVIEW.md)\n', 'REVIEW.md': 'Review.\n' };
    expect(await check(noStaleReferences, { files, symlinks: { 'AGENTS.md': '.claude/CLAUDE.md' } })).toMatchObject([
      { at: 'AGENTS.md:1', id: 'displaced' },
    ]);
    const bridged = {
      files: { 'web/AGENTS.md': '[a](a.md)\n', 'web/a.md': 'A\n' },
      symlinks: { 'web/.claude/CLAUDE.md': '../AGENTS.md' },
    };
    expect(await check(noStaleReferences, bridged)).toEqual([]);
  });
});

describe('scripts', () => {
  test.for([
    ['Run `npm run bundle`.', 'bundle'],
    ['Run `pnpm test:e2e`.', 'test:e2e'],
    ['To create a table run `npm run db:new`.', 'db:new'],
    ['型を生成するには `npm run types` を実行する。', 'types'],
    ['Run `yarn lint`.', 'lint'],
    ['Run `yarn run codegen`.', 'codegen'],
    ['Run `pnpm run migrate` to generate the tables.', 'migrate'],
    ['Run `pnpm --filter @shop/web run build`.', 'build'],
    ['Run `npm run migrate -w packages/web`.', 'migrate'],
    ['Run `yarn workspace @shop/api dev`.', 'dev'],
    ['```sh\ncd packages/api\nbun run dev # start\n```', 'dev'],
    ['コミット前に`pnpm run check`を実行する。', 'check'],
  ] as const)('reports %j', async ([line, text]) => {
    expect(await check(noStaleReferences, saying(line))).toMatchObject([{ id: 'script', text }]);
  });

  test.for([
    '`npm run build`, `pnpm test:unit`, `pnpm install`, `pnpm tsc`, `yarn run eslint`, `bun test`, `bun run src/new/parser.ts`',
    '`pnpm -F @shop/web dev`, `cd packages/api && npm run migrate`, `pnpm -r run lint`, `npm run lint --if-present`',
    '`pnpm --filter "./packages/*" run lint`, `npm run <script>`, `npm run test:*`, `npm run my-script`',
    'In packages/web, run `pnpm run dev`.',
    '```sh\ncd new-project\nnpm run dev\n```',
    '```js\nexec("npm run gone")\n```',
    'With npm run anything you like.',
  ])('accepts %j', async (text) => {
    expect(await check(noStaleReferences, saying(text))).toEqual([]);
  });

  test("a package's file may name its own scripts and the root's, but not a neighbour's", async () => {
    const project = saying('`pnpm run dev`, `pnpm run build`, `pnpm run migrate`', 'packages/web/CLAUDE.md');
    expect((await check(noStaleReferences, project)).map(({ message }) => message)).toEqual([
      'The model is told to run `migrate`, but packages/web/package.json has no such script. It is in packages/api; say where to run it.',
    ]);
  });
});

test.for([
  'If `docs/local.md` exists, read it.',
  'Read `docs/local.md` if you find one.',
  'Plans go in `docs/plans/`.',
  'Append a line to `docs/log.md` after each task.',
  '計画は `docs/plans/` に保存する。',
  'The generated app has `src/main.ts`.',
  'Ported from `src/core/lexer.rs` in another tool.',
  '## Roadmap\n\n- `src/sync/engine.ts`: the engine',
  '`npm run lint` does not work here.',
])('is silent on what may or will be: %s', async (text) => {
  expect(await check(noStaleReferences, saying(text))).toEqual([]);
});
