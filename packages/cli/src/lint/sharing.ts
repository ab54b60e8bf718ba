// Output that others read leaves personal files out, with or without --user.
import { count, isPersonal, listSome, pathsOf, transfersOf } from '@claude-lint/core';
import { type FixOutcome, type Problem, type Run, withoutPersonalText } from '@claude-lint/engine';

function sharedPart(outcome: FixOutcome): FixOutcome {
  const { workspace, applied, refused, changes, problems } = outcome;
  const isEver = (path: string) => isPersonal(workspace.origin, path) || isPersonal(workspace, path);
  // A file that moves to or from a personal name holds the same text under both.
  const moves = applied.flatMap(({ plan }) => transfersOf(plan)).filter(({ isCopy }) => !isCopy);
  const moved = new Set(moves.flatMap(({ from, to }) => (isEver(from) || isEver(to) ? [from, to] : [])));
  const isShared = (path: string) => !moved.has(path) && !isEver(path);
  return {
    ...outcome,
    problems: problems.filter(({ finding }) => isShared(finding.path)),
    applied: applied.filter(({ plan }) => pathsOf(plan).some(isShared)),
    refused: refused.filter(({ problem }) => isShared(problem.finding.path)),
    changes: changes.filter(({ path }) => isShared(path)),
  };
}

export function hasPersonalFinding({ workspace, problems }: Run): boolean {
  return problems.some(({ finding }) => isPersonal(workspace, finding.path));
}

export function forOthers(run: Run): Run {
  const { workspace, problems, fixed } = withoutPersonalText(run);
  const isShared = ({ finding }: Problem) => !isPersonal(workspace, finding.path);
  return { workspace, problems: problems.filter(isShared), fixed: fixed && sharedPart(fixed) };
}

/** What `shared` lacks of `run`, for the person who ran it. */
export function leftOutNotes(run: Run, shared: Run, listsFindings: boolean): string[] {
  const kept = new Set(shared.fixed?.changes);
  const names = (run.fixed?.changes ?? [])
    .filter((one) => !kept.has(one))
    .map(({ path }) => run.workspace.nameOf(path));
  const findings = listsFindings ? run.problems.length - shared.problems.length : 0;
  return [
    ...(names.length > 0 ? [`Left out as personal: what --fix does to ${listSome(names)}.`] : []),
    ...(findings > 0 ? [`Left out as personal: ${count(findings, 'finding')}, which the default format lists.`] : []),
  ];
}
