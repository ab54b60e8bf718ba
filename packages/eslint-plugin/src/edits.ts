import { resolvedImportsOf } from '@claude-lint/agents';
import { applySplices, bomLength, type Plan, twinOf, type Workspace } from '@claude-lint/core';
import { selectProven } from '@claude-lint/engine';
import type { Problem } from '@claude-lint/engine';
import type { Offer, TextEdit } from '@claude-lint/engine/linter';

/** Each suggestion needs a proof of its own, so a file with very many findings gets them for the first ones only. */
const MOST_WITH_SUGGESTIONS = 50;

/** ESLint takes one range a fix, counted from after the byte-order mark. */
function toTextEdit(path: string, text: string, { edits }: Plan): TextEdit {
  const splices = edits.filter((edit) => edit.kind === 'splice').filter((edit) => edit.path === path);
  const start = Math.min(...splices.map((splice) => splice.start));
  const end = Math.max(...splices.map((splice) => splice.end));
  const skipped = bomLength(text);
  return { range: [start - skipped, end - skipped], text: applySplices(text.slice(start, end), splices, start) };
}

/**
 * `eslint --fix` mends each file against the old text of all others, so a proof must not rest on those. Removing a repeat
 * does: the other copy may go too. So does a new import of a file that imports more, which others may push past the last hop.
 */
function restsOnOtherFiles(
  workspace: Workspace,
  path: string,
  { effect: { repeats = [], loads = [] } }: Plan,
): boolean {
  const imported = loads.flatMap((target) => workspace.realPath(target) ?? []).filter((target) => target !== path);
  return repeats.length > 0 || imported.some((target) => resolvedImportsOf(workspace, target).length > 0);
}

/** The proven edits within one file that each of its problems can offer. */
export function offersFor(workspace: Workspace, path: string, problems: readonly Problem[]): Offer[] {
  const text = workspace.textOf(path) ?? '';
  const staysIn = (paths: unknown[], { edits }: Plan) =>
    edits.every((edit) => edit.kind === 'splice' && paths.includes(edit.path));
  const isAutomatic = (plan: Plan) => staysIn([path], plan) && !restsOnOtherFiles(workspace, path, plan);
  // A person can edit one side of a mirror, as by hand, and is then told to bring the other up to date.
  const isSuggested = (plan: Plan) => staysIn([path, twinOf(workspace, path)], plan);
  const candidates = problems.map(({ finding }): Partial<Problem['finding']> => (finding.spansFiles ? {} : finding));
  const safe = candidates.flatMap(({ fixes }) => fixes?.find((fix) => fix.safe) ?? []);
  const automatic = selectProven(workspace, safe, isAutomatic).accepted;

  return candidates.map(({ fixes = [], alternatives = [] }, index) => {
    const source = fixes.find((fix) => automatic.has(fix));
    const others =
      index < MOST_WITH_SUGGESTIONS ? [...fixes, ...alternatives].filter((fix) => !automatic.has(fix)) : [];
    return {
      fix: source && { source, edit: toTextEdit(path, text, automatic.get(source)!) },
      suggestions: others.flatMap((fix) =>
        [...selectProven(workspace, [fix], isSuggested).accepted.values()].map((proven) => ({
          title: fix.title,
          edit: toTextEdit(path, text, proven),
        })),
      ),
    };
  });
}
