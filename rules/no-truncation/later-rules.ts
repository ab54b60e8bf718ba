import { Document, headingAt, headingsOf, sentencesOf } from '@claude-lint/core';
import { isNegative, plainText, withoutMentions } from '../wording/orders.ts';
import { criticalRulesOf } from '../wording/weight.ts';

/** In a procedure, a line that opens with "Never" is critical whatever it forbids. */
const PROHIBITION = /^[-*+\d.) ]{0,8}Never [a-z]|\b(?:NEVER|MUST NOT|D[Oo] NOT)\b[^\w\n]{1,3}\w/gm;
const DEMAND = /\b(?:MUST|ALWAYS)\b[^\w\n]{1,3}\w/g;

/** One critical rule past an offset, a prohibition if there is one. Weighing is slow, so plain words are tried first, then a heading at a time. */
export function criticalRuleAfter(document: Document, offset: number): { text: string; start: number } | undefined {
  const rest = document.text.slice(offset);
  for (const { 0: words, index } of [...rest.matchAll(PROHIBITION), ...rest.matchAll(DEMAND)]) {
    const start = offset + index;
    const line = document.slice(document.lineAt(start)).slice(0, 1000);
    const isSaid = !/^\s*[#|]/.test(line) && withoutMentions(line).includes(words.slice(0, 4));
    if (!isSaid || document.isInCodeBlock(start)) continue;
    const sentence = sentencesOf(line, document.lineAt(start).start).find(({ end }) => end >= start + words.length);
    return { text: plainText((sentence ? document.slice(sentence) : line).replace(/^\s*\d+[.)]/, '')), start };
  }
  const later = headingsOf(document).flatMap(({ start }) => (start > offset ? start : []));
  const starts = [headingAt(document, offset)?.start ?? document.bodyStart, ...later];
  for (const [index, start] of starts.entries()) {
    const part = new Document(document.text.slice(start, starts[index + 1]));
    // A heading such as "MANDATORY" does not make each sentence below it worth moving.
    const rule = criticalRulesOf(part).find(
      ({ end, kind, leadIn }) => start + end > offset && !(kind === 'emphasis' && leadIn && !isNegative(leadIn.text)),
    );
    if (rule) return { text: plainText(rule.text), start: start + rule.start };
  }
}
