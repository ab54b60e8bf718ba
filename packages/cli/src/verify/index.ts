import path from 'node:path';
import { basename, dirname, isWithin, locate, statOf, UserError, type Workspace } from '@claude-lint/core';
import { configFromFlags, readArguments } from '../arguments.ts';
import type { Command } from '../command.ts';
import { readQuestion } from '@claude-lint/engine';
import { note } from '../terminal.ts';
import { verifyLog } from './hook-log.ts';
import { verifyLive } from './live.ts';
import { anyFileIn, MAX_READS, revealingReads, scenarioFor, spreadOver } from './scenario.ts';

const FLAGS = {
  from: { type: 'string' },
  claude: { type: 'string' },
  'claude-version': { type: 'string' },
  save: { type: 'string' },
  log: { type: 'string' },
} as const;

const help = `Check claude-lint's prediction against the Claude Code that you have installed.

Usage
  claude-lint verify [FILE...] [options]

  Runs Claude Code on a temporary copy of the instruction files, with an empty home, a dummy key and a local mock
  of the API. It needs no account, costs nothing, and runs none of the repository's hooks, servers or commands.
  The agent reads each FILE in turn, and is then compacted. With no FILE, it reads a file for each folder with
  instructions and for each scoped rule.

Options
  --from DIR              Where the agent is started (default: the working folder)
  --claude BINARY         The Claude Code to run (default: claude, from PATH)
  --claude-version V      Predict for this version (default: claudeVersion in the configuration, else the binary's)
  --save FILE             Write a difference to FILE as a small conformance case
  --log FILE              Run nothing, and check a log of the InstructionsLoaded hook instead
  -h, --help              Print this help

Exit code 0 means agreement, 1 a difference, and 2 that the check could not run.

Examples
  claude-lint verify                                  After Claude Code has updated itself
  claude-lint verify packages/api/db.ts --from packages/api
  claude-lint verify --log ~/instructions.jsonl       What happened in your real conversations`;

function readOf(workspace: Workspace, file: string): string {
  const name = workspace.nameOf(file);
  if (!isWithin(workspace.root, file) || name.split('/').includes('.git')) {
    throw new UserError(`${name} is not in the repository's work tree.`);
  }
  // A folder was named. Not every file system takes a `*` in a name.
  return basename(file) === '*' ? anyFileIn(dirname(file)) : file;
}

function defaultReads(workspace: Workspace, launchFolder: string): string[] {
  const reads = revealingReads(workspace, launchFolder);
  if (reads.length > MAX_READS)
    note(`Reading ${MAX_READS} of ${reads.length} files that set off a load. Name files to choose.`);
  return spreadOver(reads, MAX_READS);
}

export const command: Command = {
  help,

  run(args) {
    const { values, positionals } = readArguments(args, FLAGS);
    const { claude = 'claude', log, save } = values;
    const question = {
      files: positionals,
      from: values.from,
      config: configFromFlags(values),
      user: log !== undefined,
    };
    const { workspace, viewpoint, files } = readQuestion(question);
    const { folder } = viewpoint;

    if (log !== undefined) {
      if (positionals.length > 0 || (values.claude ?? save) !== undefined) {
        throw new UserError('--log runs no agent, so it takes no FILE, --claude or --save.');
      }
      if (!statOf(locate(log))) throw new UserError(`--log ${log} does not exist.`);
      return verifyLog(workspace, log);
    }
    const reads = files.length > 0 ? files.map((file) => readOf(workspace, file)) : defaultReads(workspace, folder);
    // The agent runs in another folder, where a relative path would mean something else.
    const binary = claude === path.basename(claude) ? claude : path.resolve(claude);
    return verifyLive(workspace, scenarioFor(workspace, folder, reads), binary, save);
  },
};
