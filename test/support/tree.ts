import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openWorkspace } from '@claude-lint/agents';
import { type Config, locate, type Workspace } from '@claude-lint/core';
import { type LaidOutTree, layOut, type TreeSpec } from '@claude-lint/probe';
import { onTestFinished } from 'vitest';
import { snapshotOf } from './snapshot.ts';

export function temporaryFolder(): string {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'claude-lint-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

let emptyGitFolder: Record<string, string> | undefined;

/** Thousands of tests need a repository, so what `git init` writes is asked once, and copied after that. */
function layOutQuickly(spec: TreeSpec, base: string): LaidOutTree {
  if (spec.git === false) return layOut(spec, base);
  emptyGitFolder ??= snapshotOf(layOut({}, temporaryFolder()).locate('.git'));
  const files = Object.entries(emptyGitFolder).map(([name, text]) => [`.git/${name}`, text] as const);
  const tree = layOut({ ...spec, git: false, files: { ...Object.fromEntries(files), ...spec.files } }, base);
  for (const name of ['objects', 'refs']) fs.mkdirSync(tree.locate(`.git/${name}`), { recursive: true });
  return tree;
}

/** Lays a tree out for the length of one test. */
export function temporaryTree(spec: TreeSpec): LaidOutTree {
  return layOutQuickly(spec, temporaryFolder());
}

export function workspaceOf(tree: LaidOutTree, overrides: Config = {}, user = false): Workspace {
  return openWorkspace(locate(tree.repo), { overrides, user: user && tree.home, workingFolder: locate(tree.cwd) });
}

export { snapshotOf };
