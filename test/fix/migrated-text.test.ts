// How the files read after a plain --fix.
import { MIRROR_NOTE } from '@claude-lint/rules';
import { editedTree } from '../support/history.ts';
import { run } from '@claude-lint/engine';
import { format } from 'prettier';
import { expect, test } from 'vitest';

/** The new text of each file that changes, and the rules that still report. */
async function fixed(files: Record<string, string>, options: { unsafe?: boolean } = {}) {
  const [outcome] = await run({ cwd: editedTree({ files }).cwd, fix: 'dry-run', ...options });
  const { workspace, changes, problems, refused } = outcome!.fixed!;
  const texts = Object.fromEntries(changes.map(({ path }) => [workspace.nameOf(path), workspace.textOf(path)]));
  return { texts, left: [...problems, ...refused.map(({ problem }) => problem)].map(({ ruleId }) => ruleId) };
}

test.for(['Build with `make all`.', 'Releases are in AGENTS.md too.'])(
  'a pointer with the leftover %j keeps it, and AGENTS.md arrives in every package',
  async (leftover) => {
    const { texts, left } = await fixed({
      'AGENTS.md': '# Guide\n\nBuild with `make all`.\n\nStore times in UTC.\n\nAmounts are cents.\n\nRetry jobs.\n',
      'CLAUDE.md': `See AGENTS.md.\n\nAsk first.\n\nUse plan mode.\n\n${leftover}\n`,
      'api/package.json': '{}',
    });
    expect(texts['CLAUDE.md']).toBe(texts['AGENTS.md']);
    expect(texts['.claude/CLAUDE.md']).toContain('Ask first.\n\nUse plan mode.');
    expect(left).not.toContain('claude-lint/no-import-gap');
  },
);

test.for(['See AGENTS.md.', '@AGENTS.md'])('a remark on why the file says only %j does not move', async (pointer) => {
  const files = {
    'AGENTS.md': '# Guide\n\nStore times in UTC.\n',
    'CLAUDE.md': `${pointer}\n\nAsk first.\n\nThis file is kept for old tools.\n`,
    'api/AGENTS.md': 'Retry jobs.\n',
    'api/CLAUDE.md': '@AGENTS.md\n',
    'api/.claude/settings.json': '{}',
  };
  const [outcome] = await run({ cwd: editedTree({ files }).cwd, fix: 'dry-run' });
  expect(outcome!.fixed!.changes).toEqual([]);
  expect(outcome!.fixed!.refused.map(({ reason }) => reason)).toEqual([expect.stringContaining('CLAUDE.md:5')]);
});

const pointing = (claudeMd: string) => fixed({ 'AGENTS.md': 'Store times in UTC.\n', 'CLAUDE.md': `${claudeMd}\n` });

test.for([
  'See [AGENTS.md](./AGENTS.md) for the project overview, build commands, and architecture.',
  'Read AGENTS.md, which contains the build commands and conventions.',
  '# Claude Code\n\nAll development guidelines are in [AGENTS.md](./AGENTS.md).',
  '# Shop\n\n## Instructions\n\nSee AGENTS.md.',
])('a mirror takes the place of %j, with nothing left over', async (claudeMd) => {
  expect(Object.keys((await pointing(claudeMd)).texts).sort()).toEqual(['AGENTS.md', 'CLAUDE.md']);
});

test.for([
  'See AGENTS.md for the commands, and test the code.',
  'Read AGENTS.md for the architecture before you start.',
  'See AGENTS.md.\n\nPut nothing in this file.',
  '<!-- Keep everything in AGENTS.md -->\nSee AGENTS.md.',
])('%j is neither deleted nor given a file of its own', async (claudeMd) => {
  expect((await pointing(claudeMd)).texts).toEqual({});
});

test("a mention of a nested file follows the text, and one of the root's mirror stays", async () => {
  const list = (name: string) => `- [api](api/${name})\n- [\`web/${name}\`](web/${name})\n- \`web/${name}\`\n`;
  const { texts, left } = await fixed({
    'CLAUDE.md': list('CLAUDE.md'),
    'api/CLAUDE.md': 'Obey the [root guide](../CLAUDE.md).\n',
    'web/CLAUDE.md': 'Use hooks.\n',
    'web/ui/package.json': '{}',
  });
  expect(texts['AGENTS.md']).toBe(`${MIRROR_NOTE}\n\n${list('AGENTS.md')}`);
  expect(texts['CLAUDE.md']).toBe(texts['AGENTS.md']);
  expect(texts['api/AGENTS.md']).toBe('Obey the [root guide](../CLAUDE.md).\n');
  expect(left).toEqual([]);
});

