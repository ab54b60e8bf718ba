import { expect, test } from 'vitest';
import { temporaryTree, workspaceOf } from '../../../../test/support/tree.ts';
import { netChanges } from './changes.ts';
import { changesOf } from './plan.ts';

test.for([
  ['notes.md', ['CLAUDE.md', 'notes.md']],
  ['claude.md', ['claude.md', 'CLAUDE.md']],
] as const)('a move from %s writes first, unless both names may be one file', ([from, order]) => {
  const workspace = workspaceOf(temporaryTree({ files: { [from]: 'Use tabs.\n' } }));
  const move = { kind: 'move' as const, from: workspace.pathOf(from), path: workspace.pathOf('CLAUDE.md') };
  const changes = netChanges(workspace, changesOf(workspace, { edits: [move], effect: {} }));
  expect(changes.map(({ path }) => workspace.nameOf(path))).toEqual(order);
});
