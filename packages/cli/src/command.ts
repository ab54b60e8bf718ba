export interface Command {
  /** What `--help` prints. */
  help: string;
  /** Returns the exit code. A `UserError` becomes one line and exit 2. */
  run(args: string[]): number | Promise<number>;
}
