// ESLint's Linter inside the command and the API, so that comments and teams' rules mean just what they do in ESLint.
import { collapseSpace, dirname, isPrivate, isWithin, toNative, UserError, type Workspace } from '@claude-lint/core';
import type { Linter as LinterTypes } from 'eslint';
import { Linter } from 'eslint/universal';
import type { Target } from '../file-problems.ts';
import type { Problem } from '../problems.ts';
import { PLUGIN_NAME } from '../settings.ts';
import { isOfPlugin, type Plugins, teamRulesOf, teamRuleSettings } from '../team-rules/plugins.ts';
import { createPlugin } from './plugin.ts';
import { problemBehind } from './processor.ts';

function toProblem({ workspace, path }: Target, message: LinterTypes.LintMessage, isTeams: boolean): Problem {
  const { ruleId, severity, line, column, messageId = 'message' } = message;
  const start = { line, column };
  const end = { line: message.endLine ?? line, column: message.endColumn ?? column };
  const common = { ruleId, message: collapseSpace(message.message), start, end };
  if (!isTeams) return { ...common, severity, finding: { path, messageId: 'directive' } };

  const { lines } = workspace.documentOf(path)!;
  const offsetOf = (point: Problem['start']) => {
    const within = lines[point.line - 1] ?? lines[0]!;
    return Math.min(within.start + Math.max(0, point.column - 1), within.end);
  };
  const range = { start: offsetOf(start), end: offsetOf(end) };
  return { ...common, severity: isPrivate(workspace, path) ? 1 : severity, finding: { path, messageId, range } };
}

/** A fault in a team's rule, its selectors or its settings. */
function toUserError(error: unknown, plugins: Plugins, file: string): unknown {
  const { message = String(error), stack = '', ...rest } = Object(error) as Partial<Error> & { ruleId?: string };
  const [loading = '', ruleId = rest.ruleId] = /^Error while loading rule '([^']+)': /.exec(message) ?? [];
  const reason = collapseSpace(message.slice(loading.length).split('\nOccurred while')[0]!);
  if (ruleId === undefined) return new UserError(`A plugin's rule could not be run: ${reason}`);
  if (!isOfPlugin(plugins, ruleId)) return error;
  const place = /\n {4}(at .+)/.exec(stack)?.[1];
  return new UserError(`The rule ${ruleId} failed on ${file}: ${reason}${place ? ` (${place})` : ''}`, {
    cause: error,
  });
}

/** Gives a file's problems as ESLint does, with its `eslint-disable` and configuration comments applied. */
export function createLinter(workspace: Workspace, plugins: Plugins): (path: string) => Problem[] {
  const teamRules = teamRulesOf(plugins);
  let target: Target;
  const { preset } = createPlugin({ targetOf: () => target, visitsNodes: teamRules.size > 0 });
  const config = [
    { ignores: ['!**/node_modules/', '!.git/'] },
    { files: [() => true], ...preset },
    { plugins, rules: teamRuleSettings(workspace, plugins) },
  ] as LinterTypes.Config[];

  const verify = (path: string) => {
    // ESLint passes over a file outside its working folder.
    const cwd = toNative(isWithin(workspace.root, path) ? workspace.root : dirname(path));
    try {
      return new Linter({ cwd }).verify(workspace.textOf(path)!, config, toNative(path));
    } catch (error) {
      throw teamRules.size > 0 ? toUserError(error, plugins, workspace.nameOf(path)) : error;
    }
  };

  return (path) => {
    target = { workspace, path };
    return verify(path).flatMap((message) => {
      const { ruleId, severity } = message;
      const problem = problemBehind.get(message);
      if (problem) return { ...problem, severity };
      // A comment may name another plugin's rule, which is not loaded here.
      if (ruleId && !ruleId.startsWith(`${PLUGIN_NAME}/`) && !isOfPlugin(plugins, ruleId)) return [];
      return toProblem(target, message, teamRules.has(ruleId ?? ''));
    });
  };
}
