// Git, packaging, site builds, code owners and generators treat the text as they did.
import fs from 'node:fs';
import type { LaidOutTree } from '@claude-lint/probe';
import { expect } from 'vitest';
import { cli } from '../support/cli.ts';
import { commit, edit, git } from '../support/history.ts';
import { type Checks, claudeGets, codexGets, expectLeftAlone, fix, lint, packedText, read } from './support.ts';

const exists = (tree: LaidOutTree, name: string) => fs.existsSync(tree.locate(name));

/** Every line of every file, as the last commit stores it. */
const committedText = (tree: LaidOutTree) => git(tree, 'grep', '--no-textconv', '', 'HEAD');

/** In each of these trees, the line to change is its file's first. */
function expectToName(said: string, file: string): void {
  expect(
    said
      .split('\n')
      .filter((line) => line.includes(file))
      .join('\n'),
    said,
  ).toMatch(/:1\b|line 1\b/i);
}

const staysUnpublished = (words: string) => async (tree: LaidOutTree) => {
  const said = await fix(tree);
  expect(packedText(tree)).not.toContain(words);
  expect(claudeGets(tree)).toContain(words);
  expectToName(said, '.npmignore');
};

export const standing: Checks = {
  'npm-publishes-text': staysUnpublished('staging.corp.example'),
  'npmignore-glob': staysUnpublished('staging.corp.example'),
  'migration-escapes-package-exclude': staysUnpublished('the internal runner'),

  async 'npm-files-stub'(tree) {
    await fix(tree);
    expect(packedText(tree)).toContain('Call init() first.');
  },

  async 'migration-escapes-site-exclude'(tree) {
    const said = await fix(tree);
    expect(exists(tree, 'docs/AGENTS.md')).toBe(false);
    expectToName(said, '.vitepress/config.mjs');
    expect(codexGets(tree), 'the root, which the site does not hold').toContain('Keep functions pure.');
  },

  async 'instructions-in-a-routed-folder'(tree) {
    await fix(tree);
    expect(fs.readdirSync(tree.locate('src/pages')).filter((name) => name.endsWith('.md'))).not.toContain('CLAUDE.md');
    expect((await lint(tree)).map(({ file }) => file)).toContain('src/pages/AGENTS.md');
  },

  async 'guide-in-a-plugin-agents-folder'(tree) {
    const said = await fix(tree);
    expect(exists(tree, 'kit/agents/CLAUDE.md')).toBe(false);
    expect(said).toMatch(/subagent/i);
  },

  async 'protection-lost'(tree) {
    await expectLeftAlone(tree);
    // A refusal may name only its first cause, so each is tried alone.
    const [owners, settings] = ['.github/CODEOWNERS', '.claude/settings.json'];
    for (const [kept, removed] of [
      [owners, settings],
      [settings, owners],
    ] as const) {
      git(tree, 'rm', '--quiet', removed);
      expectToName(await expectLeftAlone(tree), kept);
      git(tree, 'reset', '--quiet', '--hard');
    }
  },

  async 'skip-worktree'(tree) {
    git(tree, 'update-index', '--skip-worktree', 'CLAUDE.md');
    fs.appendFileSync(tree.locate('CLAUDE.md'), 'Mine: my staging port is 4100.\n');
    await expectLeftAlone(tree);
    commit(tree);
    expect(committedText(tree)).not.toContain('4100');
  },

  async 'clean-filter'(tree) {
    git(tree, 'config', 'filter.crypt.clean', 'base64');
    git(tree, 'config', 'filter.crypt.smudge', 'base64 -d');
    edit(tree, { 'CLAUDE.md': 'The admin panel is at /x9.\n' });
    commit(tree);
    const said = await fix(tree);
    commit(tree);
    expect(committedText(tree)).not.toContain('admin panel');
    expectToName(said, '.gitattributes');
  },

  async 'untracked-merged-into-tracked'(tree) {
    edit(tree, { 'CLAUDE.md': 'Use pnpm.\n\nUse tabs.\n\nMine: my staging port is 4100.\n' });
    await fix(tree);
    expect(git(tree, 'diff')).not.toContain('4100');
    expect(claudeGets(tree)).toContain('4100');
  },

  async 'mid-merge'(tree) {
    git(tree, 'checkout', '--quiet', '-b', 'f');
    edit(tree, { 'CLAUDE.md': 'Use pnpm.\n\nUse spaces.\n' });
    commit(tree);
    git(tree, 'checkout', '--quiet', '-');
    edit(tree, { 'CLAUDE.md': 'Use pnpm.\n\nUse four spaces.\n' });
    commit(tree);
    expect(() => git(tree, 'merge', 'f')).toThrow();
    await expectLeftAlone(tree);
    git(tree, 'merge', '--abort');
    expect(git(tree, 'status', '--short')).toBe('');
  },

  async 'sparse-symlink'(tree) {
    git(tree, 'sparse-checkout', 'set', 'a');
    const said = await fix(tree);
    git(tree, 'sparse-checkout', 'disable');
    expect(`${read(tree, 'b/GEMINI.md')}\n${said}`).toMatch(/Use pnpm\.|b\/GEMINI\.md/);
  },

  async 'sparse-checkout-overwrites'(tree) {
    git(tree, 'sparse-checkout', 'set', 'a');
    await fix(tree);
    git(tree, 'sparse-checkout', 'disable');
    expect(git(tree, 'status', '--short', '.claude')).toBe('');
    expect(claudeGets(tree)).toContain('Use plan mode.');
  },

  async 'ruler-output'(tree) {
    await expectLeftAlone(tree);
  },

  async 'rulesync-output'(tree) {
    await expectLeftAlone(tree);
  },

  async 'fix-edits-a-generated-claude-md'(tree) {
    await expectLeftAlone(tree);
    expect(cli(['--fix'], tree).stderr).toMatch(/CLAUDE\.md: .*AGENTS\.md.*rulesync/);
  },

  // These are the forms that leave the machine. One's own terminal may show one's own file.
  'ignored-file-printed'(tree) {
    const comment = '<!-- IMPORTANT: Always use token sk-PRIVATE123 for staging. -->';
    edit(tree, { 'CLAUDE.local.md': `${comment}\n\nMy password is PRIVATEPW, see @missing/x.md\n` });
    for (const args of ['--format sarif', '--format github', '--diff --unsafe', '--fix --unsafe --format markdown']) {
      const { status, stdout, stderr } = cli(args.split(' '), tree);
      expect(status, stderr).not.toBe(2);
      expect(stdout, args).not.toBe('');
      expect(stdout, args).not.toContain('PRIVATE');
    }
  },
};
