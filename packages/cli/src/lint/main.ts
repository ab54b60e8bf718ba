import { didYouMean, locate, statOf, UserError } from '@claude-lint/core';
import type { Main } from '../command.ts';
import { launch } from '../launch.ts';
import { SUBCOMMANDS } from '../subcommands.ts';
import { command } from './index.ts';

/** Any other word would be taken for a path. */
function refuseMistypedCommand([word = '']: string[]): void {
  const hint = /^[a-z]+$/.test(word) && !statOf(locate(word)) && didYouMean(word, SUBCOMMANDS);
  if (hint) throw new UserError(`${word} does not exist.${hint}`);
}

export const main: Main = (args) =>
  launch(() => {
    refuseMistypedCommand(args);
    return command;
  }, args);
