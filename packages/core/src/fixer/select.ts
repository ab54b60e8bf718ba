import type { Workspace } from '../workspace/workspace.ts';
import { Claims } from './claims.ts';
import { explainViolation } from './explain-violation.ts';
import { objectionTo } from './guards.ts';
import { combine, type Fix, isRefusal, pathsOf, type Plan } from './plan.ts';
import { type Violation, violationsOf } from './proof.ts';
import { withTwins } from './twins.ts';

export interface Selection {
  /** Proven together. A fix in neither list clashed with one of these, and can be tried again after them. */
  accepted: Map<Fix, Plan>;
  refused: Map<Fix, string>;
}

/** A fix with the first of its plans that nothing has refused so far. */
class Candidate {
  plan?: Plan;
  /** Why the first plan was refused, which is the one that the title describes. */
  refusal?: string;
  readonly #untried: Fix['plan'][];

  constructor(
    private readonly workspace: Workspace,
    readonly fix: Fix,
    private readonly allows: (plan: Plan, fix: Fix) => boolean,
  ) {
    this.#untried = [fix.plan, ...(fix.fallbacks ?? [])];
    this.tryNext();
  }

  tryNext(refusal?: string): void {
    const { workspace, fix } = this;
    [this.plan, this.refusal] = [undefined, this.refusal ?? refusal];
    const planned = this.#untried.shift()?.();
    if (!planned) return;
    if (isRefusal(planned)) return this.tryNext(planned.refused);
    const plan = withTwins(workspace, planned);
    if (!this.allows(plan, fix)) return;
    const objection = objectionTo(workspace, plan, fix.safe);
    if (objection) return this.tryNext(objection);
    this.plan = fix.safe ? { ...plan, effect: { ...plan.effect, removes: [], unloads: [], restores: [] } } : plan;
  }
}

/** Each proof reads the whole of a file, so past this many refusals in it, its fixes are no longer told apart. */
const MOST_REFUSALS_IN_FILE = 25;

/** The plan with the splice that is closest to a harmed line, which is most often the one at fault. */
function nearestTo(workspace: Workspace, { file, line }: Violation, batch: Candidate[]): Candidate | undefined {
  const offset = workspace.textOf(file.realPath)?.indexOf(line) ?? -1;
  let [nearest, least]: [Candidate | undefined, number] = [undefined, offset === -1 ? 0 : Infinity];
  for (const candidate of batch) {
    for (const edit of candidate.plan!.edits) {
      const distance = edit.kind === 'splice' && edit.path === file.realPath ? Math.abs(edit.start - offset) : Infinity;
      if (distance < least) [nearest, least] = [candidate, distance];
    }
  }
  return nearest;
}

/** Finds the plans of a batch that hold together, by halves. */
class Sieve {
  refusals = 0;
  readonly #refusalsByFile = new Map<string, number>();

  constructor(private readonly workspace: Workspace) {}

  /** The answer holds only if `refusals` has not grown meanwhile. */
  sift(batch: Candidate[]): Candidate[] {
    const violation = this.#violationOf(batch);
    if (!violation) return batch;
    if (batch.length === 1) return this.#refuse(batch, explainViolation(this.workspace, violation));
    const crowded = this.#crowdedFileOf(batch);
    if (crowded)
      return this.#refuse(
        batch,
        `Many fixes to ${crowded} were refused, so this one was not tried alone. Mend those first.`,
      );

    const refusals = this.refusals;
    const suspect = nearestTo(this.workspace, violation, batch);
    const rest = suspect && this.sift([suspect]).length === 0 ? batch.filter((other) => other !== suspect) : batch;
    const middle = rest.length >> 1;
    const first = this.sift(rest.slice(0, middle));
    // Plans that harm only together take turns.
    if (this.refusals > refusals || first.length === middle) this.sift(rest.slice(middle));
    return first;
  }

  #violationOf(batch: Candidate[]): Violation | undefined {
    const [violation] =
      batch.length > 0 ? violationsOf(this.workspace, combine(...batch.map(({ plan }) => plan!))) : [];
    return violation;
  }

  #crowdedFileOf(batch: Candidate[]): string | undefined {
    const crowded = pathsOf(batch[0]!.plan!).find(
      (path) =>
        (this.#refusalsByFile.get(path) ?? 0) >= MOST_REFUSALS_IN_FILE &&
        batch.every(({ plan }) => pathsOf(plan!).includes(path)),
    );
    return crowded && this.workspace.nameOf(crowded);
  }

  #refuse(batch: Candidate[], reason: string): [] {
    for (const candidate of batch) {
      for (const path of pathsOf(candidate.plan!))
        this.#refusalsByFile.set(path, (this.#refusalsByFile.get(path) ?? 0) + 1);
      candidate.tryNext(reason);
      this.refusals++;
    }
    return [];
  }
}

/** The fixes that can be made together with only their declared effects. Earlier fixes go first. */
export function selectProven(
  workspace: Workspace,
  fixes: readonly Fix[],
  allows: (plan: Plan, fix: Fix) => boolean = () => true,
): Selection {
  const candidates = fixes.map((fix) => new Candidate(workspace, fix, allows));
  const sieve = new Sieve(workspace);
  for (;;) {
    const [claims, refusals] = [new Claims(), sieve.refusals];
    const proven = sieve.sift(candidates.filter(({ plan }) => plan && claims.take(plan)));
    // A refusal may bring up a fallback, or make room for a plan that clashed.
    if (sieve.refusals > refusals) continue;
    const refused = candidates.flatMap(({ fix, plan, refusal }) => (!plan && refusal ? [[fix, refusal] as const] : []));
    return { accepted: new Map(proven.map(({ fix, plan }) => [fix, plan!])), refused: new Map(refused) };
  }
}
