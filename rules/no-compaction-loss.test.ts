import { describe, expect, test } from 'vitest';
import { check, fix } from '../test/support/rules.ts';
import { noCompactionLoss as rule } from './no-compaction-loss.ts';

const WIDE = 'Never use `any` anywhere in this repository.';
const PUSH = 'Never push to main.';
const nested = (text: string, root = '# Shop\n') => ({ files: { 'CLAUDE.md': root, 'api/CLAUDE.md': text } });
const settings = (matcher: string, command = 'npx --no claude-lint hook') =>
  JSON.stringify({ hooks: { SessionStart: [{ matcher, hooks: [{ type: 'command', command }] }] } });

describe('reports', () => {
  test('once a file, on its weightiest rule, naming the others and the hook', async () => {
    const findings = await check(rule, nested(`# API\n\n- ${PUSH}\n- You MUST use tabs.\n\nIt is small. ${WIDE}\n`));
    expect(findings).toMatchObject([{ at: 'api/CLAUDE.md:6', id: 'repository', severity: 'warning', text: WIDE }]);
    expect(findings[0]!.message).toMatch(/`api\/` again, as is line 3\..*`claude-lint hook`/);
  });

  test('scoped rules, imports of nested files, and a nested AGENTS.md that loads', async () => {
    const files = {
      '.claude/rules/db.md': `---\npaths: "db/**"\n---\n${PUSH}\n`,
      'api/CLAUDE.md': '@notes.md\n',
      'api/notes.md': '本番環境には絶対にデプロイしないこと。\n',
      'web/AGENTS.md': '禁止提交密钥。\n',
    };
    const places = (await check(rule, { files })).map(({ at }) => at);
    expect(places.sort()).toEqual(['.claude/rules/db.md:4', 'api/notes.md:1', 'web/AGENTS.md:1']);
  });

  test('emphasised rules once with their count, or each with the option', async () => {
    const files = {
      'api/CLAUDE.md': '- NEVER use enums.\n- 必ず型を書く。\n',
      'web/CLAUDE.md': 'You MUST use hooks.\n',
    };
    const findings = await check(rule, { files });
    expect(findings).toMatchObject([{ at: 'api/CLAUDE.md:1', id: 'summary' }]);
    expect(findings[0]!.message).toContain('3 emphasised rules in 2 nested files');
    expect(await check(rule, { files, options: { eachEmphasised: true } })).toHaveLength(3);
  });

  test.for([
    { '.claude/settings.json': settings('startup') },
    { '.claude/settings.json': settings('compact', 'claude-lint explain') },
    { '.claude/settings.local.json': settings('compact') },
    { '.claude/settings.json': settings('compact'), '.gitignore': '.claude/\n' },
    { 'CLAUDE.md': 'Always push to main.\n' },
    { 'CLAUDE.md': `# Shop\n\n<!-- ${PUSH} -->\n` },
    { 'CLAUDE.local.md': `${PUSH}\n` },
  ] as Record<string, string>[])('despite %j', async (more) => {
    expect(await check(rule, { files: { ...nested(`${PUSH}\n`).files, ...more } })).toHaveLength(1);
  });
});

describe('is silent', () => {
  test.for([
    { 'api/CLAUDE.md': 'Use named exports. Never use enums.\n' },
    { 'CLAUDE.md': '- **NEVER** push directly to `main` or `next`\n' },
    { 'CLAUDE.md': '@api/CLAUDE.md\n' },
    { '.claude/rules/git.md': `${PUSH}\n` },
    { '.claude/settings.json': settings('compact') },
    { '.claude/settings.json': settings('startup|compact', 'node node_modules/claude-lint/dist/cli.cjs hook') },
    { '.claude/settings.json': '{"claudeMdExcludes":["**/api/**"]}' },
    { 'api/CLAUDE.md': '# API\n', 'api/AGENTS.md': `${PUSH}\n` },
  ] as Record<string, string>[])('with %j', async (more) => {
    expect(await check(rule, { files: { ...nested(`${PUSH}\n`).files, ...more } })).toEqual([]);
  });
});

