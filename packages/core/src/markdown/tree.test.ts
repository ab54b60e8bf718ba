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

test('a text that was parsed before gives the same tree, whatever was done to the first', () => {
  const text = '# One\n\n- a\n- b\n\n# Two\n\nSome *words*.\n';
  const first = treeOf(text, 1);
  const expected = structuredClone(first);
  for (const node of first.children) node.position!.start.offset = -1;
  expect(treeOf(text, 1)).toEqual(expected);
  expect(treeOf(`Intro.\n\n${text}`, 1).children.at(-1)!.position!.start).toEqual({ line: 10, column: 1, offset: 31 });
});
