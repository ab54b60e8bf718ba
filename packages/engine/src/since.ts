import { cancel, collapseSpace, openRevision, resolveCommit, type Workspace } from '@claude-lint/core';
import { homeOf } from './diff/text-changes.ts';
import type { Lint } from './lint.ts';
import type { Problem } from './problems.ts';

/** What may identify a finding from one revision to the next. */
interface Traits {
  problem: Problem;
  kind: string;
  path: string;
  home: string;
  /** The text of the lines that it stands on, and of the marked part alone. */
  lines: string;
  marked: string;
  /** The message without its counts, its line numbers and the name of its own file. */
  wording: string;
  /** Whether its file exists on this side only. */
  isRenamed: boolean;
}

function traitsOf(workspace: Workspace, other: Workspace, problem: Problem): Traits {
  const { path, range, messageId } = problem.finding;
  const document = workspace.entryAt(path) === 'file' ? workspace.documentOf(path) : undefined;
  const [start, end] = [document?.lineAt(range?.start ?? 0).start, document?.lineAt(range?.end ?? 0).end];
  return {
    problem,
    kind: `${problem.ruleId} ${messageId}`,
    path,
    home: homeOf(workspace, path),
    lines: collapseSpace(document?.text.slice(start, end) ?? ''),
    marked: document && range ? collapseSpace(document.slice(range)) : '',
    wording: problem.message
      .replaceAll(workspace.nameOf(path), '')
      .replace(/(?<![\w./-])\d[\d,]*(?![\w/]|\.\w)(?: [a-z]+)?|(?<=:)\d+/g, '0'),
    isRenamed: !other.entryAt(path),
  };
}

/** From the surest likeness to the weakest. Each old finding answers for one new one. False means no likeness. */
const LIKENESSES: ((traits: Traits) => false | string[])[] = [
  ({ path, lines, problem }) => [path, lines, problem.message],
  ({ home, marked, wording }) => [home, marked, wording],
  ({ home, marked }) => [home, marked],
  // A message with no particulars says nothing about which text it means.
  ({ home, wording, problem }) => problem.finding.data !== undefined && [home, wording],
  ({ isRenamed, marked, lines }) => isRenamed && [marked || lines],
  ({ isRenamed, wording, problem }) => isRenamed && (!problem.finding.range || !!problem.finding.data) && [wording],
  ({ problem }) => problem.finding.isSummary === true && [],
];

/** A lint that leaves out what the repository already had at `ref`. */
export function lintSince(current: Workspace, ref: string, lint: Lint): Lint {
  const commit = resolveCommit(current.root, ref);
  let baseline: { before: Workspace; found: Problem[] } | undefined;
  const lintBaseline = async () => {
    const before = openRevision(current, commit);
    return { before, found: await lint(before) };
  };

  return async (workspace) => {
    const problems = await lint(workspace);
    if (problems.length === 0) return problems;
    const { before, found } = (baseline ??= await lintBaseline());
    let fresh = problems.map((problem) => traitsOf(workspace, before, problem));
    let old = found.map((problem) => traitsOf(before, workspace, problem));
    for (const likeness of LIKENESSES) {
      [fresh, old] = cancel(fresh, old, (traits, side) => {
        const parts = likeness(traits);
        return parts ? [traits.kind, ...parts].join('\0') : String(side);
      });
    }
    return fresh.map(({ problem }) => problem);
  };
}
