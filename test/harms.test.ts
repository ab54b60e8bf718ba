// Small trees on which a fix or the hook once did harm. Each must give its `should`.
import fs from 'node:fs';
import type { TreeSpec } from '@claude-lint/probe';
import { expect, test } from 'vitest';
import { arrival } from './harms/arrival.ts';
import { hook } from './harms/hook.ts';
import { meaning } from './harms/meaning.ts';
import { standing } from './harms/standing.ts';
import { editedTree } from './support/history.ts';

interface Harm extends TreeSpec {
  name: string;
  should: string;
}

const harms = JSON.parse(fs.readFileSync(`${import.meta.dirname}/harms.json`, 'utf8')) as Harm[];
const checks = { ...arrival, ...meaning, ...standing, ...hook };

test('each tree has a check, and each check a tree', () => {
  expect(Object.keys(checks).sort()).toEqual(harms.map(({ name }) => name).sort());
});

for (const harm of harms) {
  test(`${harm.name}: ${harm.should}`, async () => {
    expect.hasAssertions();
    await checks[harm.name]!(editedTree(harm));
  });
}
