import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesOf, type Plan } from '../../packages/core/src/plans/plan.ts';
import { violationsOf } from '../../packages/core/src/plans/proof.ts';
import { temporaryTree, workspaceOf } from '../../test/support/tree.ts';
import { lapsingFiles } from './dropped-rules.ts';
import { planHoist } from './plan-hoist.ts';

/** `§` becomes a word that stands nowhere else. */
const BLOCKS = [
  '## §',
  '### §',
  '## Never\n\n- Deploy §\n- Use §',
  '§\n===',
  'Plain § text.',
  'Never push §.',
  'It is §. Never push §. Use §.\nKeep §.',
  'Never push §. Use §. Never deploy §.',
  'Never use § anywhere in this repository.',
  'These rules apply to the whole repository.\n\nUse §.',
  'For §:\n- Never push §\n- Use §',
  '1. Use §\n2. Never push §\n   and §\n   - see [§](guide.md)',
  '- About §:\n  - Never push §\n  - Never deploy §',
  '> Never push §.\n> Use §.',
  'Before pushing, run §:\n\n```\nmake §\n```',
  '<!-- § -->',
];

const text = fc
  .record({
    blocks: fc.array(fc.constantFrom(...BLOCKS), { maxLength: 7 }),
    gap: fc.constantFrom('\n\n', '\n\n', '\n'),
    ending: fc.constantFrom('\n', ''),
    eol: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ blocks, gap, ending, eol }) => (blocks.join(gap) + ending).replaceAll('\n', eol));

test('a move passes its proof, loses no word and keeps each file’s line endings', () => {
  const empty = workspaceOf(temporaryTree({ files: { 'CLAUDE.md': '', 'api/CLAUDE.md': '', 'api/guide.md': 'A\n' } }));
  const paths = ['CLAUDE.md', 'api/CLAUDE.md'].map((name) => empty.pathOf(name));
  const property = fc.property(text, text, fc.boolean(), (root, nested, isScoped) => {
    let serial = 0;
    const texts = [root, nested].map((one) => one.replaceAll('§', () => `w${serial++}x`));
    const before = empty.with(new Map(paths.map((path, index) => [path, { text: texts[index]! }])));
    const [file] = lapsingFiles(before);
    if (!file) return;
    const plan = planHoist(before, file, file.rules, isScoped) as Plan;
    expect([...violationsOf(before, plan)].map(({ change, line }) => `${change} ${line}`)).toEqual([]);

    const after = before.with(changesOf(before, plan));
    const results = paths.map((path) => after.textOf(path) ?? '');
    expect(new Set(results.join().match(/w\d+x/g)).size).toBe(serial);
    results.forEach((result, index) => expect(texts[index]!.includes('\r') && /(?<!\r)\n/.test(result)).toBe(false));
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});
