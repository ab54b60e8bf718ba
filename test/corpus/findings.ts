// Checks the number of findings for each corpus repository and rule against findings.json.
// Usage: tsx test/corpus/findings.ts SHARED_FOLDER [--update]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import type { LintResult } from '@claude-lint/eslint-plugin';
import { cli } from '../support/cli.ts';
import { readSnapshot, repositoryNames, withRepository } from './repositories.ts';

const [shared, flag] = process.argv.slice(2);
assert.ok(shared, 'Usage: findings.ts SHARED_FOLDER [--update]');

const counts: Record<string, Record<string, number>> = {};
for (const name of repositoryNames(shared)) {
  const { status, stdout, stderr } = await withRepository(readSnapshot(shared, name), (tree) =>
    cli(['--format', 'json'], tree),
  );
  assert.ok(status === 0 || status === 1, `${name}: ${stderr}`);
  const kinds = (JSON.parse(stdout) as LintResult[])
    .flatMap(({ messages }) => messages)
    .map(({ ruleId, severity }) => `${ruleId?.replace('claude-lint/', '')} ${severity === 2 ? 'errors' : 'warnings'}`)
    .sort();
  counts[name] = Object.fromEntries(kinds.map((kind) => [kind, kinds.filter((other) => other === kind).length]));
}

const file = `${import.meta.dirname}/findings.json`;
if (flag === '--update') fs.writeFileSync(file, `${JSON.stringify(counts, null, 2)}\n`);
assert.deepEqual(counts, JSON.parse(fs.readFileSync(file, 'utf8')));
console.log(`The findings on ${Object.keys(counts).length} repositories are as recorded.`);
