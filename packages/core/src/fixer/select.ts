import { cached } from '../memo.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { explainViolation } from './explain-violation.ts';
import { objectionTo } from './guards.ts';
import { combine, type Edit, type Fix, isRefusal, pathsOf, type Plan } from './plan.ts';
import { violationsOf } from './proof.ts';
import { entriesReaching } from './reach.ts';

export interface Selection {
  /** Proven together. A fix in neither list clashed with one of these, and can be tried again after them. */
  accepted: Map<Fix, Plan>;
  refused: Map<Fix, string>;
}

/** The edits that accepted plans have made to each path. */
class Claims {
  readonly #edits = new Map<string, Edit[]>();

  /** Takes the plan's paths, unless it clashes with an earlier plan. */
  take({ edits }: Plan): boolean {
    const moved = new Set(edits.flatMap((edit) => (edit.kind === 'move' ? edit.from : [])));
    // What is written where a file moved from does not disturb the splices that went along with it.
    const claims = edits.flatMap((edit): [string, Edit][] => {
      if (edit.kind === 'move')
        return [
          [edit.from, edit],
          [edit.path, { kind: 'remove', path: edit.path }],
        ];
      return edit.kind !== 'splice' && moved.has(edit.path) ? [] : [[edit.path, edit]];
    });
    if (claims.some(([path, edit]) => this.#edits.get(path)?.some((other) => clash(edit, other)))) return false;
    for (const [path, edit] of claims) cached(this.#edits, path, () => []).push(edit);
    return true;
  }
}

function clash(one: Edit, other: Edit): boolean {
  if (one.kind === 'splice' && other.kind === 'splice') {
    return !(one.sharesPlace && other.sharesPlace) && one.start <= other.end && other.start <= one.end;
  }
  return [one.kind, other.kind].sort().join() !== 'move,splice';
}

function prepare(workspace: Workspace, fix: Fix, allows: (plan: Plan, fix: Fix) => boolean): Plan | string | undefined {
  const plan = fix.plan();
  if (isRefusal(plan)) return plan.refused;
  if (!allows(plan, fix)) return;
  const effect = fix.safe ? { ...plan.effect, removes: [], unloads: [] } : plan.effect;
  return objectionTo(workspace, plan, fix.safe) ?? { ...plan, effect };
}

/** The fixes that can be made together with only their declared effects. Earlier fixes go first. */
export function selectProven(
  workspace: Workspace,
  fixes: readonly Fix[],
  allows: (plan: Plan, fix: Fix) => boolean = () => true,
): Selection {
  const refused = new Map<Fix, string>();
  let candidates: [Fix, Plan][] = [];
  for (const fix of fixes) {
    const prepared = prepare(workspace, fix, allows);
    if (typeof prepared === 'string') refused.set(fix, prepared);
    else if (prepared) candidates.push([fix, prepared]);
  }

  const provenAlone = new Set<Fix>();
  const refuseIfFaulty = ([fix, plan]: [Fix, Plan]) => {
    if (provenAlone.has(fix)) return;
    const [violation] = violationsOf(workspace, plan);
    if (violation) refused.set(fix, explainViolation(workspace, violation));
    else provenAlone.add(fix);
  };

  // One proof for the whole batch is the usual case. When it fails, the plans near the harm are tried alone.
  let most = Infinity;
  for (;;) {
    const claims = new Claims();
    const batch = candidates.filter(([, plan]) => claims.take(plan)).slice(0, most);
    const violations = batch.length > 0 ? [...violationsOf(workspace, combine(...batch.map(([, plan]) => plan)))] : [];
    if (violations.length === 0) return { accepted: new Map(batch), refused };

    const harmed = new Set(violations.map(({ file }) => ownerOf(workspace, file.entry)));
    const isNearHarm = (plan: Plan) =>
      entriesReaching(workspace, pathsOf(plan)).some((entry) => harmed.has(ownerOf(workspace, entry)));
    const isRefused = ([fix]: [Fix, Plan]) => refused.has(fix);
    batch.filter(([, plan]) => isNearHarm(plan)).forEach(refuseIfFaulty);
    if (!batch.some(isRefused)) batch.forEach(refuseIfFaulty);
    // Each plan holds alone, so they harm only together: leave some for later.
    if (!batch.some(isRefused)) most = batch.length >> 1;
    candidates = candidates.filter((candidate) => !isRefused(candidate));
  }
}