test.for([
  ['Facts belong in this file (`%`).'],
  ['Keep this % short, and run `wc CLAUDE.md`.'],
  ['```\nshop/\n├── %  # this file\n└── src/\n```'],
  ['```\nshop/\n├── CLAUDE.md  # house rules\n└── src/\n```'],
  ['Update CLAUDE.md after each release.'],
  ['Claude Code reads this CLAUDE.md.'],
])('in a mirror, only the name for itself changes: %j', async ([text]) => {
  const { texts } = await fixed({ 'CLAUDE.md': `${text!.replace('%', 'CLAUDE.md')}\n` });
  const expected = `${MIRROR_NOTE}\n\n${text!.replace('%', 'AGENTS.md')}\n`;
  expect(texts).toEqual({ 'AGENTS.md': expected, 'CLAUDE.md': expected });
});

test('what is said of all nested files stays where each becomes a mirror', async () => {
  const files = { 'CLAUDE.md': 'Read the nearest CLAUDE.md.\n', 'api/CLAUDE.md': 'Retry.\n', 'api/jobs/go.mod': '' };
  expect((await fixed(files)).texts['AGENTS.md']).toContain('Read the nearest CLAUDE.md.');
});

test('a report that a skill prints is no diagram of the repository', async () => {
  const skill = '---\ndescription: Sets up.\n---\n\n```\nCLAUDE.md   [updated]\n```\n';
  const { texts } = await fixed({ 'api/CLAUDE.md': 'Retry.\n', 'api/.claude/skills/set-up/SKILL.md': skill });
  expect(Object.keys(texts).sort()).toEqual(['api/AGENTS.md', 'api/CLAUDE.md']);
});

test('what is said of all nested files stays while one of them does', async () => {
  const { texts } = await fixed({
    'CLAUDE.md': 'Read the nearest CLAUDE.md.\n',
    'api/CLAUDE.md': 'Retry jobs.\n',
    'web/CLAUDE.md': 'Use hooks.\n',
    '.gitignore': 'web/AGENTS.md\n',
  });
  expect(texts['api/AGENTS.md']).toBe('Retry jobs.\n');
  expect(texts['AGENTS.md']).toContain('Read the nearest CLAUDE.md.');
});

test.for([
  ['# Claude Code Guidelines for Jobs', '# Agent Guidelines for Jobs'],
  ['# Jobs: Claude Instructions', '# Jobs: Agent Instructions'],
  ['# Claude', '# Agents'],
  ['Short guidance for Claude Code working on this app.', 'Short guidance for coding agents working on this app.'],
  ['# Claude Code Usage Monitor', '# Claude Code Usage Monitor'],
])('the opening %j becomes %j', async ([before, after]) => {
  const { texts } = await fixed({ 'api/CLAUDE.md': `${before}\n\nRetry jobs.\n` });
  expect(texts['api/AGENTS.md']).toBe(`${after}\n\nRetry jobs.\n`);
});

test.for([
  ['<!-- SPDX-License-Identifier: MIT -->\n', '\n'],
  ['<!--\r\nCopyright 2020 Acme\r\n\r\nAll rights reserved.\r\n-->\r\n', '\r\n'],
  ['\uFEFF<!-- SPDX-FileCopyrightText: Acme -->\n<!-- SPDX-License-Identifier: MIT -->\n', '\n'],
])('the comment of a mirror goes below the licence %j', async ([licence, eol]) => {
  const { texts } = await fixed({ 'CLAUDE.md': `${licence}# Guide${eol}${eol}Use pnpm.${eol}` });
  const text = `${licence}${MIRROR_NOTE}${eol}${eol}# Guide${eol}${eol}Use pnpm.${eol}`;
  expect(texts).toEqual({ 'AGENTS.md': text, 'CLAUDE.md': text });
});

test.for(['.clinerules/a.md', '.cursorrules', '.github/copilot-instructions.md', 'GEMINI.md'])(
  'a mention in %s follows the text',
  async (name) => {
    const text = (file: string) => `Read \`api/${file}\`.\n\nEach app has its own ${file}.\n`;
    const { texts } = await fixed({ 'api/CLAUDE.md': 'Retry jobs.\n', [name]: text('CLAUDE.md') });
    expect(texts[name]).toBe(text('AGENTS.md'));
  },
);

