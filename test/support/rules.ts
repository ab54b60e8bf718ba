import type { Config } from '@claude-lint/core';
import { run } from '@claude-lint/engine';
import type { TreeSpec } from '@claude-lint/probe';
import { type Rule, rules } from '@claude-lint/rules';
import { expect } from 'vitest';
import { snapshotOf, temporaryTree } from './tree.ts';

export interface Project extends TreeSpec {
  config?: Config;
  options?: Record<string, number | boolean>;
  /** Includes the home folder, as `--user` does. */
  user?: boolean;
}

function prepare(only: Rule[], project: Project) {
  const tree = temporaryTree(project);
  const others = rules.filter((rule) => !only.includes(rule)).map(({ name }) => [name, 'off'] as const);
  const chosen = project.options ? only.map(({ name }) => [name, ['warn', project.options]] as const) : [];
  const config = { ...project.config, rules: Object.fromEntries<unknown>([...others, ...chosen]) };
  return { tree, options: { cwd: tree.cwd, config, user: project.user && tree.home } };
}

/** Lints a small project with the given rules only. `at` is `file:line`, and `text` is what the range marks. */
export async function check(only: Rule | Rule[], project: Project) {
  const { workspace, problems } = (await run(prepare([only].flat(), project).options))[0]!;
  return problems.map(({ finding: { path, range, messageId }, start, severity, message }) => ({
    at: `${workspace.nameOf(path)}:${start.line}`,
    id: messageId,
    severity: severity === 2 ? 'error' : 'warning',
    text: range && workspace.documentOf(path)?.slice(range),
    message,
  }));
}

/** Runs `--fix` and returns what changed (null for a removed path, `-> target` for a link) and why the rest did not. */
export async function fix(only: Rule | Rule[], project: Project, { unsafe = false } = {}) {
  const { tree, options } = prepare([only].flat(), project);
  const before = snapshotOf(tree.repo);
  const { fixed } = (await run({ ...options, fix: true, unsafe }))[0]!;
  const after = snapshotOf(tree.repo);
  await run({ ...options, fix: true, unsafe });
  expect(snapshotOf(tree.repo), 'a second --fix').toEqual(after);

  const changed: Record<string, string | null> = {};
  for (const name of Object.keys({ ...before, ...after })) {
    const content = after[name];
    if (content === before[name]) continue;
    changed[name] =
      content === undefined ? null : content.startsWith('-> ') ? content : Buffer.from(content, 'latin1').toString();
  }
  return { changed, refused: fixed!.refused.map(({ reason }) => reason) };
}
