import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectRoot } from '../support/cli.ts';
import { eslint, ESLINT_10, eslintConfig, ESLINTS, type FileResult } from '../support/hosts.ts';
import { temporaryTree } from '../support/tree.ts';
import { NATIVE, SECRET } from './samples.ts';

// The full-width space is one that JavaScript rules object to.
const files = {
  ...NATIVE,
  'AGENTS.md': '# Guide\n\n設定は\u3000です。 See @.env first.\n',
  '.env': 'KEY=1\n',
  'README.md': '# Readme\n\n### Too deep\n',
};

/** The rules that report, for each Markdown file that ESLint took. */
function rulesByFile(results: FileResult[], root: string) {
  const entries = results
    .filter(({ filePath }) => filePath.endsWith('.md'))
    .map(({ filePath, messages }) => [path.relative(root, filePath), messages.map(({ ruleId }) => ruleId)] as const);
  return Object.fromEntries(entries);
}

function lintWith(host: { bin: string }, expression: string, more = {}, symlinks = {}) {
  const { repo } = temporaryTree({
    files: { ...files, ...more, 'eslint.config.mjs': eslintConfig(expression) },
    symlinks,
  });
  return rulesByFile(eslint(host, repo, ['.', '--ignore-pattern', '*.mjs']), repo);
}

describe.each(ESLINTS)('ESLint $major', (host) => {
  test.for([
    'claudeLint.configs.recommended',
    '[claudeLint.configs.recommended]',
    '[...claudeLint.configs.recommended]',
    'defineConfig(claudeLint.configs.recommended)',
    'defineConfig([{ extends: [claudeLint.configs.recommended] }])',
    "defineConfig({ plugins: { 'claude-lint': claudeLint }, extends: ['claude-lint/recommended'] })",
    'typescript.config(claudeLint.configs.recommended)',
  ])('takes instruction files only: %s', (expression) => {
    expect(lintWith(host, expression)).toEqual({ 'AGENTS.md': [SECRET] });
  });

  const raised = `rules: { '${SECRET}': 'error' }`;
  test.for([
    [`[claudeLint.configs.recommended, { ${raised} }]`, []],
    [`[{ rules: {} }, ...claudeLint.configs.recommended, { ${raised} }]`, []],
    [`defineConfig(claudeLint.configs.recommended, { ${raised} })`, []],
    [`[claudeLint.configs.recommended, { files: ['**/*.md'], ${raised} }]`, ['README.md']],
    [`defineConfig({ files: ['**/*.md'], extends: [claudeLint.configs.recommended], ${raised} })`, ['README.md']],
    [`defineConfig({ files: ['**/*.{js,md}'], extends: [claudeLint.configs.recommended] })`, ['README.md']],
  ] as const)('takes a usual form, and leaves scripts as they were: %s', ([form, others]) => {
    const config = eslintConfig(`[...${form}, { rules: { 'no-var': 'error' } }]`);
    const scripts = { 'A.js': 'var a;\n', 'lib/z.js': 'var z;\n' };
    const { repo } = temporaryTree({ files: { ...files, ...scripts, 'eslint.config.mjs': config } });
    const found = eslint(host, repo).map(({ filePath, messages }) => [
      path.relative(repo, filePath),
      messages.map(({ ruleId, severity }) => `${ruleId} ${severity}`),
    ]);
    expect(Object.fromEntries(found)).toEqual({
      'AGENTS.md': [`${SECRET} ${form.includes(raised) ? 2 : 1}`],
      'A.js': ['no-var 2'],
      'lib/z.js': ['no-var 2'],
      'eslint.config.mjs': [],
      ...Object.fromEntries(others.map((name) => [name, []])),
    });
  });

  test('says so where code cannot be told from an instruction file', () => {
    const config = eslintConfig("[claudeLint.configs.recommended, { files: ['*.{md,ts}'] }]");
    const { repo } = temporaryTree({ files: { ...files, 'z.ts': 'var z;\n', 'eslint.config.mjs': config } });
    expect(eslint(host, repo, ['AGENTS.md', 'z.ts'])[1]!.messages).toMatchObject([
      { fatal: true, message: expect.stringContaining('with the dots') as string },
    ]);
  });

  test("a rule's block for all Markdown leaves @eslint/markdown its files", () => {
    const expression = `defineConfig(markdown.configs.recommended, [...claudeLint.configs.recommended], { files: ['**/*.md'], ${raised} })`;
    expect(lintWith(host, expression)).toEqual({ 'AGENTS.md': [SECRET], 'README.md': ['markdown/heading-increment'] });
  });

  test('loads from a CommonJS configuration', () => {
    const config = `module.exports = [require(${JSON.stringify(`${projectRoot}dist/eslint.cjs`)}).configs.recommended];`;
    const { repo } = temporaryTree({ files: { ...files, 'eslint.config.cjs': config } });
    expect(rulesByFile(eslint(host, repo), repo)).toEqual({ 'AGENTS.md': [SECRET] });
  });

  test.for([
    '[js.configs.all, claudeLint.configs.recommended]',
    '[claudeLint.configs.recommended, js.configs.all]',
    '[...typescript.configs.all, claudeLint.configs.recommended]',
    '[claudeLint.configs.recommended, ...typescript.configs.all]',
  ])('is not disturbed by rules that name no files: %s', (expression) => {
    // @eslint/js lists the rules of the newest ESLint, so each ESLint gets its own list.
    const own = path.join(host.bin, '../../lib/rules');
    const names = fs.readdirSync(own).flatMap((file) => /^(?!index\.)(.+)\.js$/.exec(file)?.[1] ?? []);
    const all = JSON.stringify({ rules: Object.fromEntries(names.map((name) => [name, 'error'])) });
    expect(lintWith(host, expression.replace('js.configs.all', all))).toEqual({ 'AGENTS.md': [SECRET] });
  });

  test.for([
    "defineConfig(markdown.configs.recommended, claudeLint.configs['rules-only'])",
    "defineConfig(claudeLint.configs['rules-only'], markdown.configs.recommended)",
  ])('runs beside @eslint/markdown, past a dangling link: %s', (expression) => {
    const more = { 'AGENTS.md': `${files['AGENTS.md']}\n### Too deep\n` };
    expect(lintWith(host, expression, more, { 'docs/gone.md': 'nowhere.md' })).toEqual({
      'AGENTS.md': [SECRET, 'markdown/heading-increment'],
      'README.md': ['markdown/heading-increment'],
    });
  });

  test("after @eslint/markdown's preset, leaves it the other files", () => {
    const expression = 'defineConfig(markdown.configs.recommended, claudeLint.configs.recommended)';
    expect(lintWith(host, expression)).toEqual({ 'AGENTS.md': [SECRET], 'README.md': ['markdown/heading-increment'] });
  });

  test("takes its files back from @eslint/markdown's processor", () => {
    const expression = 'defineConfig(markdown.configs.processor, claudeLint.configs.recommended)';
    expect(lintWith(host, expression)).toEqual({ 'AGENTS.md': [SECRET], 'README.md': [] });
  });

  test('passes over links that lead nowhere or to a folder', () => {
    const symlinks = { 'a/CLAUDE.md': 'gone.md', 'b/CLAUDE.md': 'CLAUDE.md', 'c/CLAUDE.md': '../a' };
    expect(Object.keys(lintWith(host, '[claudeLint.configs.recommended]', {}, symlinks))).toEqual(['AGENTS.md']);
  });

  test.for([
    ['{ "rules": ', 'claude-lint.config.json is not valid JSON'],
    ['{ "rules": { "no-secret-import": "off" } }', 'Did you mean "no-secret-imports"?'],
  ] as const)('reports a broken configuration as a message: %s', ([text, expected]) => {
    const { repo } = temporaryTree({
      files: { ...files, 'claude-lint.config.json': text, 'eslint.config.mjs': eslintConfig() },
    });
    expect(eslint(host, repo).flatMap(({ messages }) => messages)).toEqual([
      {
        ruleId: null,
        fatal: true,
        severity: 2,
        line: 1,
        column: 1,
        message: expect.stringContaining(expected) as string,
      },
    ]);
  });
});