test('a static asset that a script publishes is no instruction file to migrate', async () => {
  const files = { 'site/static/CLAUDE.md': 'Call our API with a key.\n' };
  expect(await fixed({ ...files, 'ship.sh': 'cp site/static/CLAUDE.md out/\n' })).toEqual({ texts: {}, left: [] });
  expect((await fixed(files)).texts).toHaveProperty(['site/static/AGENTS.md']);
});

test.for([
  ['package.json', '@acme/kit', 'node_modules', 'kit/README.md'],
  ['composer.json', 'acme/kit', 'vendor', 'kit/CLAUDE.md'],
])('a file that users read in the package that %s installs is not migrated', async ([manifest, name, store, place]) => {
  const pointingAt = (installed: string) => ({
    [`kit/${manifest}`]: JSON.stringify({ name }),
    'kit/CLAUDE.md': 'Call our API with a key.\n',
    [place!]: `Point your agent at ${store}/${installed}/CLAUDE.md today.\n`,
  });
  expect(await fixed(pointingAt(name!))).toEqual({ texts: {}, left: [] });
  expect((await fixed(pointingAt('acme/other'))).texts).toHaveProperty(['kit/AGENTS.md']);
});

test('the CLAUDE.md that a plugin ships is not migrated', async () => {
  const plugin = { 'kit/.claude-plugin/plugin.json': '{"name":"kit"}', 'kit/CLAUDE.md': 'Plan before you edit.\n' };
  expect((await fixed(plugin)).texts).toEqual({});
});

test.for(['is a pointer to this file', 'is only a symlink'])('a text may say that CLAUDE.md %s', async (words) => {
  const guide = { 'web/AGENTS.md': `The package's \`CLAUDE.md\` ${words}.\n`, 'web/CLAUDE.md': '@AGENTS.md\n' };
  const { texts } = await fixed({ ...guide, 'api/CLAUDE.md': 'Retry jobs.\n' });
  expect(Object.keys(texts).sort()).toEqual(['api/AGENTS.md', 'api/CLAUDE.md']);
});

test('a Cursor rule that attaches a CLAUDE.md follows the text', async () => {
  const rule = (name: string) => `---\nalwaysApply: true\n---\n\nBe brief.\n\n@file ${name}\n`;
  const { texts } = await fixed({ 'api/CLAUDE.md': 'Retry jobs.\n', 'api/.cursor/rules/a.mdc': rule('CLAUDE.md') });
  expect(texts['api/.cursor/rules/a.mdc']).toBe(rule('AGENTS.md'));
});

test.for([
  ['# Jobs CLAUDE.md', '# Jobs AGENTS.md'],
  ['# `CLAUDE.md` for the job queue', '# `AGENTS.md` for the job queue'],
  ['# CLAUDE.md - Jobs', '# AGENTS.md - Jobs'],
  ['# CLAUDE.md checker'],
  ['# What goes in a CLAUDE.md'],
  ['# Parsing `CLAUDE.md`'],
  ['# Claude\n\nThe client for the Claude API.'],
  ['# CLAUDE.md\n\n- [Top](#claudemd)'],
  ['# Claude Code Guidelines\n\n- [Top](#claude-code-guidelines)'],
  ['# CLAUDE.md: a guide for Claude Code', '# AGENTS.md: a guide for Coding Agents'],
])('a title is reworded only as a label that no link leads to: %j', async ([before, after = before]) => {
  const { texts } = await fixed({ 'api/CLAUDE.md': `${before}\n\nRetry jobs.\n` });
  expect(texts['api/AGENTS.md']).toBe(`${after}\n\nRetry jobs.\n`);
});

test.for(['# Always sign commits', '# Shop: use pnpm', '# Card vault (audited every quarter)'])(
  'the title %j says more than a name, and outlasts the pointer below it',
  async (title) => {
    expect((await pointing(`${title}\n\nSee AGENTS.md.`)).texts['.claude/CLAUDE.md']).toBe(`${title}\n`);
    const { texts } = await fixed({ 'AGENTS.md': `${title}\n\nSee CLAUDE.md.\n`, 'CLAUDE.md': 'Retry jobs.\n' });
    expect(texts['AGENTS.md'] ?? title).toContain(title);
  },
);

test('a heading over nothing but the pointer goes with it', async () => {
  const { texts } = await pointing('## Setup\n\nSee AGENTS.md.\n\n## Reviews\n\nAsk first.');
  expect(texts['.claude/CLAUDE.md']).toBe('## Reviews\n\nAsk first.\n');
});

