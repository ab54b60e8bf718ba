import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const bin = `${projectRoot}dist/cli.cjs`;

/** Runs the built command. */
export function cli(
  args: string[],
  where: { cwd: string; home?: string },
  options: { input?: string; env?: NodeJS.ProcessEnv } = {},
) {
  const home = where.home && { HOME: where.home, USERPROFILE: where.home };
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], {
    cwd: where.cwd,
    env: { PATH: process.env.PATH, ...home, ...options.env },
    input: options.input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return { status, stdout, stderr };
}
