import { errorCode, UserError } from '@claude-lint/core';
import manifest from '../../../package.json' with { type: 'json' };
import type { Command } from './command.ts';
import { note, print } from './terminal.ts';

async function runOrHelp(command: Command, args: string[]): Promise<boolean> {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const wantsVersion = flags.includes('--version') || flags.includes('-v');
  if (wantsVersion || flags.includes('--help') || flags.includes('-h')) {
    print(wantsVersion ? manifest.version : command.help);
    return false;
  }
  const code = await command.run(args);
  process.exitCode ??= code;
  return true;
}

/** Runs a command as the whole of this process. */
export async function launch(load: () => Command | Promise<Command>, args: string[]): Promise<boolean> {
  for (const stream of [process.stdout, process.stderr]) {
    // A reader that has seen enough, such as `head`, is no error.
    stream.on('error', (error) => {
      if (errorCode(error) !== 'EPIPE') process.exitCode = 2;
    });
  }

  try {
    return await runOrHelp(await load(), args);
  } catch (error) {
    const isExpected = error instanceof UserError || errorCode(error) !== undefined;
    const { message, stack } = error as Error;
    note(...(isExpected ? [`claude-lint: ${message}`] : `claude-lint: unexpected ${stack}`.split('\n')));
    process.exitCode = 2;
    return false;
  }
}
