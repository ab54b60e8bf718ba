import fc from 'fast-check';
import { expect, test } from 'vitest';
import { factsBothWays } from '../support/facts.ts';
import { Dice } from './random/dice.ts';
import { randomMarkdown } from './random/markdown.ts';

test('parsing by sections gives the facts that parsing the whole text gives', () => {
  const texts = fc.nat().map((seed) => randomMarkdown(new Dice(seed), 't', 14));
  const agrees = fc.property(texts, (text) => {
    const { bySections, whole } = factsBothWays(text);
    expect(bySections).toEqual(whole);
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});
