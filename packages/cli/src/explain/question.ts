import nodePath from 'node:path';
import {
  type Agent,
  type Config,
  findRoot,
  isWithin,
  join,
  locate,
  openWorkspace,
  statOf,
  UserError,
  type Viewpoint,
  type Workspace,
} from '@claude-lint/core';
import { describeSubagent, type SubagentReport } from './extensions.ts';
import { type Report, reportOn } from './report.ts';

export interface ExplainOptions {
  /** What the agent reads, in turn, relative to `cwd`. With none, every package is surveyed. */
  files?: readonly string[];
  cwd?: string;
  /** Where the agent is started. By default, `cwd`. */
  from?: string;
  agent?: Agent;
  subagent?: string;
  addDirs?: readonly string[];
  /** Wins over `claude-lint.config.json`. */
  config?: Config;
  /** False leaves out the home folder's files and auto memory. A string names another home folder. */
  user?: boolean | string;
}

/** The options with their paths resolved, and the workspace opened. */
export interface Question {
  workspace: Workspace;
  viewpoint: Viewpoint;
  files: string[];
  subagent?: SubagentReport;
}

export const ADD_DIR_VARIABLE = 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD';

const isSet = (variable: string) => /^(?:1|true|yes|on)$/i.test(process.env[variable]?.trim() ?? '');

export function readQuestion(options: ExplainOptions): Question {
  const { cwd = process.cwd(), agent = 'claude', config, user = true } = options;
  const pathOf = (given: string) => locate(nodePath.resolve(cwd, given));
  const folderOf = (flag: string, given: string) => {
    if (!statOf(pathOf(given))?.isDirectory()) throw new UserError(`${flag} ${given} is not a folder.`);
    return pathOf(given);
  };

  const workingFolder = locate(cwd);
  const folder = folderOf('--from', options.from ?? '.');
  const root = findRoot(folder, isWithin(workingFolder, folder) ? workingFolder : undefined);
  const workspace = openWorkspace(root, { overrides: config, user, workingFolder: folder });
  const addDirs = options.addDirs?.map((given) => folderOf('--add-dir', given));
  const subagent = options.subagent === undefined ? undefined : describeSubagent(workspace, folder, options.subagent);
  const viewpoint: Viewpoint = {
    agent,
    folder,
    omitsStartFiles: subagent?.omitsStartFiles,
    addDirs: isSet(ADD_DIR_VARIABLE) ? addDirs : undefined,
    smallWindow: isSet('CLAUDE_CODE_DISABLE_1M_CONTEXT'),
  };
  // A folder stands for any file in it.
  const files = (options.files ?? []).map(pathOf).map((path) => (statOf(path)?.isDirectory() ? join(path, '*') : path));
  return { workspace, viewpoint, files, subagent };
}

export function answer({ workspace, viewpoint, files, subagent }: Question): Report {
  return { ...reportOn(workspace, viewpoint, files), subagent };
}
