import { Document } from '../markdown/document.ts';
import { headingAt, headingsOf } from '../markdown/structure.ts';
import { plainText, withoutMentions } from './orders.ts';
import { criticalRulesOf } from './weight.ts';

/** In a procedure, a line that opens with "Never" is critical whatever it forbids. */
const PLAINLY_CRITICAL = /^[-*+\d.) ]{0,8}Never [a-z]|\b(?:NEVER|MUST|ALWAYS|D[Oo] NOT)\b\W{1,3}\w/gm;

/** One critical rule past an offset. Weighing is slow, so plain words are tried first, then a heading at a time. */
export function criticalRuleAfter(document: Document, offset: number): { text: string; start: number } | undefined {
  for (const { 0: words, index } of document.text.slice(offset).matchAll(PLAINLY_CRITICAL)) {
    const start = offset + index;
    const line = document.slice(document.lineAt(start)).slice(0, 1000);
    const isSaid = !/^\s*[#|]/.test(line) && withoutMentions(line).includes(words.slice(0, 4));
    if (isSaid && !document.isInCodeBlock(start)) return { text: plainText(line.replace(/^\s*\d+[.)]/, '')), start };
  }
  const later = headingsOf(document).flatMap(({ start }) => (start > offset ? start : []));
  const starts = [headingAt(document, offset)?.start ?? document.bodyStart, ...later];
  for (const [index, start] of starts.entries()) {
    const part = new Document(document.text.slice(start, starts[index + 1]));
    const rule = criticalRulesOf(part).find(({ end }) => start + end > offset);
    if (rule) return { text: plainText(rule.text), start: start + rule.start };
  }
}
