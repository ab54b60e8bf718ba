import { type LintResult, toResults } from './results.ts';
import { run, type RunOptions } from './run.ts';

export { type Config, UserError } from '@claude-lint/core';
export type { LintMessage, LintResult } from './results.ts';
export type LintOptions = RunOptions;

/** Lints as the command does, and returns the files with findings. With `fix`, these are the findings that remain. */
export async function lint(options: LintOptions = {}): Promise<LintResult[]> {
  return toResults((await run(options)).flatMap(({ problems }) => problems));
}
