// Acts on a tree as its user would, and tells what came of it.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ClaudeSession, loadCodex } from '@claude-lint/agents';
import type { Delivery } from '@claude-lint/core';
import { git } from '../support/history.ts';
import { run, type RunOptions } from '@claude-lint/engine';
import type { LaidOutTree } from '@claude-lint/probe';
import { expect } from 'vitest';
import { snapshotOf, workspaceOf } from '../support/tree.ts';

/** For each tree by name, what acts out its `command` and asserts its `should`. The tree is committed. */
export type Checks = Record<string, (tree: LaidOutTree) => Promise<void> | void>;

export const read = (tree: LaidOutTree, name: string) => fs.readFileSync(path.join(tree.repo, name), 'utf8');

export async function lint({ repo }: LaidOutTree) {
  const { workspace, problems } = (await run({ cwd: repo }))[0]!;
  return problems.map(({ finding, ruleId, severity, message }) => ({
    file: workspace.nameOf(finding.path),
    ruleId,
    severity,
    message,
  }));
}

/** Runs `--fix`, and returns what it says of the things that it left. */
export async function fix({ repo }: LaidOutTree, options: RunOptions = {}): Promise<string> {
  const { problems, fixed } = (await run({ cwd: repo, fix: true, ...options }))[0]!;
  return [...fixed!.refused.map(({ reason }) => reason), ...problems.map(({ message }) => message)].join('\n');
}

/** Expects that not even `--unsafe` changes a file, and returns what `--fix` says. */
export async function expectLeftAlone(tree: LaidOutTree): Promise<string> {
  const before = snapshotOf(tree.repo);
  const said = await fix(tree);
  expect(snapshotOf(tree.repo), 'after --fix').toEqual(before);
  await fix(tree, { unsafe: true });
  expect(snapshotOf(tree.repo), 'after --fix --unsafe').toEqual(before);
  return said;
}

const textOf = (files: Delivery[]) => files.map(({ text }) => text).join('\n\n');

export function claudeGets(tree: LaidOutTree, from = '.', touched?: string): string {
  const workspace = workspaceOf(tree);
  const conversation = new ClaudeSession(workspace, { folder: path.posix.join(workspace.root, from) });
  const later = touched ? conversation.touch(workspace.pathOf(touched)).delivered : [];
  return textOf([...conversation.start.delivered, ...later]);
}

export function codexGets(tree: LaidOutTree, from = '.'): string {
  const workspace = workspaceOf(tree, {}, true);
  return textOf(loadCodex(workspace, path.posix.join(workspace.root, from)).delivered);
}

/** The same tree, seen from another checkout of it. */
export const checkoutAt = (tree: LaidOutTree, repo: string): LaidOutTree => ({ ...tree, repo, cwd: repo });

export function cloneWithoutSymlinks(tree: LaidOutTree): LaidOutTree {
  const clone = path.join(tree.base, 'clone');
  git(tree, 'clone', '--quiet', '--config', 'core.symlinks=false', '.', clone);
  return checkoutAt(tree, clone);
}

/** The text of every file that `npm pack` would ship. */
export function packedText(tree: LaidOutTree): string {
  const output = execSync('npm pack --dry-run --json --offline --no-update-notifier', {
    cwd: tree.repo,
    env: { PATH: process.env.PATH, HOME: tree.home },
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const [{ files }] = JSON.parse(output) as [{ files: { path: string }[] }];
  return files.map((file) => read(tree, file.path)).join('\n');
}
