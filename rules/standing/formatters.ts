// Text that a format check passes over today may fail it at another path.
import { basename, dirname, foldersDownTo, join, type Transfer, type Workspace } from '@claude-lint/core';
import { decidingAsGit, patternsOf, placeOf } from './pattern-lines.ts';

/** Each tool's list, and how a package's scripts show that its check is run. */
const CHECKS = [
  { list: '.prettierignore', command: /\bprettier\b[^"\n]{0,200} (?:--check|--list-different|-[cl])\b/ },
  { list: '.markdownlintignore', command: /["& ]markdownlint / },
  { list: '.remarkignore', command: /\bremark\b[^"\n]{0,200} (?:--frail|-q?f)\b/ },
];

export function objectionByFormatCheck(workspace: Workspace, { from, to }: Transfer): string | undefined {
  for (const folder of foldersDownTo(dirname(to), workspace.root)) {
    for (const { list, command } of CHECKS) {
      const patterns = patternsOf(workspace, join(folder, list), folder);
      const [before, after] = [decidingAsGit(patterns, from), decidingAsGit(patterns, to)];
      if (before?.isNegated !== false || after?.isNegated === false) continue;
      if (!command.test(workspace.textOf(join(folder, 'package.json')) ?? '')) continue;
      const fact = `${placeOf(workspace, before.line)} keeps ${workspace.nameOf(from)} from a check that ${workspace.nameOf(to)} may fail.`;
      return `${fact} Add \`${basename(to)}\` there first.`;
    }
  }
}
