import assert from 'node:assert';
import { agents } from '@claude-lint/agents';
import { checkConfig, type Config, type FileTree, isPersonal, Workspace } from '@claude-lint/core';
import { lintWorkspace } from '../lint.ts';
import { inReadingOrder, type LintMessage, toMessage } from '../results.ts';
import { checkPlugins, isOfPlugin, type Plugin } from './plugins.ts';

export interface ValidCase {
  name?: string;
  /** The whole repository: each file's text by its path. */
  files: Record<string, string>;
  options?: unknown[];
  config?: Config;
}

export interface InvalidCase extends ValidCase {
  /** Every finding, by file and then by place. Only the given fields are compared. */
  errors: Partial<Omit<LintMessage, 'ruleId' | 'severity'> & { file: string }>[];
}

const ROOT = '/repository';

const EMPTY: FileTree = { kindOf: () => undefined, list: () => [], read: () => 'unreadable', linkTarget: () => '' };

async function findingsOf(rule: Plugin['rules'][string], { files, options = [], config }: ValidCase) {
  const plugins = { tested: { rules: { rule } } };
  checkPlugins(plugins);
  const settings = checkConfig(
    agents,
    { ...config, rules: { 'tested/rule': ['error', ...options] } },
    (key) => `config.${key}`,
  );
  const empty = new Workspace({ root: ROOT, tree: EMPTY, listFiles: () => [], config: settings, agents });
  const texts = new Map(Object.entries(files).map(([name, text]) => [empty.pathOf(name), { text }]));
  const workspace = empty.with(texts);
  return inReadingOrder(await lintWorkspace(workspace, { plugins, runs: (_, path) => !isPersonal(workspace, path) }))
    .filter(({ ruleId }) => ruleId && isOfPlugin(plugins, ruleId))
    .map((problem) => ({ file: workspace.nameOf(problem.finding.path), ...toMessage(problem) }));
}

/** Runs a rule on small repositories, in memory. Rejects with an `AssertionError` at the first case that fails. */
export async function testRule(
  rule: Plugin['rules'][string],
  { valid = [], invalid = [] }: { valid?: ValidCase[]; invalid?: InvalidCase[] },
): Promise<void> {
  const check = async (one: ValidCase, errors: InvalidCase['errors'], label: string) => {
    const found = await findingsOf(rule, one);
    const compared = found.map((finding, index) =>
      Object.fromEntries(Object.entries(finding).filter(([key]) => key in (errors[index] ?? finding))),
    );
    const lines = found.map(({ file, line, column, message }) => `\n  ${file}:${line}:${column} ${message}`);
    assert.deepStrictEqual(
      compared,
      errors,
      `${one.name ?? label} has ${lines.length ? 'other' : 'no'} findings${lines.join('')}`,
    );
  };
  assert.ok(valid.length + invalid.length > 0, 'There is no case to test.');
  for (const [index, one] of valid.entries()) await check(one, [], `valid[${index}]`);
  for (const [index, one] of invalid.entries()) {
    assert.ok(one.errors?.length > 0, `invalid[${index}] needs a list of errors.`);
    await check(one, one.errors, `invalid[${index}]`);
  }
}
