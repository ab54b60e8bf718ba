import { cached } from '../memo.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { explainViolation } from './explain-violation.ts';
import { objectionTo } from './guards.ts';
import { combine, type Edit, type Fix, isRefusal, pathsOf, type Plan } from './plan.ts';
import { violationsOf } from './proof.ts';
import { entriesReaching } from './reach.ts';
import { withTwins } from './twins.ts';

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
    const sources = new Set(edits.flatMap((edit) => ('from' in edit ? edit.from : [])));
    // What is written where a file moved from does not disturb the splices that went along with it.
    const claims = edits.flatMap((edit): [string, Edit][] => {
      if ('from' in edit)
        return [
          [edit.from, edit],
          [edit.path, { kind: 'remove', path: edit.path }],
        ];
      return edit.kind !== 'splice' && sources.has(edit.path) ? [] : [[edit.path, edit]];
    });
    if (claims.some(([path, edit]) => this.#edits.get(path)?.some((other) => clash(edit, other)))) return false;
    for (const [path, edit] of claims) cached(this.#edits, path, () => []).push(edit);
    return true;
  }
}

function clash(one: Edit, other: Edit): boolean {
  if (one.kind === 'splice' && other.kind === 'splice') {
    return (
      !(one.sharesPlace && one.sharesPlace === other.sharesPlace) && one.start <= other.end && other.start <= one.end
    );
  }
  return !/^(?:move|copy),splice$/.test([one.kind, other.kind].sort().join());
}

/** A fix with the first of its plans that nothing has refused so far. */
class Candidate {
  plan?: Plan;
  /** Why the first plan was refused, which is the one that the title describes. */
  refusal?: string;
  #isProvenAlone = false;
  readonly #untried: Fix['plan'][];

  constructor(
    private readonly workspace: Workspace,
    readonly fix: Fix,
    private readonly allows: (plan: Plan, fix: Fix) => boolean,
  ) {
    this.#untried = [fix.plan, ...(fix.fallbacks ?? [])];
    this.#tryNext();
  }

  /** Whether the plan fails the proof even alone. It then gives way to the next. */
  failsAlone(): boolean {
    const [violation] = this.#isProvenAlone ? [] : violationsOf(this.workspace, this.plan!);
    this.#isProvenAlone = !violation;
    if (violation) this.#tryNext(explainViolation(this.workspace, violation));
    return violation !== undefined;
  }

  #tryNext(refusal?: string): void {
    const { workspace, fix } = this;
    [this.plan, this.refusal] = [undefined, this.refusal ?? refusal];
    const planned = this.#untried.shift()?.();
    if (!planned) return;
    if (isRefusal(planned)) return this.#tryNext(planned.refused);
    const plan = withTwins(workspace, planned);
    if (!this.allows(plan, fix)) return;
    const objection = objectionTo(workspace, plan, fix.safe);
    if (objection) return this.#tryNext(objection);
    this.plan = fix.safe ? { ...plan, effect: { ...plan.effect, removes: [], unloads: [], restores: [] } } : plan;
  }
}

/** The fixes that can be made together with only their declared effects. Earlier fixes go first. */
export function selectProven(
  workspace: Workspace,
  fixes: readonly Fix[],
  allows: (plan: Plan, fix: Fix) => boolean = () => true,
): Selection {
  const candidates = fixes.map((fix) => new Candidate(workspace, fix, allows));
  // One proof for the whole batch is the usual case. When it fails, the plans near the harm are tried alone.
  for (let most = Infinity; ;) {
    const claims = new Claims();
    const batch = candidates.filter(({ plan }) => plan && claims.take(plan)).slice(0, most);
    const violations = batch.length > 0 ? [...violationsOf(workspace, combine(...batch.map(({ plan }) => plan!)))] : [];
    if (violations.length === 0) {
      const refused = candidates.flatMap(({ fix, plan, refusal }) =>
        !plan && refusal ? [[fix, refusal] as const] : [],
      );
      return { accepted: new Map(batch.map(({ fix, plan }) => [fix, plan!])), refused: new Map(refused) };
    }

    const harmed = new Set(violations.map(({ file }) => ownerOf(workspace, file.entry)));
    const isNearHarm = ({ plan }: Candidate) =>
      entriesReaching(workspace, pathsOf(plan!)).some((entry) => harmed.has(ownerOf(workspace, entry)));
    const someFail = (suspects: Candidate[]) => suspects.filter((suspect) => suspect.failsAlone()).length > 0;
    // Where each plan holds alone, they harm only together: leave some for later.
    if (!someFail(batch.filter(isNearHarm)) && !someFail(batch)) most = batch.length >> 1;
  }
}
