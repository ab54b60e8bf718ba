// Two ways to run a Node program. Starting a process costs several times as much as most runs do.
import { spawnSync } from 'node:child_process';
import { createSyncFn } from 'synckit';

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export function inNewProcess(args: string[], cwd: string, env: NodeJS.ProcessEnv = {}, input?: string): Outcome {
  const options = { cwd, env: { PATH: process.env.PATH, ...env }, input, maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...options, encoding: 'utf8' });
  return { status, stdout, stderr };
}

type Kind = 'bundle' | 'eslint';
type Run = (kind: Kind, file: string, args: string[], env: NodeJS.ProcessEnv) => Outcome;

function setEnvironment(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

export function inWarmThread(
  kind: Kind,
  file: string,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
): Outcome {
  const run = createSyncFn<Run>(`${import.meta.dirname}/warm-thread.cjs`, { timeout: 120_000 });
  const before = { cwd: process.cwd(), env: { ...process.env } };
  // A thread has no working folder or home folder of its own, so it borrows ours while we wait.
  process.chdir(cwd);
  setEnvironment({ PATH: before.env.PATH, ...env });
  try {
    return run(kind, file, args, { ...process.env });
  } finally {
    setEnvironment(before.env);
    process.chdir(before.cwd);
  }
}
