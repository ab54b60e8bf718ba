import { expect, test } from 'vitest';
import { recordText } from './case.ts';
import { compare } from './compare.ts';

const file = (path: string, text = 'text') => ({ path, text });
const rule = (path: string) => ({ ...file(path), rulesFolder: 'rules/' });
const kinds = (...args: Parameters<typeof compare>) => compare(...args).map(({ kind }) => kind);

test('order counts, except within one rules folder', () => {
  const prediction = { start: [file('root'), rule('a'), rule('b')] };
  expect(kinds(prediction, { start: [file('root'), file('b'), file('a')] })).toEqual([]);
  expect(kinds(prediction, { start: [file('a'), file('root'), file('b')] })).toEqual(['order']);
});

test('a second delivery of a file is a difference', () => {
  expect(kinds({ start: [file('a')] }, { start: [file('a'), file('a')] })).toEqual(['unexpected']);
});

test('text is compared whole, by fingerprint, or by whether it was cut', () => {
  const against = (observed: Parameters<typeof compare>[1]['start'][0]) =>
    kinds({ start: [file('a', '<tag> text')] }, { start: [observed] });
  expect(against({ path: 'a', ...recordText('<tag> text', 0) })).toEqual([]);
  expect(against({ path: 'a', ...recordText('<tag> test', 0) })).toEqual(['text']);
  expect(against(file('a', '<tag>  text'))).toEqual(['text']);
  expect(against({ path: 'a', truncated: true })).toEqual(['text']);
});

test('a compaction may bring back a file that was there, but no other, and must bring the start set', () => {
  const steps = [{ read: 'x' }, { compact: true }, { read: 'y' }];
  const [root, nested] = [file('root'), file('nested')];
  const prediction = { start: [root], steps: [[nested], [root], [nested]] };
  const after = (compacted: (typeof root)[]) =>
    kinds(prediction, { start: [root], steps: [[nested], compacted, []] }, steps);
  expect(after([nested, root])).toEqual([]);
  expect(after([root, nested, file('other')])).toEqual(['unexpected']);
  expect(after([nested])).toEqual(['missing']);
});

test('a file that was touched long before a compaction must load again', () => {
  const others = ['1', '2', '3', '4', '5'].map((write) => ({ write }));
  const steps = [{ read: 'x' }, ...others, { compact: true }, { read: 'y' }];
  const before = [[file('nested')], ...others.map(() => []), []];
  const prediction = { start: [], steps: [...before, [file('nested')]] };
  expect(kinds(prediction, { start: [], steps: [...before, []] }, steps)).toEqual(['missing']);
});
