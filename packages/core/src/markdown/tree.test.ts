import fc from 'fast-check';
import { expect, test } from 'vitest';
import { processor } from './dialect.ts';
import { treeOf } from './tree.ts';

const LINES = ['', '', '# Title', 'Text <a_b>', '- one', '* two', '1. three', '2) four', '  - inner', '> Quote'];
const MORE = ['See [label].', '[label]: https://example.com', '```\ncode\n```', '<!-- note -->'];

test("the tree is remark's, however the text is cut", () => {
  const lines = fc.array(fc.constantFrom(...LINES, ...MORE), { maxLength: 12 });
  fc.assert(
    fc.property(lines, fc.constantFrom('\n', '\r\n'), (parts, eol) => {
      const text = parts.join(eol) + eol;
      expect(treeOf(text, 1)).toEqual(processor.parse(text));
    }),
    { seed: 1, numRuns: 300 },
  );
});
