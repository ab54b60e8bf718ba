import { expect, test } from 'vitest';
import type { Edit } from '../../packages/core/src/plans/plan.ts';
import { copy, type Files, move, repositoryWith, stub } from '../../test/support/plans.ts';

const npm = (fields: object = {}) => JSON.stringify({ name: 'x', version: '1.0.0', ...fields }, null, 2);
const cargo = (fields: string) => `[package]\nname = "x"\nversion = "1.0.0"\n${fields}\n`;
const permissions = (lists: object) => JSON.stringify({ permissions: lists }, null, 2);
const NPM = { 'package.json': npm() };
const PLUGIN = { 'kit/.claude-plugin/plugin.json': '{"name":"kit"}' };
const SETTINGS = '.claude/settings.json';

const TEXTS = Object.fromEntries(
  ['.claude', 'docs', 'docs/inner', 'api'].map((folder) => [`${folder}/CLAUDE.md`, `In ${folder}.\n`]),
);
const moveIn = (folder: string) => move(`${folder}/CLAUDE.md`, `${folder}/AGENTS.md`);
const FROM_DOT_CLAUDE = move('.claude/CLAUDE.md');

/** The line that the refusal names, that file's text, what it says to add, the plan, and other files. */
type Case = [place: string, text: string, addition: string, edits?: Edit[], others?: Files];

/** Does as a refusal says: next to the list's last item, or on a line of its own. */
function withAdded(text: string, addition: string): string {
  const end = text.lastIndexOf(']');
  if (end === -1) return `${text}\n${/^ *- /m.test(text) ? '  - ' : text.includes('|') ? '  ' : ''}${addition}\n`;
  return `${text.slice(0, end)}, ${addition.startsWith('"') ? addition : `"${addition}"`}${text.slice(end)}`;
}

