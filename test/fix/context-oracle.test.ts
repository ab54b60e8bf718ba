// The oracle itself must tell a harmless rewrite from a harmful one.
import { expect, test } from 'vitest';
import { blocksOf } from './context-blocks.ts';
import { faultsBetween } from './context-oracle.ts';

interface Rewrite {
  name: string;
  files: Record<string, string>;
  base?: string;
  /** The root's AGENTS.md afterwards, which is then all that arrives. */
  becomes: string;
  allowed: 'always' | 'if unsafe' | 'never';
}

const alone = (text: string) => ({ 'CLAUDE.md': text });
const pair = (claudeMd: string, agentsMd: string) => ({ 'CLAUDE.md': claudeMd, 'AGENTS.md': agentsMd });
const nested = { 'CLAUDE.md': '# Shop\n\nA.\n\n## Git\n\nB.', 'p/CLAUDE.md': '## Freeze\n\nC.' };

// prettier-ignore
const REWRITES: Rewrite[] = [
  { name: 'heading levels', files: alone('Git\n---\n\nA.'), becomes: '### Git\n\nA.', allowed: 'always' },
  { name: 'wiring', files: alone('# CLAUDE.md\n\nSee AGENTS.md.\n\n@b.md\nA.'), becomes: '<!-- x -->\n\nA.', allowed: 'always' },
  { name: 'a pointer that says more', files: alone('See AGENTS.md at times.\n\nA.'), becomes: 'A.', allowed: 'never' },
  { name: 'another heading', files: alone('A.\n\n## Old\n\nB.'), becomes: '## Old\n\nB.\n\nA.', allowed: 'never' },
  { name: 'another lead-in', files: alone('- a\n\nNo:\n\n- b'), becomes: 'No:\n\n- b\n\n- a', allowed: 'never' },
  { name: 'another parent item', files: alone('- a\n  - b'), becomes: '- a\n- b', allowed: 'never' },
  { name: 'another order of steps', files: alone('1. a\n2. b'), becomes: '1. b\n2. a', allowed: 'never' },
  { name: 'white space in code', files: alone('```\na\n b\n```'), becomes: '```\na\nb\n```', allowed: 'never' },
  { name: 'a parted exception', files: alone('A.\n\nUnless B.\n\nC.'), becomes: 'A.\n\nC.\n\nUnless B.', allowed: 'never' },
  { name: 'a move under the title', files: nested, becomes: '# Shop\n\nA.\n\n## Git\n\nB.\n\n## Freeze\n\nC.', allowed: 'always' },
  { name: 'a move under "Rules for"', files: nested, becomes: '# Shop\n\nA.\n\n## Git\n\nB.\n\n## Rules for p\n\n### Freeze\n\nC.', allowed: 'if unsafe' },
  { name: 'a move under a section', files: nested, becomes: '# Shop\n\nA.\n\n## Git\n\nB.\n\n### Freeze\n\nC.', allowed: 'never' },
  { name: 'a join', files: pair('B.', '# Shop\n\n## Git\n\nA.'), becomes: '# Shop\n\n## Git\n\nA.\n\n---\n\nB.', allowed: 'if unsafe' },
  { name: 'a deletion since the base', files: pair('A.\n\nB.', 'A.'), base: 'A.\n\nB.', becomes: 'A.', allowed: 'if unsafe' },
  { name: 'an addition since the base', files: pair('A.\n\nB.', 'A.'), base: 'A.', becomes: 'A.', allowed: 'never' },
];

test.for(REWRITES)('$name is allowed $allowed', ({ files, base, becomes, allowed }) => {
  const before = { start: Object.entries(files).flatMap(([file, text]) => blocksOf(file, text)) };
  const after = { start: blocksOf('AGENTS.md', becomes) };
  const passes = (unsafe: boolean) => faultsBetween(before, after, { files, base, unsafe }).length === 0;
  expect([passes(false), passes(true)]).toEqual([allowed === 'always', allowed !== 'never']);
});
