import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '@claude-lint/core';
import type { LaidOutTree } from './tree.ts';

/** The agent could not be run, or did not behave as one. The message is one line, for the user. */
export class ProbeError extends UserError {}

/** None of the user's keys, settings or proxies: only what a program needs to start. */
export function environmentFor(home: string): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: home, USERPROFILE: home };
}

export async function outputOf(binary: string, args: string[], tree: LaidOutTree): Promise<string> {
  const options = { cwd: tree.cwd, env: environmentFor(tree.home), timeout: 60_000, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(binary, args, options)).stdout;
}
