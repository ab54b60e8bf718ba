import { count, memoryFiles, patchOf, UserError } from '@claude-lint/core';
import { oncePerCause, type Plugins, type Problem, run, type Run, toResults } from '@claude-lint/engine';
import { choose, configFromFlags, readArguments } from '../arguments.ts';
import type { Command } from '../command.ts';
import { holdsCommand, note, print, printableJson } from '../terminal.ts';
import { goneNotes, writeBaseline } from './baseline.ts';
import { fixSummary } from './fix-summary.ts';
import { github } from './github.ts';
import { help } from './help.ts';
import { loadPlugins } from './load-plugins.ts';
import { markdown } from './markdown.ts';
import { readablePatch } from './patch.ts';
import { sarif } from './sarif.ts';
import { scopeNotes } from './scope-notes.ts';
import { forOthers, hasPersonalFinding, leftOutNotes } from './sharing.ts';
import { stylish } from './stylish.ts';
import { summaryLines } from './summary-lines.ts';

const FLAGS = {
  fix: { type: 'boolean' },
  unsafe: { type: 'boolean' },
  diff: { type: 'boolean' },
  only: { type: 'string', multiple: true },
  skip: { type: 'string', multiple: true },
  plugin: { type: 'string', multiple: true },
  layout: { type: 'string' },
  since: { type: 'string' },
  'update-baseline': { type: 'boolean' },
  'no-baseline': { type: 'boolean' },
  format: { type: 'string', short: 'f' },
  'claude-version': { type: 'string' },
  user: { type: 'boolean' },
  quiet: { type: 'boolean' },
  'max-warnings': { type: 'string' },
} as const;

const FORMATS = {
  stylish,
  json: (runs: Run[]) => printableJson(toResults(runs.flatMap(({ problems }) => problems))),
  sarif: (runs: Run[], { plugins }: { plugins: Plugins }) => printableJson(sarif(runs, plugins)),
  github,
  markdown,
};

/** The formats that are made for others to read. */
const SHARED_FORMATS = new Set(['sarif', 'github', 'markdown']);

function readLimit(value: string | undefined): number {
  if (value === undefined || value === '-1') return Infinity;
  if (!/^\d+$/.test(value)) throw new UserError(`--max-warnings must be a whole number, not "${value}".`);
  return Number(value);
}

function withErrorsOnly({ workspace, problems, fixed }: Run): Run {
  const errorsIn = (all: Problem[]) => all.filter(({ severity }) => severity === 2);
  return { workspace, problems: errorsIn(problems), fixed: fixed && { ...fixed, problems: errorsIn(fixed.problems) } };
}

function allClear(runs: Run[], paths: string[], since?: string): string {
  if (since !== undefined) return `No new problems since ${since}${since.endsWith('.') ? '' : '.'}`;
  if (runs.some(({ gone }) => gone)) return 'No new problems. --no-baseline also shows the accepted ones.';
  if (paths.length > 0) return 'No problems.';
  const files = runs.flatMap(({ workspace }) => memoryFiles(workspace)).length;
  if (files > 0) return `No problems in ${count(files, 'memory file')}.`;
  const ignores = runs.some(({ workspace }) => workspace.config.ignores?.length);
  return `No problems, and no CLAUDE.md or AGENTS.md${ignores ? ' outside `ignores`' : ''}.`;
}

export const command: Command = {
  help,

  async run(args) {
    const { values, positionals } = readArguments(args, FLAGS);
    if (values['update-baseline']) return writeBaseline(values, positionals);
    const format = choose('--format', values.format, Object.keys(FORMATS) as (keyof typeof FORMATS)[]);
    const maxWarnings = readLimit(values['max-warnings']);
    if (values.unsafe && !values.fix && !values.diff) throw new UserError('--unsafe goes with --fix or --diff.');
    const printsPatch = values.diff && format !== 'markdown';
    if (printsPatch && values.format)
      throw new UserError('--diff prints a patch, so it takes no --format but markdown.');

    const fix = values.diff ? 'dry-run' : values.fix;
    const isShared = printsPatch || SHARED_FORMATS.has(format);
    const plugins = loadPlugins(values.plugin ?? []);
    const runs = await run({
      paths: positionals,
      config: configFromFlags(values),
      only: values.only,
      skip: values.skip,
      user: values.user,
      fix,
      unsafe: values.unsafe,
      since: values.since,
      baseline: !values['no-baseline'],
      plugins,
      isShared,
    });

    note(...runs.flatMap(({ workspace }) => [...scopeNotes(workspace)]));
    const chosen = values.quiet ? runs.map(withErrorsOnly) : runs;
    const shown = isShared ? chosen.map(forOthers) : chosen;
    if (printsPatch) {
      for (const { workspace, fixed } of shown) {
        const [{ changes }, top] = [fixed!, workspace.parts.gitRoot ?? workspace.root];
        print(process.stdout.isTTY ? readablePatch(patchOf(changes, top)) : patchOf(changes, top, holdsCommand));
      }
    } else print(FORMATS[format](shown.map(oncePerCause), { ...values, plugins }));
    for (const { fixed } of runs) {
      if (fixed && format !== 'markdown') note(...summaryLines(fixSummary(fixed, fix === 'dry-run')));
    }
    if (isShared) note(...chosen.flatMap((one, index) => leftOutNotes(one, shown[index]!, !printsPatch)));

    if (format === 'stylish' && !isShared && !values.user && shown.some(hasPersonalFinding)) {
      note('Personal files are not quoted. Add --user to see their text.');
    }

    const problems = runs.flatMap((one) => oncePerCause(one).problems);
    if (problems.length === 0 && format === 'stylish' && !values.quiet) note(allClear(runs, positionals, values.since));
    if (!values.quiet) note(...runs.flatMap(goneNotes));
    const warnings = problems.filter(({ severity }) => severity === 1).length;
    if (warnings > maxWarnings) note(`Too many warnings: ${warnings}, with at most ${maxWarnings} allowed.`);
    return warnings < problems.length || warnings > maxWarnings ? 1 : 0;
  },
};
