// Checks each finding on the corpus, by file, line and message id, against findings.json.
// Usage: tsx test/corpus/findings.ts SHARED_FOLDER [--update]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { LintResult } from '@claude-lint/engine';
import { cli } from '../support/cli.ts';
import { readSnapshot, repositoryNames, withRepository } from './repositories.ts';

const [shared, flag] = process.argv.slice(2);
assert.ok(shared, 'Usage: findings.ts SHARED_FOLDER [--update]');

const findings: Record<string, string[]> = {};
for (const name of repositoryNames(shared)) {
  findings[name] = await withRepository(readSnapshot(shared, name), (tree) => {
    const { status, stdout, stderr } = cli(['--format', 'json'], tree);
    assert.ok(status === 0 || status === 1, `${name}: ${stderr}`);
    return (JSON.parse(stdout) as LintResult[]).flatMap(({ filePath, messages }) =>
      messages.map(({ ruleId, messageId, line, severity }) => {
        const place = `${path.relative(tree.repo, filePath)}:${line}`;
        return `${place} ${severity === 2 ? 'error' : 'warning'} ${ruleId?.replace('claude-lint/', '')} ${messageId}`;
      }),
    );
  });
}

const file = `${import.meta.dirname}/findings.json`;
if (flag === '--update') fs.writeFileSync(file, `${JSON.stringify(findings, null, 2)}\n`);
assert.deepEqual(findings, JSON.parse(fs.readFileSync(file, 'utf8')));
console.log(`The findings on ${Object.keys(findings).length} repositories are as recorded.`);