describe('--fix moves a rule that claims the repository', () => {
  test.for([
    [`# API\n\n- Use tabs.\n- ${WIDE}\n- Test.\n`, '# API\n\n- Use tabs.\n- Test.\n', `- ${WIDE}`],
    [`# API\n\nIt is small. ${WIDE}\n\nTest.\n`, '# API\n\nIt is small.\n\nTest.\n', WIDE],
    [`${WIDE} It hides bugs. Use tabs.`, 'Use tabs.', `${WIDE} It hides bugs.`],
    [`# API\n\n## A\n\n### B\n\n${WIDE}\n\n## C\n\nTest.\n`, '# API\n\n## C\n\nTest.\n', `## A\n\n### B\n\n${WIDE}`],
    [`Test.\n\n- ${WIDE}\n  - Use \`unknown\`.\n`, 'Test.\n', `- ${WIDE}\n  - Use \`unknown\`.`],
    [
      'Test.\n\nThese rules apply to the whole repository:\n\n- Tabs\n- Semicolons\n',
      'Test.\n',
      'These rules apply to the whole repository:\n\n- Tabs\n- Semicolons',
    ],
    ['Test.\n\n## Repository-wide rules\n\n- Use tabs.\n', 'Test.\n', '## Repository-wide rules\n\n- Use tabs.'],
    ['Test.\n\nUse tabs. This applies to all packages.\n', 'Test.\n', 'Use tabs. This applies to all packages.'],
    [`${WIDE}\n`, null, WIDE],
  ])('%j', async ([before, after, moved]) => {
    expect(await fix(rule, nested(before!, '# Shop\n\nA shop.\n\n## Web\n\nUse hooks.\n'))).toEqual({
      changed: { 'CLAUDE.md': `# Shop\n\nA shop.\n\n${moved}\n\n## Web\n\nUse hooks.\n`, 'api/CLAUDE.md': after },
      refused: [],
    });
  });

  test('with each file’s line endings, and links and imports that lead where they did', async () => {
    const text =
      '\uFEFFTest.\r\n\r\nAcross the whole repository, follow [the guide](guide.md)\r\nand @guide.md always.\r\n';
    const files = { ...nested(text, '# Shop').files, 'api/guide.md': 'Guide.\n' };
    expect((await fix(rule, { files })).changed).toEqual({
      'CLAUDE.md': '# Shop\n\nAcross the whole repository, follow [the guide](api/guide.md)\nand @api/guide.md always.',
      'api/CLAUDE.md': '\uFEFFTest.\r\n',
    });
  });

  const stubs = { 'api/CLAUDE.md': '@AGENTS.md\n', 'api/AGENTS.md': `Test.\n\n${WIDE}\n`, 'AGENTS.md': '# Shop\r\n' };
  const moved = { 'AGENTS.md': `# Shop\r\n\r\n${WIDE}\r\n`, 'api/AGENTS.md': 'Test.\n' };

  test('into the AGENTS.md behind a link', async () => {
    expect((await fix(rule, { files: stubs, symlinks: { 'CLAUDE.md': 'AGENTS.md' } })).changed).toEqual(moved);
  });

  test('into the AGENTS.md behind a stub, with the bridge that an agent started in the package needs', async () => {
    const { changed } = await fix(rule, { files: { ...stubs, 'CLAUDE.md': '@AGENTS.md\n' } });
    expect(changed).toEqual({ ...moved, '.claude/CLAUDE.md': '-> ../AGENTS.md' });
  });

  test('into both of two identical copies', async () => {
    const { changed } = await fix(rule, { files: { ...stubs, 'CLAUDE.md': stubs['AGENTS.md'] } });
    expect(changed).toEqual({ ...moved, 'CLAUDE.md': moved['AGENTS.md'] });
  });

  test('into a new file, and only once from two packages', async () => {
    const files = { 'api/CLAUDE.md': `A.\n\n${WIDE}\n`, 'web/CLAUDE.md': `B.\n\n${WIDE}\n` };
    expect((await fix(rule, { files })).changed).toEqual({ 'CLAUDE.md': `${WIDE}\n`, 'api/CLAUDE.md': 'A.\n' });
  });

  test('past a generated block', async () => {
    const root = '<!-- BEGIN x -->\n# Shop\n\n## Tool\n<!-- END x -->\n';
    expect((await fix(rule, nested(`A.\n\n${WIDE}\n`, root))).changed['CLAUDE.md']).toBe(`${root}\n${WIDE}\n`);
  });

  test('but not from a private file, nor where Codex would lose it', async () => {
    expect((await fix(rule, { files: { 'CLAUDE.md': '# Shop\n', 'api/CLAUDE.local.md': WIDE } })).changed).toEqual({});
    const files = { 'CLAUDE.md': '# Shop\n', 'api/CLAUDE.md': '@AGENTS.md\n', 'api/AGENTS.md': `A.\n\n${WIDE}\n` };
    expect(await fix(rule, { files })).toEqual({ changed: {}, refused: [expect.stringContaining('Codex')] });
  });
});

describe('--fix --unsafe', () => {
  test('moves other rules under headings that name their folder or paths', async () => {
    const files = {
      ...nested(`# API\n\n## Never\n\n- Deploy on a Friday\n- Use enums\n\n## Style\n\nYou MUST test.\n`).files,
      '.claude/rules/db.md':
        '---\npaths: ["db/**", "*.sql"]\n---\n\nUse snake case.\n\nBefore pushing, run:\n\n```sh\nmake db\n```\n',
    };
    expect((await fix(rule, { files })).changed).toEqual({});
    expect((await fix(rule, { files }, { unsafe: true })).changed).toEqual({
      'CLAUDE.md':
        '# Shop\n\n## Rules for `db/**`, `*.sql`\n\nBefore pushing, run:\n\n```sh\nmake db\n```\n\n## Rules for `api/`\n\n### Never\n\n- Deploy on a Friday\n',
      'api/CLAUDE.md': '# API\n\n## Never\n\n- Use enums\n\n## Style\n\nYou MUST test.\n',
      '.claude/rules/db.md': '---\npaths: ["db/**", "*.sql"]\n---\n\nUse snake case.\n',
    });
  });

  test('finishes in one run with more files than it has passes', async () => {
    const names = Array.from({ length: 55 }, (_, index) => `p${index}/CLAUDE.md`);
    const files = Object.fromEntries(names.map((name, index) => [name, `A.\n\nNever deploy stage${index}.\n`]));
    const { changed } = await fix(rule, { files: { 'CLAUDE.md': '# Shop\n', ...files } }, { unsafe: true });
    expect(Object.keys(changed)).toHaveLength(56);
  });
});

test.for([
  'Never import this package anywhere in the repository.',
  'リポジトリ全体で、このパッケージを直接使わないこと。',
])('a rule that speaks of its own folder moves only under a heading: %s', async (text) => {
  const project = { files: { 'CLAUDE.md': 'Use pnpm.\n', 'api/CLAUDE.md': `- ${text}\n- Use zod.\n` } };
  expect((await fix(rule, project)).changed).toEqual({});
  expect((await fix(rule, project, { unsafe: true })).changed['CLAUDE.md']).toContain('## Rules for `api/`');
});
