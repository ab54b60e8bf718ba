import {
  AGENTS,
  findRoot,
  isWithin,
  join,
  listSome,
  locate,
  openWorkspace,
  statOf,
  UserError,
  type Viewpoint,
} from '@claude-lint/core';
import { choose, configFromFlags, readArguments } from '../arguments.ts';
import type { Command } from '../command.ts';
import { note, print, printableJson } from '../terminal.ts';
import { describeSubagent } from './extensions.ts';
import { agentTitle } from './reasons.ts';
import { reportOn } from './report.ts';
import { asDeliveredText, asText } from './text.ts';

const FLAGS = {
  from: { type: 'string' },
  agent: { type: 'string' },
  subagent: { type: 'string' },
  'add-dir': { type: 'string', multiple: true },
  'claude-version': { type: 'string' },
  format: { type: 'string', short: 'f' },
  print: { type: 'boolean' },
} as const;

const help = `Show what the model receives: at start, on reading each FILE in turn, and after compaction.

Usage
  claude-lint explain [FILE...] [options]

  FILE need not exist. With no FILE, shows the start set and what each package costs.
  Your own files (~/.claude, auto memory) are included, as they are by the agent.

Options
  --from DIR              Where the agent is started (default: the working folder)
  --agent NAME            claude (default) or codex
  --subagent NAME         Show what this subagent receives
  --add-dir DIR           As Claude Code's own flag; may be repeated
  --claude-version V      Predict for this version of Claude Code (default: the newest recorded)
  --print                 Print the delivered text itself
  -f, --format FORMAT     text (default), json or html
  -h, --help              Print this help

Examples
  claude-lint explain                               What each package costs, and what never loads
  claude-lint explain packages/api/db.ts            What the agent knows when it reads a file
  claude-lint explain --agent codex --print         The text that Codex gets
  claude-lint explain --format html > context.html  A page to explore in a browser`;

const ADD_DIR_VARIABLE = 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD';

/** Names of files that are one person's: outside the root, or local. */
const PERSONAL = /^(?:~|\.\.)\/|CLAUDE\.local\.md$/;

const isSet = (variable: string) => /^(?:1|true|yes|on)$/i.test(process.env[variable]?.trim() ?? '');

function folderOf(flag: string, given: string): string {
  const folder = locate(given);
  if (!statOf(folder)?.isDirectory()) throw new UserError(`${flag} ${given} is not a folder.`);
  return folder;
}

/** A folder stands for any file in it. */
function fileOf(given: string): string {
  const path = locate(given);
  return statOf(path)?.isDirectory() ? join(path, '*') : path;
}

export const command: Command = {
  help,

  async run(args) {
    const { values, positionals } = readArguments(args, FLAGS);
    const format = choose('--format', values.format, ['text', 'json', 'html']);
    const agent = choose('--agent', values.agent, AGENTS);
    if (values.print && format !== 'text') throw new UserError(`--print is not needed: ${format} holds the text.`);
    for (const flag of ['add-dir', 'subagent'] as const) {
      if (agent === 'codex' && values[flag] !== undefined) throw new UserError(`--${flag} goes with --agent claude.`);
    }

    const workingFolder = locate(process.cwd());
    const folder = folderOf('--from', values.from ?? '.');
    const root = findRoot(folder, isWithin(workingFolder, folder) ? workingFolder : undefined);
    const workspace = openWorkspace(root, { overrides: configFromFlags(values), user: true, workingFolder: folder });
    const addDirs = values['add-dir']?.map((given) => folderOf('--add-dir', given));
    if (addDirs && !isSet(ADD_DIR_VARIABLE)) {
      note(`Claude Code reads the instructions in an added folder only when ${ADD_DIR_VARIABLE}=1 is set.`);
    }
    const subagent = values.subagent === undefined ? undefined : describeSubagent(workspace, folder, values.subagent);
    const viewpoint: Viewpoint = {
      agent,
      folder,
      omitsStartFiles: subagent?.omitsStartFiles,
      addDirs: isSet(ADD_DIR_VARIABLE) ? addDirs : undefined,
      smallWindow: isSet('CLAUDE_CODE_DISABLE_1M_CONTEXT'),
    };

    const files = positionals.map(fileOf);
    if (format === 'html') {
      const [{ asHtml }, { pageData }] = await Promise.all([import('./html.ts'), import('./page-data.ts')]);
      const data = pageData(workspace, viewpoint, files, subagent);
      const personal = [...new Set(data.files.map(({ path }) => path))].filter((name) => PERSONAL.test(name));
      if (personal.length > 0) note(`Before you share the page: it holds the text of ${listSome(personal)}.`);
      print(asHtml(data));
      return 0;
    }
    const report = { ...reportOn(workspace, viewpoint, files), subagent };
    if (format === 'json') print(printableJson(report));
    else print(values.print ? asDeliveredText(report) : asText(report, agentTitle(workspace, agent)));
    return 0;
  },
};
