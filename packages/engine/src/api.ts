// What `import ... from 'claude-lint'` gives: the commands as functions that print nothing.
import { agents } from '@claude-lint/agents';
import { checkConfig, type Config, locate, statOf, UserError } from '@claude-lint/core';
import { ALL_AGENTS } from './chosen-agents.ts';
import { type Overview, overviewOf } from './explain/overview.ts';
import { answer, type ExplainOptions, readQuestion } from './explain/question.ts';
import type { Report } from './explain/report.ts';
import { oncePerCause } from './once-per-cause.ts';
import { type LintResult, toResults } from './results.ts';
import { run, type RunOptions } from './run.ts';
import { type WhyOptions, type WhyReport, whyReport } from './why/report.ts';

export { type Config, UserError } from '@claude-lint/core';
export type { LintMessage, LintResult } from './results.ts';
export type { Arrival, Overview } from './explain/overview.ts';
export type { ExplainOptions } from './explain/question.ts';
export type { LoadedFile, NotLoadedFile, Report } from './explain/report.ts';
export {
  defineRule,
  type NodeOf,
  type RuleContext,
  type RuleDefinition,
  type TeamRule,
  type Visitor,
} from './team-rules/define-rule.ts';
export type { Plugin } from './team-rules/plugins.ts';
export type { Project, ReceivedFile, ReceivesOptions } from './team-rules/project.ts';
export { type InvalidCase, testRule, type ValidCase } from './team-rules/test-rule.ts';
export type { Fate } from './why/fate.ts';
export type { WhyMatch, WhyOptions, WhyReport } from './why/report.ts';

export interface LintOptions extends RunOptions {
  /** Writes the safe fixes. */
  fix?: boolean;
}

const LISTS = ['paths', 'only', 'skip', 'files', 'addDirs'];

/** The command's arguments cannot have these faults. */
function checked<Options extends { cwd?: string; config?: Config }>(options: Options): Options {
  const { cwd = '.', config } = options;
  if (!statOf(locate(cwd))?.isDirectory()) throw new UserError(`cwd ${cwd} is not a folder.`);
  for (const [key, value] of Object.entries(options)) {
    if (LISTS.includes(key) && value !== undefined && !Array.isArray(value))
      throw new UserError(`${key} must be a list, not ${JSON.stringify(value)}.`);
  }
  return { ...options, config: checkConfig(agents, { ...config }, (key) => `config.${key}`) };
}

/** Lints as the command does, and returns the files with findings. With `fix`, these are the findings that remain. */
export async function lint(options: LintOptions = {}): Promise<LintResult[]> {
  const runs = await run(checked(options));
  return toResults(runs.map(oncePerCause).flatMap(({ problems }) => problems));
}

/** What the model receives, as `explain --format json` prints it. */
export function explain(options: ExplainOptions & { agent: typeof ALL_AGENTS }): Overview;
export function explain(options?: ExplainOptions): Report;
export function explain(options: ExplainOptions = {}): Report | Overview {
  const question = readQuestion(checked(options));
  return options.agent === ALL_AGENTS ? overviewOf(question) : answer(question);
}

/** When an instruction reaches each agent, or what stops it, as `why --format json` prints it. */
export function why(query: string, options: WhyOptions = {}): WhyReport {
  return whyReport(query, checked(options));
}