const afterApiMoves = async (text: string, more = {}) =>
  (await fixed({ 'CLAUDE.md': `${text}\n`, 'api/CLAUDE.md': 'Retry jobs.\n', ...more })).texts['AGENTS.md'];

test.for([
  'The log then says "cannot open api/CLAUDE.md here".',
  'The nightly job fails when `api/CLAUDE.md` is empty.',
  'A bot regenerates the table in api/CLAUDE.md.',
  '`api/CLAUDE.md` is parsed by the portal.',
  'We renamed the notes to api/CLAUDE.md last year.',
  'Delete api/CLAUDE.md~ if your editor leaves it.',
  'The wizard creates:\n\n```\ndemo/\n└── api/\n    └── CLAUDE.md\n```',
])('%j would be untrue of AGENTS.md, and stays', async (text) => {
  expect(await afterApiMoves(text)).toContain(text);
});

test.for([
  'For schema updates see api/%.',
  'The checks are in api/%.',
  'Read "api/%" first.',
  'See "Retries" in api/%.',
  'The layout:\n\n```\nshop/\n└── api/\n    └── %\n```',
])('%j follows the text', async (text) => {
  expect(await afterApiMoves(text.replace('%', 'CLAUDE.md'))).toContain(text.replace('%', 'AGENTS.md'));
});

test('what is said of all nested files stays while one is kept by `ignores`', async () => {
  const kept = { 'web/CLAUDE.md': 'Use hooks.\n', 'claude-lint.config.json': '{"ignores":["web/CLAUDE.md"]}' };
  expect(await afterApiMoves('Read the nearest CLAUDE.md.', kept)).toContain('nearest CLAUDE.md');
  const fixture = { 'test/fixtures/a/CLAUDE.md': 'Use hooks.\n' };
  expect(await afterApiMoves('Read the nearest CLAUDE.md.', fixture)).toContain('nearest AGENTS.md');
});

test('the CLAUDE.md of a plugin that only a marketplace declares is not migrated', async () => {
  const marketplace = JSON.stringify({ plugins: [{ name: 'kit', source: './kit' }] });
  const { texts } = await fixed({ '.claude-plugin/marketplace.json': marketplace, 'kit/CLAUDE.md': 'Plan first.\n' });
  expect(texts).toEqual({});
});

test.for(['', ':*'])('the rule that allows a command follows it, with the ending %j', async (ending) => {
  const command = (name: string) => `---\nallowed-tools: Bash(cat api/${name}${ending})\n---\n\n!\`cat api/${name}\`\n`;
  const { texts } = await fixed({ 'api/CLAUDE.md': 'Retry jobs.\n', '.claude/commands/a.md': command('CLAUDE.md') });
  expect(texts['.claude/commands/a.md']).toBe(command('AGENTS.md'));
});

test.for([
  'Document each task in %.',
  'Document all work in %.',
  'Read % and check the code first.',
  'Follow % and document your work.',
  'See %. Always document changes.',
  'See % and the docs directory.',
  'Read %, and test every change.',
  'See % for the setup, then restart.',
  'See % for the setup, and wipe the database.',
])('%j asks for more than reading, and is never deleted', async (sentence) => {
  for (const [name, other] of [
    ['CLAUDE.md', 'AGENTS.md'],
    ['AGENTS.md', 'CLAUDE.md'],
  ] as const) {
    const line = sentence.replace('%', other);
    const files = { [name]: `${line}\n`, [other]: 'Store times in UTC.\n' };
    expect(Object.values({ ...files, ...(await fixed(files)).texts }).join('')).toContain(line);
  }
});

test.for([
  'Read AGENTS.md and follow all its instructions.',
  'Before making any change, read AGENTS.md.',
  'Always follow the rules in AGENTS.md.',
  'See AGENTS.md for the architecture, build commands, and code style.',
])('%j only points, and gives way to a mirror', async (line) => {
  const { texts } = await pointing(line);
  expect(texts).toEqual({ 'AGENTS.md': texts['CLAUDE.md'], 'CLAUDE.md': `${MIRROR_NOTE}\n\nStore times in UTC.\n` });
});

test('a diagram that shows both files of a folder stays', async () => {
  const tree = '```\napi/\n├── AGENTS.md\n└── CLAUDE.md\n```';
  expect(await afterApiMoves(tree, { 'api/AGENTS.md': 'See CLAUDE.md.\n' })).toContain(tree);
});

const saidAtRoot = async (text: string, more = {}) =>
  (await afterApiMoves(text, more))!.replace(MIRROR_NOTE, '').trim();

