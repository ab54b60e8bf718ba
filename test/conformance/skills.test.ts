import { locate, pluginsOf, skillListing } from '@claude-lint/core';
import { readCases } from '@claude-lint/probe';
import { describe, expect, test } from 'vitest';
import { temporaryTree, workspaceOf } from '../support/tree.ts';

const cases = ['skills', 'situations'].flatMap((suite) => readCases(`${import.meta.dirname}/cases/${suite}.json`));

describe('the skill listing', () => {
  test.for(cases.filter(({ skillPrefix }) => skillPrefix))('$name', (spec) => {
    const tree = temporaryTree(spec);
    for (const [claudeVersion, expected] of Object.entries(spec.expected!)) {
      const workspace = workspaceOf(tree, { claudeVersion }, true);
      const plugins = spec.args?.includes('--plugin-dir') ? pluginsOf(workspace) : [];
      const lines = skillListing(workspace, locate(tree.cwd), { plugins })
        .listed.filter(({ skill }) => skill.name.includes(spec.skillPrefix!))
        .map(({ line }) => line.split('\n')[0]!);
      expect(lines.toSorted(), claudeVersion).toEqual(expected.skills!.toSorted());
    }
  });
});
