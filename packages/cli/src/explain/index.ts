import { ADD_DIR_VARIABLE, AGENTS, listSome, settingsFor, UserError } from '@claude-lint/core';
import { choose, configFromFlags, readArguments } from '../arguments.ts';
import type { Command } from '../command.ts';
import { note, print, printableJson } from '../terminal.ts';
import { answer, readQuestion } from './question.ts';
import { agentTitle } from './reasons.ts';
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

/** Names of files that are one person's: outside the root, or local. */
const PERSONAL = /^(?:~|\.\.)\/|CLAUDE\.local\.md$/;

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

    const question = readQuestion({
      files: positionals,
      from: values.from,
      agent,
      subagent: values.subagent,
      addDirs: values['add-dir'],
      config: configFromFlags(values),
    });
    const { workspace, viewpoint, files, subagent } = question;
    if (viewpoint.addDirs && !settingsFor(workspace, viewpoint.folder).loadsAddedFolders) {
      note(`Claude Code reads the instructions in an added folder only when ${ADD_DIR_VARIABLE}=1 is set.`);
    }

    if (format === 'html') {
      const [{ asHtml }, { pageData }] = await Promise.all([import('./html.ts'), import('./page-data.ts')]);
      const data = pageData(workspace, viewpoint, files, subagent);
      const personal = [...new Set(data.files.map(({ path }) => path))].filter((name) => PERSONAL.test(name));
      if (personal.length > 0) note(`Before you share the page: it holds the text of ${listSome(personal)}.`);
      print(asHtml(data));
      return 0;
    }
    const report = answer(question);
    if (format === 'json') print(printableJson(report));
    else print(values.print ? asDeliveredText(report) : asText(report, agentTitle(workspace, agent)));
    return 0;
  },
};
