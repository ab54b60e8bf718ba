import { printable } from './terminal.ts';

export function backticksLongerThanIn(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

/** Users' text stands only in code, where nothing becomes markup, a link or a mention. */
export function code(text: string): string {
  const ticks = backticksLongerThanIn(text, 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + padding + printable(text) + padding + ticks;
}

/** A code span or a word, between the punctuation of the sentence. */
const WORD = /(?<!\S)([("]{0,2})(?:`([^`]{1,999})`|(\S+?))([.,;:?)"]{0,3})(?!\S)/g;
const PLAIN = /^(?:\p{L}+(?:['’-]\p{L}+)*|\d{1,3}(?:,\d{3})*)$/u;

/** A sentence that may hold users' text anywhere. Whatever is not a plain word or number is set as code. */
export function sentence(text: string): string {
  const set = (whole: string, lead: string, span: string | undefined, word: string, trail: string) =>
    span === undefined && PLAIN.test(word) ? whole : lead + code(span ?? word) + trail;
  // A leading number would start a list.
  return printable(text)
    .trim()
    .replace(WORD, set)
    .replace(/^\d+(?=[.)])/, code);
}