test('takes skills, commands, subagents, rules and imported files, but no samples or ignored files', () => {
  const taken = [
    '.claude/agents/helper.md',
    '.claude/commands/go.md',
    '.claude/rules/deep/style.md',
    '.claude/skills/ship/SKILL.md',
    'CLAUDE.md',
    'docs/imported.md',
  ];
  const left = ['.claude/skills/ship/notes.md', 'docs/other.md', 'test/fixtures/CLAUDE.md', 'build/CLAUDE.md'];
  const text = (name: string) => `---\nname: ship\ndescription: Ships ${name}\n---\n\nText of ${name}.\n`;
  const { repo } = temporaryTree({
    files: {
      ...Object.fromEntries([...taken, ...left].map((name) => [name, text(name)])),
      'CLAUDE.md': '@docs/imported.md\n',
      '.gitignore': 'build\n',
      'eslint.config.mjs': eslintConfig(),
    },
  });
  expect(Object.keys(rulesByFile(eslint(ESLINT_10, repo), repo)).sort()).toEqual(taken);
});

test('without git, the folder of the ESLint configuration is the root', () => {
  const { repo } = temporaryTree({
    git: false,
    files: {
      'CLAUDE.md': '@docs/a.md\n',
      'docs/a.md': '@../.env\n',
      '.env': 'KEY=1\n',
      'eslint.config.mjs': eslintConfig(),
    },
  });
  expect(rulesByFile(eslint(ESLINT_10, repo), repo)['docs/a.md']).toEqual([SECRET]);
});

test('the rules work when listed by hand, with no processor', () => {
  const expression = `[{ files: ['AGENTS.md'], plugins: { 'claude-lint': claudeLint }, language: 'claude-lint/instructions', rules: { '${SECRET}': 'error' } }]`;
  expect(lintWith(ESLINT_10, expression)).toEqual({ 'AGENTS.md': [SECRET] });
});
