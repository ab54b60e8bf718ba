import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document } from '../../markdown/document.ts';
import { applySplices } from '../../markdown/text.ts';
import { mergeInto } from './merge.ts';

const BLOCKS = [
  ...['# App', '# Other', '## A', '## B', '### C', '### D', 'One.', 'Two.\nlines', '規約。'],
  ...['- a', '- b\n  - c', '1. Get', '2. Get', '2. Run', '```\nx\n```', '| a |\n| - |\n| 1 |'],
];
const texts = fc
  .tuple(fc.array(fc.constantFrom(...BLOCKS), { minLength: 1 }), fc.constantFrom('\n', '\r\n'), fc.boolean())
  .map(([blocks, eol, isEnded]) => (blocks.join('\n\n') + (isEnded ? '\n' : '')).replaceAll('\n', eol));
const merge = (base: string, added: string) => applySplices(base, mergeInto(new Document(base), new Document(added)));
const blocksOf = (text: string) =>
  text
    .replaceAll('\r', '')
    .trim()
    .split(/\n\n|\n(?=- |\d\. )/);

test('a merge keeps every block of both texts whole, and a second one adds nothing', () => {
  const property = fc.property(texts, texts, (base, added) => {
    const merged = merge(base, added);
    expect(blocksOf(merged)).toEqual(expect.arrayContaining([...blocksOf(base), ...blocksOf(added)]));
    expect(merged).not.toMatch(/\n\r?\n\r?\n/);
    expect(merge(merged, added)).toBe(merged);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
