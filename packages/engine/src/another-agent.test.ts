// An agent that exists only here shows that core and the engine go by the interface alone.
import { agents } from '@claude-lint/agents';
import {
  type Agent,
  foldersDownTo,
  join,
  locate,
  NO_LOAD,
  openWorkspaceFor,
  type Plan,
  wholeFile,
} from '@claude-lint/core';
import { rules } from '@claude-lint/rules';
import { expect, test } from 'vitest';
import { temporaryTree } from '../../../test/support/tree.ts';
import { compareWorkspaces } from './diff/compare.ts';
import { runRule } from './problems.ts';
import { selectProven } from './proven-fixes.ts';

const robot: Agent = {
  id: 'robot',
  name: 'Robot',
  files: { instructions: ['ROBOT.md'] },
  isUsed: () => true,
  start(workspace, { folder }) {
    const paths = foldersDownTo(folder, workspace.root).map((above) => join(above, 'ROBOT.md'));
    const delivered = paths.filter((path) => workspace.isFile(path)).map((path) => wholeFile(workspace, path));
    return { start: { delivered, omitted: [] }, read: () => NO_LOAD };
  },
};

function workspaceWith(text: string) {
  const workspace = openWorkspaceFor(
    [...agents, robot],
    locate(temporaryTree({ files: { 'api/ROBOT.md': text } }).repo),
    {},
  );
  return { workspace, path: workspace.pathOf('api/ROBOT.md') };
}

test('only the rules for every agent look into its files', () => {
  const { workspace } = workspaceWith(
    '<!-- Never push to main. -->\n\n@docs/missing.md\n\nRead [the guide](./gone.md).\n',
  );
  const fired = rules.filter((rule) => runRule(workspace, rule).size > 0);
  expect(fired.map(({ name }) => name)).toEqual(['no-stale-references']);
});

test('the proof refuses a fix that takes text from it', () => {
  const { workspace, path } = workspaceWith('Use pnpm.\n');
  const plan = (): Plan => ({ edits: [{ kind: 'splice', path, start: 0, end: 10, text: '' }], effect: {} });
  const { refused } = selectProven(workspace, [{ title: 'Empty it', safe: true, plan }]);
  expect([...refused.values()]).toEqual(['Robot, started in api, would lose "Use pnpm." from api/ROBOT.md.']);
});

test('a comparison covers it', () => {
  const { workspace, path } = workspaceWith('Use pnpm.\n');
  const { changed } = compareWorkspaces(
    workspace,
    workspace.with(new Map([[path, { text: 'Use pnpm.\n\nRetry.\n' }]])),
  );
  expect(changed).toMatchObject([{ agent: robot, changes: [{ kind: 'gained', lines: ['Retry.'] }] }]);
});
