import { distance } from 'fastest-levenshtein';

/** The name that `typed` is most likely a slip for. */
export function closestName(typed: string, names: Iterable<string>): string | undefined {
  let best: string | undefined;
  let limit = Math.max(2, Math.floor(typed.length / 3));
  for (const name of names) {
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits <= limit) [best, limit] = [name, edits - 1];
  }
  return best;
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const name = closestName(typed, names);
  return name ? ` Did you mean "${name}"?` : '';
}
