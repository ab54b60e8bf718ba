import { codexPrompt, loadCodex } from '@claude-lint/agents';
import { locate } from '@claude-lint/core';
import { temporaryTree, workspaceOf } from '../support/tree.ts';
import { compare, predict, readCases, type RecordedText, recordText } from '@claude-lint/probe';
import { describe, expect, test } from 'vitest';

const SUITES = [
  'comments',
  'imports',
  'import-repairs',
  'files',
  'agents',
  'bridge',
  'rules',
  'compaction',
  'memory',
  'environment',
  'misplaced',
  'random',
  'versions',
  'crossings',
  'settings',
  'sizes',
  'dialect',
];

describe.each(SUITES)('Claude Code: %s', (suite) => {
  test.for(readCases(`${import.meta.dirname}/cases/${suite}.json`))('$name', (spec) => {
    const tree = temporaryTree(spec);
    for (const [version, expected] of Object.entries(spec.expected!)) {
      expect(compare(predict(spec, tree, version), expected, spec.steps), version).toEqual([]);
    }
  });
});

describe('Codex', () => {
  test.for(readCases<RecordedText>(`${import.meta.dirname}/cases/codex.json`))('$name', (spec) => {
    const tree = temporaryTree(spec);
    const workspace = workspaceOf(tree, {}, true);
    const prompt = codexPrompt(workspace, loadCodex(workspace, locate(tree.cwd)));
    for (const expected of Object.values(spec.expected!)) expect(recordText(prompt)).toEqual(expected);
  });
});
