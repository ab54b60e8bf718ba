// Where checking a text stops. Each limit is about ten times the most that real files were seen to need.
import type { Section } from './sections.ts';

export const LIMITS = {
  characters: 1_000_000,
  lines: 50_000,
  atSigns: 20_000,
  /** Each `@` may start a path that runs to the end of the word. */
  atSignsInWord: 16,
  nesting: 40,
  /** remark's time grows with the square of the markup in a block, so the blocks of a file share the square of this. */
  markup: 5000,
  /** With its aliases written out. */
  frontMatterCharacters: 50_000,
};

/** Nothing from `offset` on is parsed or scanned. */
export interface Excess {
  offset: number;
  reason: string;
}

const TOO_DEEP = new RegExp(
  String.raw`^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){${LIMITS.nesting + 1}}|^[ \t]{${LIMITS.nesting * 4}}[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]`,
  'm',
);
/** Every line that nests too deep starts with such a run, which is far quicker to look for. */
const LONG_LEAD = new RegExp(String.raw`(?:^|[\r\n])[ \t>*+\-\d.)]{${LIMITS.nesting + 1}}`);
const isTooDeep = (text: string) => LONG_LEAD.test(text) && TOO_DEEP.test(text);

const CROWDED_WORD = new RegExp(String.raw`(?:@(?:[^\s@\\]|\\ ){0,1024}){${LIMITS.atSignsInWord}}@`);
const MARKUP = /[*`[\]<>\\]|!(?=\[)|_(?:(?![a-zA-Z\d])|(?<![a-zA-Z\d]_))|[\r\n][ \t]*[-+=\d]/g;

const markupIn = (text: string) => text.match(MARKUP)?.length ?? 0;

/** Where the match after the first `most` starts. */
function offsetPast(text: string, pattern: RegExp, most: number): number {
  if (text.length <= most) return -1;
  let seen = 0;
  for (const { index } of text.matchAll(pattern)) if (++seen > most) return index;
  return -1;
}

function excessOfSize(text: string): Excess | undefined {
  const { characters, lines, atSigns, atSignsInWord } = LIMITS;
  const head = text.slice(0, characters);
  const places: [offset: number, most: number, what: string][] = [
    [text.length > characters ? characters : -1, characters, 'characters'],
    [offsetPast(head, /\r\n?|\n/g, lines), lines, 'lines'],
    [offsetPast(head, /[@＠]/g, atSigns), atSigns, '`@` signs'],
    [head.search(CROWDED_WORD), atSignsInWord, '`@` signs in one word'],
  ];
  const [first] = places.filter(([offset]) => offset !== -1).sort((a, b) => a[0] - b[0]);
  return first && { offset: first[0], reason: `has more than ${first[1].toLocaleString('en-US')} ${first[2]}` };
}

function excessOfMarkup(text: string, sections: () => readonly Section[]): Excess | undefined {
  if ((text.length <= LIMITS.markup || markupIn(text) <= LIMITS.markup) && !isTooDeep(text)) return;
  let budget = LIMITS.markup ** 2;
  for (const { start, end, kind } of sections()) {
    if (kind === 'fence') continue;
    const source = text.slice(start, end);
    if (isTooDeep(source)) return { offset: start, reason: `nests more than ${LIMITS.nesting} levels deep` };
    if ((budget -= markupIn(source) ** 2) < 0)
      return { offset: start, reason: 'has too much markup between blank lines' };
  }
}

/** The first place in the body that is past a limit. `split` is called only for a text that is near one. */
export function findExcess(
  text: string,
  bodyStart: number,
  split: (text: string, from: number) => Section[],
): Excess | undefined {
  const ofSize = excessOfSize(text);
  if (ofSize && ofSize.offset <= bodyStart) return { ...ofSize, offset: bodyStart };
  const within = text.slice(0, ofSize?.offset);
  return excessOfMarkup(within, () => split(within, bodyStart)) ?? ofSize;
}

/** Whether a YAML value is too large with its aliases written out, to the depth at which any field is read. */
export function expandsTooFar(data: unknown): boolean {
  let budget = LIMITS.frontMatterCharacters;
  const fits = (value: unknown, depth: number): boolean => {
    budget -= typeof value === 'string' ? value.length + 1 : 1;
    const hasParts = depth < 4 && typeof value === 'object' && value !== null;
    return budget >= 0 && (!hasParts || Object.values(value).every((part) => fits(part, depth + 1)));
  };
  return !fits(data, 0);
}
