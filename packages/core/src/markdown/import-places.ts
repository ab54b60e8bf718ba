// Why an `@` is not read as an import because of where it stands.
import { commentBlocksOf } from './comments.ts';
import { type Document, rangeOf } from './document.ts';
import { contains } from './text.ts';

export type ImportPlace =
  | 'text'
  /** Code, a comment or struck-out text, where nobody expects an import to work. */
  | 'aside'
  | 'openFence'
  | 'indented'
  | 'html'
  | 'link';

const SAMPLE_TAG = /<(?:pre|code|script|style|textarea|[\w-]{0,20}examples?)[\s>]/i;
const INTRODUCES_SAMPLE = /\b(?:examples?|e\.g|like|syntax|such as|typ(?:e|ing))\b|例|记法|语法|記法|書き方/i;

/** Whether the words just before an offset announce an example. */
export function followsSampleCue(document: Document, offset: number): boolean {
  const before = document.slice({ start: Math.max(0, offset - 80), end: offset }).trimEnd();
  return INTRODUCES_SAMPLE.test(before.slice(before.lastIndexOf('\n') + 1));
}

function placeOfCode(document: Document, source: string, start: number): ImportPlace {
  const fence = /^(?:```|~~~)/.exec(source)?.[0];
  if (fence) {
    const inner = source.split('\n').slice(1);
    const isOpen = !inner.some((line) => line.includes(fence));
    return isOpen ? 'openFence' : 'aside';
  }
  return followsSampleCue(document, start) || /^[ \t]*[^@\s]/m.test(source) ? 'aside' : 'indented';
}

export function placeAt(document: Document, offset: number): ImportPlace {
  if (commentBlocksOf(document).some((block) => contains(block, offset))) return 'aside';
  const leaf = document.nodesAt(offset).at(-1);
  if (!leaf) return 'aside';
  const { start, end } = rangeOf(leaf);
  if (leaf.type === 'code') return placeOfCode(document, document.slice({ start, end }), start);

  const before = document.slice({ start, end: offset });
  if (leaf.type === 'html') {
    const isInTagOrComment =
      /<[^<>]*$/.test(before.slice(-500)) || before.lastIndexOf('<!--') > before.lastIndexOf('-->');
    return isInTagOrComment || SAMPLE_TAG.test(before) ? 'aside' : 'html';
  }
  if (leaf.type === 'link') return 'link';
  return leaf.type === 'text' && before.split('~~').length % 2 === 1 ? 'text' : 'aside';
}
