import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { rules } from '@claude-lint/rules';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { FIXABLE, NATIVE, SECRET } from '../ecosystem/samples.ts';
import { bin, projectRoot } from '../support/cli.ts';
import { inNewProcess } from '../support/programs.ts';
import { temporaryFolder, temporaryTree } from '../support/tree.ts';
import { attempt, commitAll, freshCheckout, succeed } from './shell.ts';

const INSTALL = ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline'];
const tool = (name: string) => `${projectRoot}node_modules/.bin/${name}`;
const gitUrl = () => `git+${pathToFileURL(freshCheckout(temporaryFolder())).href}`;

const packed = fs.mkdtempSync(path.join(os.tmpdir(), 'claude-lint-'));
const tarball = path.join(packed, `${manifest.name}-${manifest.version}.tgz`);
beforeAll(() => void succeed(projectRoot, ['npm', 'pack', '--pack-destination', packed]));
afterAll(() => fs.rmSync(packed, { recursive: true, force: true }));

/** The comment makes the command load ESLint's Linter. */
function newProject(more: Record<string, string> = {}): string {
  const files = {
    ...NATIVE,
    'package.json': '{ "name": "user", "private": true }',
    '.gitignore': 'node_modules\n',
    '.env': 'KEY=1\n',
    'AGENTS.md': 'See @.env first.\n\n<!-- eslint-disable claude-lint/no-broken-imports -->\n',
  };
  return temporaryTree({ files: { ...files, ...more } }).repo;
}

function expectLintAndFix(project: string, command: string[]): void {
  expect(succeed(project, command)).toContain(SECRET);
  const disabled = '\n<!-- eslint-disable claude-lint/no-secret-imports -->\nSee @.env first.\n';
  fs.mkdirSync(`${project}/docs`);
  for (const [name, text] of Object.entries({ ...FIXABLE.files, 'AGENTS.md': FIXABLE.text + disabled })) {
    fs.writeFileSync(`${project}/${name}`, text);
  }
  expect(succeed(project, [...command, '--fix'])).not.toContain(SECRET);
  expect(fs.readFileSync(`${project}/AGENTS.md`, 'utf8')).toBe(FIXABLE.fixed + disabled);
}

test('publint and arethetypeswrong find nothing', () => {
  succeed(packed, [tool('publint'), 'run', '--strict', tarball]);
  succeed(packed, [tool('attw'), tarball]);
});

test('the tarball installs, with its schema, rule pages and licences', () => {
  const project = newProject();
  succeed(project, [...INSTALL, tarball]);
  expectLintAndFix(project, ['npx', '--no', '--', 'claude-lint']);

  const read = (name: string) => fs.readFileSync(`${project}/node_modules/claude-lint/${name}`, 'utf8');
  for (const { name } of rules) {
    expect(read(`docs/rules/${name}.md`)).toContain(name);
    expect(read('schema.json')).toContain(name);
  }
  const licences = read('dist/THIRD-PARTY-LICENSES.txt');
  for (const name of ['remark-parse', 'js-yaml', 'unified']) {
    expect(licences).toMatch(new RegExp(`^${name} \\d.*\n\n[^]{0,200}Copyright`, 'm'));
  }
  expect(licences).not.toMatch(/^eslint \d/m);
});

test('the tarball installs globally', () => {
  const prefix = temporaryFolder();
  succeed(prefix, [...INSTALL, '--global', '--prefix', prefix, tarball]);
  expectLintAndFix(newProject(), [`${prefix}/bin/claude-lint`]);
});

