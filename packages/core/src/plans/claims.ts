import { indexAt } from '../markdown/text.ts';
import { cached } from '../memo.ts';
import type { Edit, Plan } from './plan.ts';

type SpliceEdit = Extract<Edit, { kind: 'splice' }>;

interface Claim {
  /** In order. */
  splices: SpliceEdit[];
  /** A source's splices go along with its move or copy. What is replaced can take no other edit. */
  whole?: 'source' | 'replaced';
}

function touches(one: SpliceEdit, other: SpliceEdit | undefined): boolean {
  if (!other || (one.sharesPlace && one.sharesPlace === other.sharesPlace)) return false;
  return one.start <= other.end && other.start <= one.end;
}

/** The parts of files that the plans of one batch edit. */
export class Claims {
  readonly #claims = new Map<string, Claim>();

  /** Takes the plan's places, unless it clashes with an earlier plan. */
  take({ edits }: Plan): boolean {
    const claimOn = (path: string) => cached(this.#claims, path, (): Claim => ({ splices: [] }));
    const splices = edits.filter((edit) => edit.kind === 'splice');
    const wholes = new Map<string, Claim['whole']>([
      ...edits.flatMap((edit) => (edit.kind === 'splice' ? [] : [[edit.path, 'replaced'] as const])),
      // What is written where a file moved from does not disturb the splices that went along with it.
      ...edits.flatMap((edit) => ('from' in edit ? [[edit.from, 'source'] as const] : [])),
    ]);

    const isTaken = ([path, whole]: [string, Claim['whole']]) =>
      claimOn(path).whole !== undefined || (whole === 'replaced' && claimOn(path).splices.length > 0);
    const overlaps = (splice: SpliceEdit) => {
      const { whole, splices: others } = claimOn(splice.path);
      return whole === 'replaced' || touches(splice, others[indexAt(others, splice.end)]);
    };
    if ([...wholes].some(isTaken) || splices.some(overlaps)) return false;

    for (const [path, whole] of wholes) claimOn(path).whole = whole;
    for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      const others = claimOn(splice.path).splices;
      others.splice(indexAt(others, splice.start) + 1, 0, splice);
    }
    return true;
  }
}
