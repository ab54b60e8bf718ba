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

/** Every file as its bytes in Latin-1, and every link as `-> target`. */
export function snapshotOf(folder: string): Record<string, string> {
  const snapshot: Record<string, string> = {};
  const enter = (name: string) => {
    for (const entry of fs.readdirSync(path.join(folder, name), { withFileTypes: true })) {
      const child = path.posix.join(name, entry.name);
      const file = path.join(folder, child);
      if (entry.isSymbolicLink()) snapshot[child] = `-> ${fs.readlinkSync(file)}`;
      else if (entry.isFile()) snapshot[child] = fs.readFileSync(file, 'latin1');
      else if (entry.isDirectory() && child !== '.git') enter(child);
    }
  };
  enter('');
  return snapshot;
}