// Older versions of Node have no cache, or no way to get the functions that a run has compiled into it.
test.runIf(parseInt(process.versions.node) >= 24)("a lint leaves what it has compiled in Node's cache", () => {
  const [project, temporary] = [newProject(), temporaryFolder()];
  const lint = (...args: string[]) =>
    inNewProcess([bin, ...args], project, { TMPDIR: temporary, NODE_DEBUG_NATIVE: 'COMPILE_CACHE' });
  const cached = () =>
    fs.readdirSync(temporary, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  lint('--version');
  expect(cached()).toEqual([]);
  const { stdout } = lint();
  expect(stdout).toContain(SECRET);
  const [file, size] = cached()
    .map(({ parentPath, name }) => path.join(parentPath, name))
    .map((one) => [one, fs.statSync(one).size] as const)
    .sort(([, a], [, b]) => b - a)[0]!;
  // Stored before the run, it would be about half the size of the bundle.
  expect(size).toBeGreaterThan(0.75 * fs.statSync(`${projectRoot}dist/lint.cjs`).size);
  expect(lint()).toMatchObject({ stdout, stderr: expect.stringMatching(/lint\.cjs was accepted/) as string });
  fs.truncateSync(file, size >> 1);
  expect(lint().stdout).toBe(stdout);
});

// Some of ESLint's own dependencies ask for Node 22. Under Node 20, Yarn 1 refuses them unless ESLint is optional, and
// npm leaves an optional ESLint out unless another package needs it, as @eslint-community/eslint-utils does.
test.for([
  ['yarn@1', 'yarn'],
  ['@yarnpkg/cli-dist@4', 'yarn'],
  ['pnpm@12', 'pnpm'],
] as const)('%s installs the packed package', ([name, program]) => {
  const tools = temporaryFolder();
  succeed(tools, [...INSTALL, '--prefix', tools, name]);
  const manager = `${tools}/node_modules/.bin/${program}`;
  const project = newProject();
  succeed(project, [manager, 'add', '-D', `claude-lint@file:${tarball}`]);
  expectLintAndFix(project, [manager, 'claude-lint']);
});

test('a git URL installs', () => {
  const project = newProject();
  succeed(project, [...INSTALL, '--save-dev', gitUrl()]);
  expectLintAndFix(project, ['npx', '--no', '--', 'claude-lint']);
  expect(fs.existsSync(`${project}/node_modules/claude-lint/dist/eslint.d.ts`)).toBe(true);
});

test('a git URL installs globally', () => {
  const prefix = temporaryFolder();
  succeed(prefix, [...INSTALL, '--global', '--prefix', prefix, gitUrl()]);
  expectLintAndFix(newProject(), [`${prefix}/bin/claude-lint`]);
});

const USE = `
const one: Linter.Config[] = [claudeLint.configs.recommended, ...claudeLint.configs['rules-only']];
export const configs = defineConfig(one, [...claudeLint.configs.recommended], { plugins: { 'claude-lint': claudeLint } });
// @ts-expect-error There is no such preset.
void claudeLint.configs.missing;
// @ts-expect-error There is no such layout.
export const wrong: LintOptions = { config: { layout: 'flat' } };
const rule = defineRule({
  meta: { messages: { deep: 'Too deep.' } },
  create: (context) => ({
    heading(node) {
      // @ts-expect-error A heading has no such field.
      void node.url;
      if (node.depth > context.project.packages.length) context.report({ node, messageId: 'deep' });
    },
  }),
});
defineConfig({ plugins: { team: { rules: { rule } } } });
void testRule(rule, { invalid: [{ files: { 'AGENTS.md': '## Two' }, errors: [{ line: 1 }] }] });
const loaded: string = explain({ user: false }).loaded[0]!.path;
void lint().then(([result]) => console.log(result!.messages[0]!.ruleId, loaded, typeof remarkClaudeLint()));
`;
const SHARED_IMPORTS = `import { defineRule, explain, lint, type LintOptions, testRule } from 'claude-lint';
import type { Linter } from 'eslint';
import { defineConfig } from 'eslint/config';
`;

test.for([9, 10])('every export works and has types, by import and by require, with ESLint %i', (major) => {
  const project = newProject({
    'eslint.config.mjs':
      "import claudeLint from 'claude-lint/eslint';\nexport default [claudeLint.configs.recommended];\n",
    'use.mts': `${SHARED_IMPORTS}import claudeLint from 'claude-lint/eslint';
      import remarkClaudeLint from 'claude-lint/remark';
      import { remark } from 'remark';
      remark().use(remarkClaudeLint);${USE}`,
    'use.cts': `${SHARED_IMPORTS}import claudeLint = require('claude-lint/eslint');
      import remarkClaudeLint = require('claude-lint/remark');${USE}`,
  });
  succeed(project, [...INSTALL, tarball, `eslint@${major}`, 'remark-cli@12', '@types/node@20']);
  expect(succeed(project, ['npm', 'ls', '--all', '--parseable', 'eslint']).trim().split('\n')).toHaveLength(1);
  expect(succeed(project, ['npx', '--no', 'eslint', '.'])).toContain(SECRET);
  const fromRemark = attempt(project, ['npx', '--no', '--', 'remark', '--use', 'claude-lint/remark', 'AGENTS.md']);
  expect(fromRemark.stderr).toContain('no-secret-imports');

  succeed(project, [tool('tsc'), '--strict', '--module', 'node16', '--types', 'node', 'use.mts', 'use.cts']);
  for (const file of ['use.mjs', 'use.cjs']) {
    expect(succeed(project, [process.execPath, file])).toBe(`${SECRET} AGENTS.md function\n`);
  }
});

test("the lint-staged recipe stops a commit that renames an import's target", () => {
  const recipe = /^\{\n {2}"lint-staged"[^]*?^\}$/m.exec(fs.readFileSync(`${projectRoot}docs/ci.md`, 'utf8'))![0];
  const project = newProject({ ...FIXABLE.files, 'AGENTS.md': FIXABLE.fixed, 'package.json': recipe });
  succeed(project, [...INSTALL, tarball, 'lint-staged@16']);
  commitAll(project);
  succeed(project, ['git', 'mv', 'docs/setup.md', 'first-steps.txt']);
  const { status, stderr } = attempt(project, ['npx', '--no', 'lint-staged'], { GIT_AUTHOR_NAME: 'test' });
  expect(stderr).toContain(FIXABLE.rule);
  expect(status).toBe(1);
});

test('the pre-commit hooks report and fix', () => {
  const hooks = freshCheckout(temporaryFolder());
  const project = newProject({ ...FIXABLE.files, 'AGENTS.md': FIXABLE.text });
  succeed(project, [...INSTALL, tarball]);
  succeed(project, ['git', 'add', '--all']);
  const run = (id: string, ...flags: string[]) =>
    attempt(project, ['pre-commit', 'try-repo', hooks, id, ...flags], { PRE_COMMIT_HOME: temporaryFolder() });

  expect(run('claude-lint')).toMatchObject({ status: 1, stdout: expect.stringContaining(FIXABLE.rule) as string });
  const atMessage = run('claude-lint', '--hook-stage', 'commit-msg', '--commit-msg-filename', 'AGENTS.md');
  expect(atMessage.stdout).toContain('No hook with id `claude-lint` in stage `commit-msg`');
  expect(run('claude-lint-fix').stdout).toContain('files were modified by this hook');
  expect(fs.readFileSync(`${project}/AGENTS.md`, 'utf8')).toBe(FIXABLE.fixed);
  succeed(project, ['git', 'add', '--all']);
  expect(run('claude-lint').status).toBe(0);
});