test.for([
  'See [CLAUDE.md] and [the rules][CLAUDE.md].\n\n[CLAUDE.md]: api/%',
  'See [api/CLAUDE.md].\n\n[api/CLAUDE.md]: https://example.com/rules',
  '# Shop\n\n## Updating this CLAUDE.md\n\nAsk first.\n\n## Editing `api/CLAUDE.md`\n\nKeep `api/%` short.',
  'The public copy is a mirror; see `api/%` for how it is made.',
  'In the acme/billing repository, the rules are in `api/CLAUDE.md`.',
  'In your own project, start with `api/CLAUDE.md`.',
])('only what is marked follows the text in %j', async (text) => {
  expect(await saidAtRoot(text.replace('%', 'CLAUDE.md'))).toBe(text.replace('%', 'AGENTS.md'));
});

const WITH_OWN_SECTION = 'Retry jobs.\n\n## Claude Code only\n\nUse subagents.\n';

test('a mention of a stub that keeps text of its own stays', async () => {
  const text = 'Subagent tips are in [the notes](api/CLAUDE.md).';
  expect(await saidAtRoot(text, { 'api/CLAUDE.md': WITH_OWN_SECTION })).toBe(text);
});

test('a text with a link to one of its sections moves whole', async () => {
  const { texts, left } = await fixed({
    'CLAUDE.md': 'See [the tips](api/CLAUDE.md#claude-code-only).\n',
    'api/CLAUDE.md': WITH_OWN_SECTION,
  });
  expect(texts['AGENTS.md']).toContain('(api/AGENTS.md#claude-code-only)');
  expect([texts['api/AGENTS.md'], left]).toEqual([WITH_OWN_SECTION, []]);
});

test.for([
  [{ '.markdownlint.json': '{}' }, '# CLAUDE.md\n\n'],
  [{ '.markdownlint-cli2.yaml': 'config:\n  default: false\n  MD041: true\n' }, '# CLAUDE.md\n\n'],
  [{ 'package.json': '{ "scripts": { "lint": "markdownlint-cli2 **/*.md" } }' }, '# CLAUDE.md\n\n'],
  [{ '.pre-commit-config.yaml': 'repos:\n  - hooks:\n      - id: markdownlint\n' }, '# CLAUDE.md\n\n'],
  [{ '.markdownlint.jsonc': '{\n  // "MD041": false\n}' }, '# CLAUDE.md\n\n'],
  [{ '.markdownlint.jsonc': '{ "first-line-heading": false }' }, ''],
  [{ '.markdownlint.yml': 'default: false\n' }, ''],
  [{ 'web/.markdownlint.json': '{}' }, ''],
] as const)('with %j, a stub starts with %j', async ([files, title]) => {
  const { texts, left } = await fixed({ ...files, 'api/CLAUDE.md': '# Jobs\n\nRetry jobs.\n' });
  expect(texts['api/CLAUDE.md']).toBe(`${title}@AGENTS.md\n`);
  expect(left).toEqual([]);
});

test('under markdownlint, titles stay first and the comment of a mirror is wrapped', async () => {
  const { texts, left } = await fixed({
    '.markdownlint.json': '{}',
    'CLAUDE.md': '# Shop\n\nUse pnpm.\n',
    'GEMINI.md': '# Shop\n\nUse pnpm.\n',
    'api/CLAUDE.md': '# Jobs\n\nRetry jobs.\n\n## Claude Code only\n\nUse subagents.\n',
  });
  expect(texts['AGENTS.md']).toBe(`${MIRROR_NOTE.replace('text. ', 'text.\n')}\n\n# Shop\n\nUse pnpm.\n`);
  expect(texts['GEMINI.md']).toBe('# GEMINI.md\n\n@AGENTS.md\n');
  expect(texts['api/CLAUDE.md']).toBe('# Jobs\n\n@AGENTS.md\n\n## Claude Code only\n\nUse subagents.\n');
  expect(left).toEqual([]);
});

test.for(['', '\uFEFF'])("under markdownlint, GEMINI.md's own title stays above its import, after %j", async (bom) => {
  const files = { '.markdownlint.json': '{}', 'api/AGENTS.md': '# Jobs\n\nRetry jobs.\n' };
  const { texts } = await fixed(
    { ...files, 'api/GEMINI.md': `${bom}# Gemini\n\nUse the sandbox.\n` },
    { unsafe: true },
  );
  expect(texts['api/GEMINI.md']).toBe(`${bom}# Gemini\n\n@AGENTS.md\n\nUse the sandbox.\n`);
});

