// Whether a text already says what a sentence says, in the same or in more words.
import { cached, sentencesOf } from '@claude-lint/core';
import { isNegative, plainText } from '../wording/orders.ts';

/** Words that only set the tone or the reach of a rule. Whether it forbids is compared separately. */
const FILLER = new Set(
  `a across all always an and any anywhere are be codebase critical directly do don entire ever every important in is it
  make monorepo must never no not note of on or our please repo repository rule should sure t the this throughout to
  whole you your`.split(/\s+/),
);
const CJK_FILLER =
  /必ず|絶対に?|して(?:ください|はいけない|はならない)|しないで(?:ください)?|しない|する|こと|禁止|厳禁|重要|必须|务必|严禁|不要|不得/g;

function termsOf(sentence: string): string[] {
  const words =
    sentence
      .toLowerCase()
      .replace(CJK_FILLER, ' ')
      .match(/[a-z\d]+|[^\P{L}a-z\u3040-\u309F]+/gu) ?? [];
  const terms = words
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?<=\w{3})(?:t?ing|t?ed|e?s|e)$/, '').replace(/t$/, ''));
  // Chinese has no spaces between its words, so pairs of characters stand in for them.
  const split = terms.flatMap((term) =>
    /^[\u3400-\u9FFF]{3}/.test(term) ? [...term.slice(1)].map((_, at) => term.slice(at, at + 2)) : term,
  );
  const sign = isNegative(sentence) ? '-' : '+';
  return split.map((term) => sign + term);
}

/** Answers whether one sentence of `texts` has every telling word of a plain sentence, and forbids if that does. */
export function restatementFinder(texts: readonly string[]): (sentence: string) => boolean {
  const holders = new Map<string, Set<string>[]>();
  for (const block of texts.flatMap((text) => text.split(/\n(?![ \t]*[\p{L}`(])/u))) {
    for (const { start, end } of sentencesOf(block)) {
      const terms = new Set(termsOf(plainText(block.slice(start, end))));
      for (const term of terms) cached(holders, term, () => []).push(terms);
    }
  }
  return (sentence) => {
    const terms = termsOf(sentence);
    return holders.get(terms[0]!)?.some((held) => terms.every((term) => held.has(term))) ?? false;
  };
}
