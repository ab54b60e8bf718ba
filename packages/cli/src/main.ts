import type { Command, Main } from './command.ts';
import { launch } from './launch.ts';
import type { Subcommand } from './subcommands.ts';

/** Each is loaded only when it is run. */
const LOADERS: Record<Subcommand, () => Promise<{ command: Command }>> = {
  diff: () => import('./diff/index.ts'),
  explain: () => import('./explain/index.ts'),
  why: () => import('./why/index.ts'),
  verify: () => import('./verify/index.ts'),
  hook: () => import('./hook/index.ts'),
  init: () => import('./init/index.ts'),
};

export const main: Main = ([name, ...args]) => launch(async () => (await LOADERS[name as Subcommand]()).command, args);
