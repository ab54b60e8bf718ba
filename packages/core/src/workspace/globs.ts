// picomatch makes a backtracking regular expression of a glob, so each way of matching multiplies the time it takes.
import picomatch from 'picomatch';

const LONGEST_GLOB = 2000;
const MOST_ALTERNATIVES = 1000;
const MOST_FREE_WILDCARDS = 4;

const INNERMOST_GROUP = /\{([^{}()]*)\}|([*+?!@]?)\(([^{}()]*)\)/g;

/** One `*` in a name can match in only one way. Each further one, and each `**`, can match in many. */
function freeWildcardsIn(glob: string): number {
  const counts = glob.split('/').map((name) => (name === '**' ? 1 : (name.match(/\*+|\]\+/g)?.length ?? 1) - 1));
  return counts.reduce((sum, count) => sum + count);
}

const starsIn = (text: string) => text.split('*').length;

export function isTooComplex(glob: string): boolean {
  if (glob.length > LONGEST_GLOB || /[)}]\+(?!\()|\\\d/.test(glob)) return true;
  let alternatives = 1;
  const worstChoice = (_: string, inBraces?: string, kind = '', inParentheses = '') => {
    const choices = (inBraces ?? inParentheses.replaceAll('+', '*')).split(/[,|]/);
    const repeats = kind === '*' || kind === '+';
    alternatives *= repeats && /[^\w|.-]/.test(inParentheses) ? Infinity : choices.length + Number(kind === '?');
    const worst = choices.reduce((a, b) => (starsIn(b) > starsIn(a) ? b : a));
    return repeats || kind === '!' ? `*_${worst}` : `_${worst}_`;
  };
  let flat = glob.replace(/\)\?/g, '|)');
  for (let before; flat !== before;) [before, flat] = [flat, flat.replace(INNERMOST_GROUP, worstChoice)];
  return alternatives > MOST_ALTERNATIVES || freeWildcardsIn(flat) > MOST_FREE_WILDCARDS;
}

/** A glob that is too complex matches nothing. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const usable = globs.filter((glob) => glob !== '' && !isTooComplex(glob));
  return usable.length > 0 ? picomatch(usable, { dot: true }) : () => false;
}
