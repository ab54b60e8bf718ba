export const SUBCOMMANDS = ['diff', 'explain', 'why', 'verify', 'hook', 'init'] as const;

export type Subcommand = (typeof SUBCOMMANDS)[number];

export const subcommandIn = ([first]: readonly string[]) => SUBCOMMANDS.find((name) => name === first);

/** A lint has a bundle of its own, in which nothing is loaded lazily: V8 compiles and caches such code much better. */
export const bundleFor = (args: readonly string[]) => (subcommandIn(args) ? 'subcommands.cjs' : 'lint.cjs');
