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

/** A code span, a quotation or a word, between the punctuation of the sentence. */
const WORD =
  /(?<!\S)([("]{0,2})(?:(?<=")(.{1,300}?)(?="[.,;:?)]{0,2}(?!\S))|`([^`]{1,999})`|(\S+?))([.,;:?)"]{0,3})(?!\S)/g;
const PLAIN = /^(?:\p{L}+(?:['’-]\p{L}+)*|\d{1,3}(?:,\d{3})*)$/u;

/** A sentence that may hold users' text anywhere. Whatever is not a plain word or number is set as code. */
export function sentence(text: string): string {
  const set = (
    whole: string,
    lead: string,
    quote: string | undefined,
    span: string | undefined,
    word: string,
    trail: string,
  ) => {
    // A quotation may be cut inside a code span, so it is set as one piece.
    const words = quote?.split(/[.,;:]?(?: |$)|…$/).filter(Boolean) ?? [word];
    return span === undefined && words.every((one) => PLAIN.test(one))
      ? whole
      : lead + code(quote ?? span ?? word) + trail;
  };
  // A leading number would start a list.
  return printable(text)
    .trim()
    .replace(WORD, set)
    .replace(/^\d+(?=[.)])/, code);
}
