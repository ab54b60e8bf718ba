import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GitIgnores, gitignoreMatcher } from './ignores.ts';

const joined = (parts: string[], separator = '') =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((chosen) => chosen.join(separator));

test('leaving out patterns that cannot match changes no verdict', () => {
  const patterns = fc.array(joined(['dist', 'a', '.md', '/', '*', '**', '?', '!', '[ab]', '\\a', ' ', '規']), {
    maxLength: 6,
  });
  const property = fc.property(patterns, joined(['dist', 'a', 'b', 'a.md', 'dista', '規'], '/'), (lines, name) => {
    const ignores = new GitIgnores('/repo', (path) => (path === '/repo/.gitignore' ? lines.join('\n') : undefined));
    expect(ignores.matches(`/repo/${name}`)).toBe(gitignoreMatcher(lines).ignores(name));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
