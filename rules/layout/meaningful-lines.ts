import { memoizeByText, nonBlankLines } from '@claude-lint/core';
import { onlyConnectsFiles } from '../wording/pointers.ts';
import { ANY_MIRROR_NOTE } from './mirror.ts';

/** A text as the lines that say something, white space aside. */
export const meaningfulLines = memoizeByText((text): readonly string[] =>
  nonBlankLines(text.replace(ANY_MIRROR_NOTE, '')).filter((line) => !(/@|\.md/i.test(line) && onlyConnectsFiles(line))),
);

export type Likeness = 'same' | 'drifted' | 'independent';

/** How two texts compare. `drifted` means that at least half of the shorter one stands in the other. */
export function likenessOf(one: string, other: string): Likeness {
  const [a, b] = [new Set(meaningfulLines(one)), new Set(meaningfulLines(other))];
  if (a.size === b.size && [...a].every((line) => b.has(line))) return 'same';
  const isProse = (line: string) => /\p{L}/u.test(line) && !/^(?:#|```|~~~)/.test(line);
  const [proseA, proseB] = [[...a].filter(isProse), [...b].filter(isProse)];
  const common = proseA.filter((line) => b.has(line)).length;
  return common > 0 && common * 2 >= Math.min(proseA.length, proseB.length) ? 'drifted' : 'independent';
}
