import { expect, test } from 'vitest';
import { type KnownValues, leadingWords, wordsAfter } from './shell.ts';

test.for<[string, string[]]>([
  ['a "b c" d\\ e && f', ['a', 'b c', 'd e']],
  ["'a;b' c; d", ['a;b', 'c']],
  ['a 2>&1 b | c', ['a', 'b']],
  ['if A=b # c', ['if', 'A=b']],
  ['a b) and so on', ['a', 'b']],
  ['a b (the default)', ['a', 'b']],
  ['', []],
])('the leading words of %j', ([fragment, expected]) => {
  expect(leadingWords(fragment).map(({ value }) => value)).toEqual(expected);
});

test('a word knows its place in the text that the fragment came from', () => {
  expect(leadingWords(' a "b"', 10)[1]).toMatchObject({ start: 13, end: 16, written: '"b"' });
});

test.for([
  '\t@cp "a b" c',
  '- run: cp a\\ b c && echo',
  `execSync('cp "a b" c', { cwd: 'd e' });`,
  '{"sync": "cp \\"a b\\" c", "other": "d"}',
])('a command is read where it stands in %j', (line) => {
  expect(wordsAfter(line, /\bcp /g).map((words) => words.map(({ value }) => value))).toEqual([['a b', 'c']]);
});

const known: KnownValues = {
  variable: (name) => (name === 'A' ? '/a $(b)' : undefined),
  output: (commands) => commands.map((words) => words.map((word) => word.expand(known)).join('+')).join(';'),
};

test.for<[string, string | undefined]>([
  ['"$A"/*.md', '/a $(b)/*.md'],
  ['${A:-.}${A[0]}', '/a $(b)/a $(b)'],
  ["'$A'", '$A'],
  ['"$(cd "$A" && pwd)"', 'cd+/a $(b);pwd'],
  ['`pwd`', 'pwd'],
  ['$B/c', undefined],
  ['${A%/*}', undefined],
  ['${A:+b}', undefined],
  ['${#A}', undefined],
])('%s expands to %s', ([word, expected]) => {
  expect(leadingWords(word)[0]!.expand(known)).toBe(expected);
});
