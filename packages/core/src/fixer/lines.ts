import { collapseSpace } from '../markdown/text.ts';
import { isWiring } from '../prose/wiring.ts';

/** A text as the lines that say something, white space aside. Finer than blocks, so nothing slips through inside one. */
export function meaningfulLines(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map(collapseSpace)
    .filter((line) => line !== '' && !(/@|\.md/i.test(line) && isWiring(line)));
}

export function countLines(lines: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}
