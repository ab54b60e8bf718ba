import { pathToFileURL } from 'node:url';
import { cached, isPrivate, memoize, type Workspace } from '@claude-lint/core';
import { type Options, type Rule, rules } from '@claude-lint/rules';
import { RuleCreator } from '@typescript-eslint/utils/eslint-utils';
import type { ESLint, Linter, Rule as ESLintRule } from 'eslint';
import { type Offer, offersFor, type TextEdit } from './edits.ts';
import { language } from './language.ts';
import { type Problem, runRule } from './problems.ts';
import { defaultSeverity, idOf, PLUGIN_NAME } from './settings.ts';
import manifest from '../../../package.json' with { type: 'json' };

export interface Target {
  workspace: Workspace;
  path: string;
}

/** What differs between front ends. */
export interface Host {
  /** The workspace in which a file has this text. */
  targetOf(file: string, text: string): Target;
  offersEdits: boolean;
}

/** The problem behind each message that the processor has passed on. */
export const problemBehind = new WeakMap<Linter.LintMessage, Problem>();

const runs = memoize<Workspace, Map<string, { only?: string; problems: Map<string, Problem[]> }>>(() => new Map());

/** An editor asks for one file, so only that is checked. A second file means `eslint .`, so then all are, once. */
function problemsFor({ workspace, path }: Target, rule: Rule, options: Options | undefined): Problem[] {
  const key = rule.name + JSON.stringify(options);
  const run = (only?: string) => ({ only, problems: runRule(workspace, rule, only, options) });
  const { only = path } = cached(runs(workspace), key, () => run(path));
  if (only !== path) runs(workspace).set(key, run());
  return runs(workspace).get(key)!.problems.get(path) ?? [];
}

function describe({ finding, start, end }: Problem, offer: Offer | undefined): ESLintRule.ReportDescriptor {
  const fixer = (edit: TextEdit) => () => edit;
  return {
    loc: { start, end },
    messageId: finding.messageId,
    data: finding.data,
    fix: offer?.fix && fixer(offer.fix),
    suggest: offer?.suggestions.map(({ title, edit }) => ({ desc: title, fix: fixer(edit) })),
  };
}

const ruleCreator = RuleCreator((name) => pathToFileURL(`${import.meta.dirname}/../docs/rules/${name}.md`).href);

export function createPlugin(host: Host): ESLint.Plugin {
  /** What the rules have reported on the file in hand. ESLint lints one file at a time. */
  let reported: { target: Target; rule: Rule; problem: Problem }[] = [];

  const targets = new WeakMap<object, Target>();

  const createRule = (rule: Rule) => {
    const properties = Object.entries(rule.options ?? {}).map(
      ([name, option]) => [name, { type: typeof option.default }] as const,
    );
    const create = (context: ESLintRule.RuleContext) => ({
      root() {
        const target = cached(targets, context.sourceCode, () =>
          host.targetOf(context.physicalFilename, context.sourceCode.text),
        );
        const problems = problemsFor(target, rule, context.options[0] as Options | undefined);
        const offers =
          host.offersEdits && problems.length > 0 ? offersFor(target.workspace, target.path, problems) : [];
        problems.forEach((problem, index) => {
          reported.push({ target, rule, problem });
          context.report(describe(problem, offers[index]));
        });
      },
    });
    const meta = {
      type: 'problem',
      docs: { description: rule.description },
      messages: { ...rule.errors, ...rule.warnings },
      schema: rule.options
        ? [{ type: 'object', properties: Object.fromEntries(properties), additionalProperties: false }]
        : [],
      fixable: rule.fixes?.includes('safe') ? 'code' : undefined,
      hasSuggestions: rule.fixes !== undefined,
    };
    // RuleCreator's types describe JavaScript trees.
    return ruleCreator({ name: rule.name, meta, create } as never) as unknown as ESLintRule.RuleModule;
  };

  /** ESLint has one severity a rule, so this gives each message its own. It also keeps other Markdown processors away. */
  const processor: Linter.Processor = {
    meta: { name: `${PLUGIN_NAME}/severities`, version: manifest.version },
    supportsAutofix: true,
    preprocess(text) {
      reported = [];
      return [text];
    },
    postprocess(messageLists) {
      const keyOf = (ruleId: string | null, line: number, column: number, message: string) =>
        [ruleId, line, column, message].join();
      const byKey = new Map(
        reported.map((entry) => [
          keyOf(entry.problem.ruleId, entry.problem.start.line, entry.problem.start.column, entry.problem.message),
          entry,
        ]),
      );
      reported = [];
      return messageLists.flat().map((message) => {
        const entry = byKey.get(keyOf(message.ruleId, message.line, message.column, message.message));
        if (!entry) return message;
        const { target, rule, problem } = entry;
        const isPersonal = problem.finding.isPersonal ?? isPrivate(target.workspace, target.path);
        const isSetInESLint = message.severity !== defaultSeverity(rule) && !isPersonal;
        const adjusted = isSetInESLint ? message : { ...message, severity: problem.severity };
        problemBehind.set(adjusted, problem);
        return adjusted;
      });
    },
  };

  return {
    meta: { name: PLUGIN_NAME, version: manifest.version },
    languages: { instructions: language },
    processors: { severities: processor },
    rules: Object.fromEntries(rules.map((rule) => [rule.name, createRule(rule)])),
  };
}

/** Turns every rule on, without saying for which files. */
export function presetFor(plugin: ESLint.Plugin): Linter.Config {
  return {
    plugins: { [PLUGIN_NAME]: plugin },
    language: `${PLUGIN_NAME}/instructions`,
    processor: `${PLUGIN_NAME}/severities`,
    // Whether a directive is used depends on other files, and removing one would be an unproven edit.
    linterOptions: { reportUnusedDisableDirectives: 'off' },
    rules: Object.fromEntries(rules.map((rule) => [idOf(rule), defaultSeverity(rule) === 2 ? 'error' : 'warn'])),
  };
}
