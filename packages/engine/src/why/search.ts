// Finds the sentence that someone has in mind, from a few of its words.
import {
  contains,
  type Document,
  groupBy,
  indexAt,
  memoize,
  memoizeByText,
  offsetsOf,
  passagesIn,
  type Range,
  sentencesOf,
} from '@claude-lint/core';

/** Only letters and digits count, so line breaks, markup, punctuation and case do not. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .toUpperCase();
}

/** A letter of a script that puts spaces between words. */
const SPACED = /[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}]/u;

/** So many letters tell nearly all texts apart, and still make a small pattern. */
const FIRST_LETTERS = 30;

/** Folding a whole text takes many times as long as this test, which most texts fail. */
const patternFor = memoizeByText(
  (folded) => new RegExp([...folded].slice(0, FIRST_LETTERS).join(String.raw`[^\p{L}\p{N}]*`), 'u'),
);

const foldCharacter = memoizeByText(fold);

/** Each stretch that reads as `folded` and starts a word. */
function occurrencesOf(text: string, folded: string): Range[] {
  if (!patternFor(folded).test(text.normalize('NFKD').toUpperCase())) return [];
  /** A run of ASCII, whose letters keep their places, or one other character. */
  const pieces: (Range & { source: number; isAscii: boolean })[] = [];
  let whole = '';
  for (const { 0: piece, index } of text.matchAll(/[A-Za-z\d]+|[^\0-\x7F]/gu)) {
    const [start, isAscii] = [whole.length, piece < '\x80'];
    whole += isAscii ? piece : foldCharacter(piece);
    if (whole.length > start) pieces.push({ start, end: whole.length, source: index, isAscii });
  }
  const sourceOf = (at: number) => {
    const { start, source, isAscii } = pieces[indexAt(pieces, at)]!;
    return isAscii ? source + at - start : source;
  };
  return [...offsetsOf(whole.toUpperCase(), folded)]
    .map((at) => ({ start: sourceOf(at), end: sourceOf(at + folded.length - 1) + 1 }))
    .filter(({ start }) => !(SPACED.test(text[start]!) && SPACED.test(text[start - 1] ?? '')));
}

const sentencesIn = memoize((document: Document) =>
  memoize((section: Document['sections'][number]) =>
    passagesIn(document, section).flatMap((passage) => sentencesOf(document.slice(passage), passage.start)),
  ),
);

/** The whole sentences that a range touches or, outside prose, its lines. */
export function sentenceAround(document: Document, { start, end }: Range): Range {
  const around = (offset: number): Range => {
    const section = document.sectionAt(offset);
    const sentences = section ? sentencesIn(document)(section) : [];
    const sentence = sentences[indexAt(sentences, offset)];
    return sentence && contains(sentence, offset) ? sentence : document.lineAt(offset);
  };
  return { start: around(start).start, end: around(end - 1).end };
}

export type Finder = (document: Document) => Range[];

export function phraseFinder(words: string): Finder {
  const folded = fold(words);
  return ({ text }) => occurrencesOf(text, folded);
}

/** For someone who recalls the words but not their order. Finds the longest, where its sentence has the others. */
export function wordsFinder(words: string): Finder {
  const [longest, ...others] = words
    .split(/\s+/)
    .map(fold)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const hasOthers = (text: string) => others.every((word) => occurrencesOf(text, word).length > 0);
  return (document) => {
    const bySentence = groupBy(
      occurrencesOf(document.text, longest!),
      (range) => sentenceAround(document, range).start,
    );
    const firsts = [...bySentence.values()].map(([range]) => range!);
    return firsts.filter((range) => hasOthers(document.slice(sentenceAround(document, range))));
  };
}
