import { combine, dirname, isOwn, isPrivate, pathsOf, type Plan, twinOf, type Workspace } from '@claude-lint/core';
import { hasMirror } from '../layout/mirror.ts';
import { generatorOf } from '../standing/generated.ts';

/** Makes each splice to a CLAUDE.md or an AGENTS.md in its exact copy too, so that the two do not drift. */
export function withTwins(workspace: Workspace, plan: Plan): Plan {
  const paths = new Set(pathsOf(plan));
  const isKeptInStep = (twin: string) =>
    hasMirror(workspace, dirname(twin)) ||
    (isOwn(workspace, twin) && !isPrivate(workspace, twin) && !generatorOf(workspace, twin));
  const copies = [...paths].flatMap((path): Plan | [] => {
    const twin = twinOf(workspace, path);
    if (!twin || paths.has(twin) || !isKeptInStep(twin)) return [];
    const edits = plan.edits.flatMap((edit) =>
      edit.kind === 'splice' && edit.path === path ? { ...edit, path: twin } : [],
    );
    const transfers = plan.transfers?.flatMap((one) => (one.to === path ? { ...one, to: twin } : []));
    const reason = plan.reasons?.[path];
    return { edits, effect: {}, transfers, reasons: reason ? { [twin]: reason } : {} };
  });
  return copies.length > 0 ? combine(plan, ...copies) : plan;
}