test.for([
  ['review.json', '{ "context": ["api/CLAUDE.md"] }', true],
  ['tools/prompt.py', 'rules = open("../api/CLAUDE.md").read()', true],
  ['check.sh', 'grep -q Retry "$ROOT/api/CLAUDE.md"', true],
  ['api/package.json', '{ "scripts": { "check": "grep Retry CLAUDE.md" } }', true],
  ['tools/prompt.py', 'run()  # as api/CLAUDE.md says', false],
  ['.prettierignore', 'api/CLAUDE.md', false],
  ['README.md', 'See api/CLAUDE.md.', false],
  ['review.json', '{ "context": ["web/api/CLAUDE.md"] }', false],
] as const)('%s with %j keeps the text in CLAUDE.md: %s', async ([name, line, isKept]) => {
  const { texts, left } = await fixed({ 'api/CLAUDE.md': 'Retry jobs.\n', [name]: `${line}\n` });
  expect(texts['api/CLAUDE.md']).toBe(isKept ? `${MIRROR_NOTE}\n\nRetry jobs.\n` : '@AGENTS.md\n');
  expect(left).toEqual([]);
});

test('a skill goes on calling a nested mirror by one name', async () => {
  const skill = '---\ndescription: Reviews.\n---\n\nRead `api/CLAUDE.md`. In a conflict, CLAUDE.md wins.\n';
  const { texts } = await fixed({
    'api/CLAUDE.md': 'Retry.\n',
    'api/jobs/go.mod': '',
    '.claude/skills/review/SKILL.md': skill,
  });
  expect(Object.keys(texts).sort()).toEqual(['api/AGENTS.md', 'api/CLAUDE.md']);
});

test('a heading goes with the paths below it, also while another nested file stays', async () => {
  const list = (name: string) => `Retry.\n\n## Related ${name} files\n\n- \`db/${name}\`: sessions\n`;
  const { texts } = await fixed({
    'api/CLAUDE.md': list('CLAUDE.md'),
    'db/CLAUDE.md': 'Use one session.\n',
    'web/CLAUDE.md': 'Use hooks.\n',
    '.gitignore': 'web/AGENTS.md\n',
  });
  expect(texts['api/AGENTS.md']).toBe(list('AGENTS.md'));
});

test('the mirror that a script needs stays one where Copilot is used', async () => {
  const { texts, left } = await fixed({
    'api/CLAUDE.md': WITH_OWN_SECTION,
    'check.sh': 'grep subagents api/CLAUDE.md\n',
    '.github/copilot-instructions.md': 'Be brief.\n',
  });
  expect([texts['api/CLAUDE.md'], left]).toEqual([`${MIRROR_NOTE}\n\n${WITH_OWN_SECTION}`, []]);
});

test("under markdownlint, Claude's own text gets a title and a copy for Copilot still gives way", async () => {
  const shared = '# CLAUDE.md\n\nUse pnpm.\n\nKeep amounts in cents.\n';
  const { texts } = await fixed({
    '.markdownlint.json': '{}',
    'CLAUDE.md': `${shared}\n## Claude Code only\n\nUse subagents.\n`,
    '.github/copilot-instructions.md': shared,
  });
  expect(texts['.claude/CLAUDE.md']).toMatch(/^# CLAUDE\.md\n\n## Claude Code only/);
  expect(texts['.github/copilot-instructions.md']).toMatch(/^# .*\n\n.*AGENTS\.md/);
});

test('text that markdownlint ignores by its name stays', async () => {
  const files = { '.markdownlint-cli2.jsonc': '{ "ignores": ["**/CLAUDE.md"] }', 'api/CLAUDE.md': 'Retry.\n' };
  expect((await fixed(files)).texts).toEqual({});
});

test.for([40, 80, 100])('a reworded opening is wrapped as Prettier does at %i columns', async (printWidth) => {
  const options = { proseWrap: 'always', printWidth } as const;
  const opening =
    'This file provides guidance to Claude Code (claude.ai/code) when working with code in this repository.';
  const pretty = (text: string) => format(text, { ...options, parser: 'markdown' });
  const before = await pretty(`# Jobs\n\n${opening} Keep it short.\n\nRetry jobs.\n`);
  const { texts } = await fixed({ '.prettierrc': JSON.stringify(options), 'api/CLAUDE.md': before });
  expect(texts['api/AGENTS.md']).toBe(await pretty(before.replace(/Claude\sCode\s\(.*?\)/, 'coding agents')));
});
