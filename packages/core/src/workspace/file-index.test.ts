import fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryTree, workspaceOf } from '../../../../test/support/tree.ts';
import { RuleScope } from '../../../agents/src/claude-code/rule-paths.ts';
import { candidatesFor } from './file-index.ts';
import { Workspace } from './workspace.ts';

const parts = ['src', 'Lib', 'a.ts', 'ab.test.ts', '[id]', '.x'];
const names = parts.flatMap((a) => [a, ...parts.flatMap((b) => [`${a}/${b}`, ...parts.map((c) => `${a}/${b}/${c}`)])]);
const piece = fc.constantFrom(...parts, '*', '**', '*.ts', 'a*', 'a?.test.*', '[ab].ts', '\\[id\\]', 'LIB', 's**');
const pattern = fc
  .tuple(fc.constantFrom('', '/'), fc.array(piece, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '/'))
  .map(([lead, pieces, trail]) => lead + pieces.join('/') + trail);

test.for([0, 31_000])('narrowing drops no file that a pattern matches, among %i others', (others) => {
  const filler = Array.from({ length: others }, (_, index) => `${index}`);
  const workspace = new Workspace({ ...workspaceOf(temporaryTree({})).parts, listFiles: () => [...names, ...filler] });
  const property = fc.property(pattern, (written) => {
    const scope = new RuleScope([{ written, expanded: [written] }]);
    const candidates = new Set(candidatesFor(workspace, workspace.root, written));
    expect(names.filter((name) => scope.matches(name) && !candidates.has(name.toLowerCase()))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
