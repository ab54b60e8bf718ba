import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { type Config, patchOf } from '@claude-lint/core';
import { run, type Run } from '@claude-lint/engine';
import { restore, snapshotOf } from './snapshot.ts';

/** A finding may move with its text, so errors are told apart by rule and message id. */
function errorCounts({ problems }: Run): Map<string, number> {
  const kinds = problems
    .filter(({ severity }) => severity === 2)
    .map(({ ruleId, finding }) => `${ruleId} ${finding.messageId}`);
  return new Map(kinds.map((kind) => [kind, kinds.filter((other) => other === kind).length]));
}

/**
 * Fixes a repository, and asserts what must hold of every `--fix` and `--diff`. Returns what was done.
 * `hidden` matches the kinds of error that a mended one may have hidden.
 */
export async function fixAndCheck(repo: string, config: Config, unsafe = false, hidden?: RegExp) {
  const options = { cwd: repo, config, unsafe };
  const original = snapshotOf(repo);
  const dryRun = (await run({ ...options, fix: 'dry-run' }))[0]!;
  assert.deepEqual(snapshotOf(repo), original, '--diff wrote something');

  const patch = patchOf(dryRun.fixed!.changes, dryRun.workspace.root);
  if (patch) execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: repo, input: patch, stdio: 'pipe' });
  const patched = snapshotOf(repo);
  restore(repo, original);

  const { fixed } = (await run({ ...options, fix: true }))[0]!;
  assert.deepEqual(snapshotOf(repo), patched, '--fix and the applied --diff differ');
  const second = (await run({ ...options, fix: true }))[0]!;
  assert.deepEqual(second.fixed!.changes, [], 'a second --fix changed something');
  for (const [kind, amount] of errorCounts(second))
    assert.ok(hidden?.test(kind) || amount <= (errorCounts(dryRun).get(kind) ?? 0), `new error: ${kind}`);
  return fixed!;
}
