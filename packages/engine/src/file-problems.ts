import { cached, memoize, type Workspace } from '@claude-lint/core';
import type { Options, Rule } from '@claude-lint/rules';
import { type Problem, runRule } from './problems.ts';

/** A file, and the workspace to judge it in. */
export interface Target {
  workspace: Workspace;
  path: string;
}

const runs = memoize<Workspace, Map<string, { only?: string; problems: Map<string, Problem[]> }>>(() => new Map());

const keyOf = (rule: Rule, options?: Options) => rule.name + JSON.stringify(options);

/** An editor asks for one file, so only that is checked. A second file means `eslint .`, so then all are, once. */
export function problemsFor({ workspace, path }: Target, rule: Rule, options?: Options): Problem[] {
  const key = keyOf(rule, options);
  const run = (only?: string) => ({
    only,
    problems: runRule(workspace, rule, only === undefined ? undefined : [only], options),
  });
  const { only = path } = cached(runs(workspace), key, () => run(path));
  if (only !== path) runs(workspace).set(key, run());
  return runs(workspace).get(key)!.problems.get(path) ?? [];
}

/** A rule's problems in every file. Later questions about single files are answered from them. */
export function allProblemsFor(workspace: Workspace, rule: Rule): Problem[] {
  const earlier = runs(workspace).get(keyOf(rule));
  const problems = earlier && earlier.only === undefined ? earlier.problems : runRule(workspace, rule);
  runs(workspace).set(keyOf(rule), { problems });
  return [...problems.values()].flat();
}
