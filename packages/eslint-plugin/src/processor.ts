import { isPrivate, UserError } from '@claude-lint/core';
import type { Rule } from '@claude-lint/rules';
import type { Linter } from 'eslint';
import type { Target } from './file-problems.ts';
import { type Problem, uncheckedParts } from './problems.ts';
import { toMessage } from './results.ts';
import { defaultSeverity } from './settings.ts';

/** The lint of one file, which the processor starts and ends. The rules add what they report. */
export interface Pass {
  file: string;
  target: Target;
  reported: { rule: Rule; problem: Problem }[];
}

/** The problem behind each message that the processor has passed on. */
export const problemBehind = new WeakMap<object, Problem>();

function keyOf({ ruleId, line, column, message }: Linter.LintMessage): string {
  return [ruleId, line, column, message].join();
}

/** ESLint has one severity a rule, so this gives each message its own, unless the user has set another in ESLint. */
function withOwnSeverities(messages: Linter.LintMessage[], { target, reported }: Pass): Linter.LintMessage[] {
  const byKey = new Map(reported.map((entry) => [keyOf(toMessage(entry.problem)), entry]));
  return messages.map((message) => {
    const entry = byKey.get(keyOf(message));
    if (!entry) return message;
    const { rule, problem } = entry;
    const isPersonal = problem.finding.isPersonal || isPrivate(target.workspace, target.path);
    const isSetInESLint = message.severity !== defaultSeverity(rule) && !isPersonal;
    const adjusted = isSetInESLint ? message : { ...message, severity: problem.severity };
    problemBehind.set(adjusted, problem);
    return adjusted;
  });
}

/**
 * Passes the text through, and says what no rule can: a severity for each message, and what could not be checked.
 * It also keeps other Markdown processors away. ESLint lints one file at a time, so one `pass` is enough.
 */
export function createProcessor(targetOf: (file: string, text: string) => Target): {
  processor: Linter.Processor;
  passOver: (file: string) => Pass | undefined;
} {
  let pass: Pass | undefined;
  let fault: UserError | undefined;
  const processor: Linter.Processor = {
    supportsAutofix: true,
    preprocess(text, file) {
      [pass, fault] = [undefined, undefined];
      try {
        pass = { file, target: targetOf(file, text), reported: [] };
        return [text];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        fault = error;
        return [];
      }
    },
    postprocess(messageLists) {
      const ended = pass;
      pass = undefined;
      if (!ended) return [{ ruleId: null, fatal: true, severity: 2, message: fault!.message, line: 1, column: 1 }];
      const unchecked = uncheckedParts(ended.target.workspace, ended.target.path).map((problem) => {
        const message = toMessage(problem);
        problemBehind.set(message, problem);
        return message;
      });
      return [...unchecked, ...withOwnSeverities(messageLists.flat(), ended)];
    },
  };
  return { processor, passOver: (file) => (pass?.file === file ? pass : undefined) };
}
