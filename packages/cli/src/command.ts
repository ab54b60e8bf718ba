export interface Command {
  /** What `--help` prints. */
  help: string;
  /** Returns the exit code. A `UserError` becomes one line and exit 2. */
  run(args: string[]): number | Promise<number>;
}

/** What a bundle exports as `main`. It tells whether a command did its work, and not just gave help or an error. */
export type Main = (args: string[]) => Promise<boolean>;