test.for<Case>([
  ['.npmignore:3', '# Ours\r\ntest\r\nCLAUDE*\r\n', 'AGENTS.md', copy(), NPM],
  ['.npmignore:1', 'claude.md', 'AGENTS.md', copy(), NPM],
  ['.npmignore:1', '**/CLAUDE.md\n!api/', 'api/AGENTS.md', moveIn('api'), NPM],
  ['.npmignore:1', '/.claude', 'AGENTS.md', FROM_DOT_CLAUDE, NPM],
  ['.npmignore:1', 'AGENTS.md', 'api/NOTES.md', copy('AGENTS.md', 'api/NOTES.md'), { ...NPM, 'AGENTS.md': 'A.\n' }],
  ['api/.npmignore:1', 'CLAUDE.md', 'AGENTS.md', moveIn('api'), { 'package.json': npm({ files: ['api'] }) }],
  ['package.json:5', npm({ files: ['CLAUDE.md'] }), '"AGENTS.md"', move()],
  ['package.json:6', npm({ files: ['api', '!**/CLAUDE.md'] }), '"!api/AGENTS.md"', moveIn('api')],
  ['Cargo.toml:4', cargo('exclude = ["/.claude"]'), '"AGENTS.md"', FROM_DOT_CLAUDE],
  ['Cargo.toml:4', cargo('include = ["src", "/CLAUDE.md"]'), '"AGENTS.md"', move()],
  [
    'Cargo.toml:2',
    '[workspace.package]\nexclude = ["CLAUDE.md"]',
    '"AGENTS.md"',
    moveIn('api'),
    { 'api/Cargo.toml': cargo('exclude.workspace = true') },
  ],
  ['MANIFEST.in:2', 'include *.md\nexclude CLAUDE.md', 'exclude AGENTS.md'],
  ['MANIFEST.in:2', 'graft api\nglobal-exclude CLAUDE.md', 'exclude api/AGENTS.md', moveIn('api')],
  ['pyproject.toml:2', '[tool.hatch.build.targets.sdist]\nexclude = ["CLAUDE.md"]', '"AGENTS.md"'],
  ['composer.json:1', '{"archive":{"exclude":["/CLAUDE.md"]}}', '"AGENTS.md"'],
  ['.vscodeignore:1', '.claude/**', 'AGENTS.md', FROM_DOT_CLAUDE],
  ['.dockerignore:1', '**/CLAUDE.md', 'api/AGENTS.md', moveIn('api')],
  ['.helmignore:1', 'CLAUDE.md', 'AGENTS.md'],
  ['.Rbuildignore:1', '^CLAUDE\\.md$', '^AGENTS\\.md$'],
  ['x.gemspec:1', 'files.reject { |f| f.start_with?(*["bin/", "CLAUDE"]) }', 'AGENTS.md'],
  ['docs/.vitepress/config.mts:2', "export default {\n  srcExclude: ['CLAUDE.md'] };", 'AGENTS.md', moveIn('docs')],
  ['mkdocs.yml:3', 'site_name: X\nexclude_docs: |\n  CLAUDE.md', 'inner/AGENTS.md', moveIn('docs/inner')],
  ['_config.yml:4', 'title: X\nexclude:\n  - vendor\n  - CLAUDE.md', 'AGENTS.md'],
  ['docs/conf.py:2', "extensions = ('myst_parser',)\nexclude_patterns = ['_build']", 'AGENTS.md', moveIn('docs')],
  ['site/docusaurus.config.ts:2', "docs: { path: '../docs',\nexclude: ['**/CLAUDE.md'] }", 'AGENTS.md', moveIn('docs')],
  ['hugo.toml:3', 'baseURL = "/"\ncontentDir = "docs"\nignoreFiles = [\'CLAUDE\\.md$\']', 'AGENTS.md', moveIn('docs')],
  ['.github/CODEOWNERS:2', '* @all\n/.claude/ @a @b # ours', '/AGENTS.md @a @b', FROM_DOT_CLAUDE],
  ['docs/CODEOWNERS:1', 'CLAUDE.md @a\n/AGENTS.md @b', '/AGENTS.md @a'],
  [`${SETTINGS}:4`, permissions({ deny: ['Edit(.claude/**)'] }), '"Edit(/AGENTS.md)"', FROM_DOT_CLAUDE],
  [`${SETTINGS}:4`, permissions({ ask: ['Write(CLAUDE.md)'] }), '"Write(/api/AGENTS.md)"', moveIn('api')],
])('%s blocks a fix until it is changed: %j', ([place, text, addition, edits = copy(), others]) => {
  const file = place.split(':')[0]!;
  const repository = repositoryWith({ ...TEXTS, ...others, [file]: text });
  const objection = repository.objectionTo(edits);
  expect(objection).toContain(place);
  expect(objection).toContain(file.endsWith('.gemspec') ? addition : `\`${addition}\``);
  repository.write(file, withAdded(text, addition));
  expect(repository.objectionTo(edits)).toBeUndefined();
});

