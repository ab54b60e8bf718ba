import type { Workspace } from '../workspace/workspace.ts';
import { explainViolation } from './explain-violation.ts';
import { combine, pathsOf, type Plan } from './plan.ts';
import { type Violation, violationsOf } from './proof.ts';

export interface Suspect {
  plan?: Plan;
  /** Gives the plan up, for this reason. */
  tryNext(refusal: string): void;
}

/** Each proof reads the whole of a file, so past this many refusals in it, its fixes are no longer told apart. */
const MOST_REFUSALS_IN_FILE = 25;

/** Whether a plan lengthens the part that arrives of a file which is cut off already. A few bytes each add up to a line. */
function pushesTextOut({ edits }: Plan, { change, file }: Violation): boolean {
  if (change !== 'lost' || !file.truncated) return false;
  const growth = edits.map((edit) =>
    edit.kind === 'splice' && edit.path === file.realPath && edit.start < file.text.length
      ? edit.text.length - (edit.end - edit.start)
      : 0,
  );
  return growth.reduce((sum, one) => sum + one, 0) > 0;
}

/** The plan with the splice that is closest to a harmed line, which is most often the one at fault. */
function nearestTo<Candidate extends Suspect>(
  workspace: Workspace,
  { file, line }: Violation,
  batch: Candidate[],
): Candidate | undefined {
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
export class Sieve<Candidate extends Suspect> {
  refusals = 0;
  readonly #refusalsByFile = new Map<string, number>();

  constructor(private readonly workspace: Workspace) {}

  /** The answer holds only if `refusals` has not grown meanwhile. */
  sift(batch: Candidate[]): Candidate[] {
    const violation = this.#violationOf(batch);
    if (!violation) return batch;
    if (batch.length === 1) return this.#refuse(batch, explainViolation(this.workspace, violation));
    const pushing = batch.filter(({ plan }) => pushesTextOut(plan!, violation));
    if (pushing.length > 0) return this.#refuse(pushing, explainViolation(this.workspace, violation));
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
