import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Config, locate, openWorkspace, type Workspace } from '@claude-lint/core';
import { type LaidOutTree, layOut, type TreeSpec } from '@claude-lint/probe';
import { onTestFinished } from 'vitest';

export function temporaryFolder(): string {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'claude-lint-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Lays a tree out for the length of one test. */
export function temporaryTree(spec: TreeSpec): LaidOutTree {
  return layOut(spec, temporaryFolder());
}

export function workspaceOf(tree: LaidOutTree, overrides: Config = {}, user = false): Workspace {
  return openWorkspace(locate(tree.repo), { overrides, user: user && tree.home, workingFolder: locate(tree.cwd) });
}

export { snapshotOf } from './snapshot.ts';