test.for<[string, Files, Edit[]?]>([
  ['npm ships both', NPM],
  ['npm ships neither', { ...NPM, '.npmignore': '*.md' }],
  ['the package is private', { 'package.json': npm({ private: true }), '.npmignore': 'CLAUDE.md' }],
  ['`files` outranks .npmignore', { 'package.json': npm({ files: ['dist'] }), '.npmignore': 'CLAUDE.md' }],
  ['a copy leaves the shipped text in place', { 'package.json': npm({ files: ['CLAUDE.md'] }) }, copy()],
  ['the text was shipped by accident', { ...NPM, '.npmignore': 'AGENTS.md' }],
  ['a stub holds no text', { ...NPM, '.npmignore': 'AGENTS.md' }, stub('web/CLAUDE.md')],
  ['the crate is not published', { 'Cargo.toml': cargo('publish = false\nexclude = ["CLAUDE.md"]') }],
  [
    'the folder is another crate',
    { 'Cargo.toml': cargo('exclude = ["CLAUDE.md"]'), 'api/Cargo.toml': cargo('') },
    moveIn('api'),
  ],
  ['setuptools ships neither', { 'MANIFEST.in': 'exclude CLAUDE.md' }],
  ['a pattern of Docker holds at the top only', { '.dockerignore': 'CLAUDE.md' }, moveIn('api')],
  ['the site lies elsewhere', { 'mkdocs.yml': 'site_name: X', 'docs/.vitepress/config.js': '' }],
  ['the pages lie further down', { 'docs/.vitepress/config.js': "export default { srcDir: 'inner' }" }, moveIn('docs')],
  ['the folder is excluded', { 'docs/.vitepress/config.js': "srcExclude: [\n  'inner/**',\n]" }, moveIn('docs/inner')],
  ['one glob names both', { 'docs/.vitepress/config.js': "const no = ['**/{CLAUDE,AGENTS}.md']" }, moveIn('docs')],
  ['Eleventy ignores both', { '.eleventy.js': '', '.eleventyignore': '/*.md' }],
  ['Sphinx reads no Markdown', { 'docs/conf.py': 'extensions = []' }, moveIn('docs')],
  ['Astro skips the folder', { 'astro.config.mjs': '' }, stub('src/pages/_parts/CLAUDE.md')],
  ['agents/ is in no plugin', PLUGIN, stub('agents/CLAUDE.md')],
  [
    'the plugin lists its subagents',
    { 'kit/.claude-plugin/plugin.json': '{"agents":["./agents/a.md"]}' },
    stub('kit/agents/CLAUDE.md'),
  ],
  ['a rule is meant to be one', {}, stub('.claude/rules/claude-code.md')],
  ['the last match owns both', { CODEOWNERS: 'CLAUDE.md @a\n*.md @b' }],
  ['only the first CODEOWNERS counts', { '.github/CODEOWNERS': '* @a', CODEOWNERS: 'CLAUDE.md @b' }],
  ['the text gains an owner', { CODEOWNERS: 'AGENTS.md @a' }],
  [
    'a stricter rule covers the new file',
    { [SETTINGS]: permissions({ ask: ['Write(CLAUDE.md)'], deny: ['Edit(AGENTS.md)'] }) },
  ],
  ['the rule is about commands', { [SETTINGS]: permissions({ deny: ['Bash(CLAUDE.md)', 'Read(.env)'] }) }],
  [
    'Codex falls back on the file that moves',
    { '.codex/config.toml': 'project_doc_fallback_filenames = ["CLAUDE.md", "TEAM.md"]', 'TEAM.md': 'Ask.\n' },
  ],
])('nothing is refused where %s', ([, files, edits = move()]) => {
  expect(repositoryWith({ ...TEXTS, ...files }).objectionTo(edits)).toBeUndefined();
});

test.for<[string, Files]>([
  ['src/pages/CLAUDE.md', { 'astro.config.mjs': '' }],
  ['docs/guide/CLAUDE.md', { 'docs/.vitepress/config.js': "// Not **/CLAUDE.md\nsrcExclude: ['CLAUDE.md']" }],
  ['kit/agents/CLAUDE.md', PLUGIN],
  ['kit/commands/git/AGENTS.md', PLUGIN],
  ['.claude/commands/CLAUDE.md', {}],
])('%s would be a page or an entry, even as a stub', ([path, files]) => {
  expect(repositoryWith(files).objectionTo(stub(path))).toMatch(/scoped rule .* would serve/);
});

test('without .npmignore, npm goes by .gitignore, where the new name must not be added', () => {
  const repository = repositoryWith({ ...NPM, '.gitignore': 'CLAUDE.md\n' });
  repository.git('add', '--force', 'CLAUDE.md');
  expect(repository.objectionTo(copy())).toMatch(
    /^\.gitignore:1 .* Copy that file to \.npmignore and add `AGENTS\.md`/,
  );
  repository.write('.npmignore', 'CLAUDE.md\nAGENTS.md\n');
  expect(repository.objectionTo(copy())).toBeUndefined();
});

test('a new AGENTS.md does not hide what Codex falls back on', () => {
  const config = '.codex/config.toml';
  const repository = repositoryWith({
    ...TEXTS,
    [config]: 'project_doc_fallback_filenames = ["TEAM.md"]',
    'TEAM.md': 'Ask.\n',
  });
  expect(repository.objectionTo(copy())).toMatch(/hide TEAM\.md from Codex.*\.codex\/config\.toml:1/);
  expect(repository.objectionTo(moveIn('api'))).toBeUndefined();
  repository.write(config, '');
  expect(repository.objectionTo(copy())).toBeUndefined();
});
