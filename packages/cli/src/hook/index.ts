import { findRoot, openWorkspace } from '@claude-lint/agents';
import { locate, parseJsonObject } from '@claude-lint/core';
import type { Command } from '../command.ts';
import { note, print } from '../terminal.ts';
import { droppedFiles } from './dropped.ts';
import { reminderOf } from './reminder.ts';
import { tracesIn } from './transcript.ts';

const HELP = `Usage: claude-lint hook

Restores instructions after compaction. Claude Code runs it as a SessionStart hook with the
matcher "compact", and gives it the event as JSON on stdin. It prints the nested files and
scoped rules that were loaded earlier, critical rules first, and always exits with 0.

Install it with: claude-lint init --hook`;

const PATIENCE_MS = 2000;
/** The installed hook is ended after 10 seconds. What the newer part of a transcript shows is better than nothing. */
const SEARCH_MS = 6000;
const LONGEST_INPUT = 1 << 20;

/** What stdin holds when it ends, or when it has stayed open for too long. */
function readInput(): Promise<string> {
  const { stdin } = process;
  let input = '';
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      stdin.destroy();
      resolve(input);
    };
    const timer = setTimeout(finish, PATIENCE_MS);
    stdin.setEncoding('utf8').on('end', finish).on('error', finish);
    stdin.on('data', (text: string) => (input += text).length > LONGEST_INPUT && finish());
  });
}

function answer(input: string): string {
  const { source = 'compact', transcript_path: transcript, cwd } = parseJsonObject(input);
  if (source !== 'compact' || typeof transcript !== 'string') return '';
  const traces = tracesIn(transcript, () => performance.now() < SEARCH_MS);
  // The event's `cwd` follows the agent's `cd`, but what loads depends on where it was started.
  const launchFolder = locate(process.env.CLAUDE_PROJECT_DIR || (typeof cwd === 'string' ? cwd : '.'));
  const workspace = openWorkspace(findRoot(launchFolder), { user: true });
  return reminderOf(droppedFiles(workspace, launchFolder, traces));
}

export const command: Command = {
  help: HELP,

  async run() {
    try {
      print(process.stdin.isTTY ? HELP : answer(await readInput()));
    } catch (error) {
      // Whatever went wrong, the agent must carry on.
      note(`claude-lint hook: ${(error as Error).message}`);
    }
    return 0;
  },
};
