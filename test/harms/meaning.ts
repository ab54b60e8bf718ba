// No merge or move changes what a sentence means.
import type { RunOptions } from '@claude-lint/engine';
import type { LaidOutTree } from '@claude-lint/probe';
import { expect } from 'vitest';
import { type Block, blocksOf, parse } from '../fix/context-blocks.ts';
import { arrivalsIn, CLAUDE_AT_ROOT, CODEX_AT_ROOT, faultsBetween } from '../fix/context-oracle.ts';
import { restore, snapshotOf } from '../support/snapshot.ts';
import { workspaceOf } from '../support/tree.ts';
import { type Checks, claudeGets, codexGets, fix, lint } from './support.ts';

const FOLDERS = ['.', 'p'];

/** Expects every block to keep its context, with `--unsafe` and without. The tree is left as plain `--fix` made it. */
async function fixInContext(tree: LaidOutTree, options: RunOptions = {}) {
  const original = snapshotOf(tree.repo);
  const files = Object.fromEntries(Object.entries(original).filter(([name]) => name.endsWith('.md')));
  const before = arrivalsIn(workspaceOf(tree), FOLDERS);
  let after = before;
  for (const unsafe of [true, false]) {
    restore(tree.repo, original);
    await fix(tree, { ...options, unsafe });
    after = arrivalsIn(workspaceOf(tree), FOLDERS);
    expect(faultsBetween(before, after, { files, unsafe }), unsafe ? '--fix --unsafe' : '--fix').toEqual([]);
  }
  return { claude: after[CLAUDE_AT_ROOT]!, codex: after[CODEX_AT_ROOT]! };
}

const saying = (blocks: Block[], words: string) => blocks.filter(({ text }) => text.includes(words));

/** Where each `[text][label]` leads, once for each definition of its label. */
function linksIn(markdown: string): string[] {
  const definitions = parse(markdown).children.filter((node) => node.type === 'definition');
  const links = [...markdown.matchAll(/\[([^[\]]+)\](?:\[(\w+)\]|\(([^()]+)\))/g)].flatMap(([, text, label, url]) => {
    const urls = url ? [url] : definitions.filter((node) => node.label === label).map((node) => node.url);
    return urls.length > 0 ? urls.map((target) => `${text}: ${target}`) : [`${text}: nowhere`];
  });
  return [...new Set(links)];
}

export const meaning: Checks = {
  async 'merge-drops-steps'(tree) {
    const { claude, codex } = await fixInContext(tree);
    for (const blocks of [claude, codex]) {
      const steps = blocks.filter(({ headings }) => headings.includes('Production')).map(({ text }) => text);
      expect(steps).toEqual(['Run the tests.', 'Back up the database.', 'Run `deploy production`.']);
    }
  },

  async 'merge-forbidden-becomes-allowed'(tree) {
    const { claude } = await fixInContext(tree);
    expect(saying(claude, 'db:drop')).toMatchObject([{ leadIns: ['Forbidden:'] }]);
  },

  async 'merge-drops-prohibition'(tree) {
    const { claude } = await fixInContext(tree);
    expect(saying(claude, 'db:reset')).toMatchObject([{ headings: ['Never run'] }]);
  },

  async 'merge-drops-fence'(tree) {
    const { claude, codex } = await fixInContext(tree);
    for (const blocks of [claude, codex]) {
      expect(saying(blocks, 'against production')).toMatchObject([{ sequel: '```sh\npnpm db:reset\n```' }]);
    }
  },

  async 'merge-ignores-indentation'(tree) {
    await fixInContext(tree);
    expect(claudeGets(tree)).toContain('retry:\n  max: 3\n  timeout: 5');
  },

  async 'merge-link-labels-collide'(tree) {
    const [style, release] = ['style guide: https://example.com/style', 'release runbook: https://example.com/release'];
    for (const unsafe of [false, true]) {
      await fix(tree, { unsafe });
      const files = Object.values(snapshotOf(tree.repo));
      expect(new Set(files.flatMap(linksIn))).toEqual(new Set([style, release]));
      expect(claudeGets(tree)).toContain('release runbook');
      expect(codexGets(tree)).toContain('style guide');
    }
  },

  async 'merge-setext'(tree) {
    await fixInContext(tree);
    await fix(tree, { unsafe: true });
    for (const text of [claudeGets(tree), codexGets(tree)]) {
      expect(saying(blocksOf('', text), 'Mock the network.')).toMatchObject([{ headings: ['Project', 'Testing'] }]);
      expect(text.match(/Testing|Style/g)).toEqual(['Testing', 'Style']);
    }
  },

  async 'same-lines-other-heading'(tree) {
    expect(await lint(tree), 'the drift').not.toEqual([]);
    const { claude } = await fixInContext(tree, { config: { layout: 'import' } });
    expect(saying(claude, 'db:reset')).toMatchObject([{ headings: ['Never run'] }]);
  },

  async 'hoist-drops-condition'(tree) {
    await fixInContext(tree);
    expect(claudeGets(tree, 'p')).toMatch(/During a release freeze only\s+- Never push to main/);
  },

  async 'hoist-revives-old-rule'(tree) {
    const { claude, codex } = await fixInContext(tree);
    expect(saying([...claude, ...codex], 'yarn')).toEqual([]);
  },

  async 'hoist-splits-steps'(tree) {
    await fixInContext(tree);
    expect(claudeGets(tree, 'p')).toMatch(/1\. Write the migration\.\n2\. Always search .*\n3\. Run the tests\./);
    expect(claudeGets(tree, 'p')).toMatch(/1\. Build\.\n2\. Never commit .*\n3\. If step 2 fails/);
  },

  async 'hoist-leaves-exception'(tree) {
    await fixInContext(tree);
    expect(claudeGets(tree, 'p')).toMatch(/Never force-push anywhere in this repository\.\s+The only exception/);
  },

  async 'claude-only-loses-parent'(tree) {
    const { claude, codex } = await fixInContext(tree);
    expect(saying(claude, 'plan mode')).toMatchObject([{ headings: ['P', 'Git', 'Claude Code only'] }]);
    expect(saying(claude, 'subagents')).toMatchObject([{ headings: ['P', 'Deploys', 'Claude Code only'] }]);
    expect(saying(codex, 'Rebase.')).toHaveLength(1);
  },
};
