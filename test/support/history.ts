import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { LaidOutTree, TreeSpec } from '@claude-lint/probe';
import { temporaryTree } from './tree.ts';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];

/** Runs git without the configuration of whoever runs the tests. */
export function git({ repo, home }: Pick<LaidOutTree, 'repo' | 'home'>, ...args: string[]): string {
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...IDENTITY, ...args], { cwd: repo, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commit(tree: LaidOutTree): void {
  git(tree, 'add', '--all');
  git(tree, 'commit', '--quiet', '--allow-empty', '--message=Change');
}

/** Replaces files on disk with a text, a link or nothing. */
export function edit(tree: LaidOutTree, changes: Record<string, string | { link: string } | null>): void {
  for (const [name, change] of Object.entries(changes)) {
    const file = tree.locate(name);
    fs.rmSync(file, { force: true, recursive: true });
    if (change === null) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof change === 'string') fs.writeFileSync(file, change);
    else fs.symlinkSync(change.link, file);
  }
}

/** A tree that is committed, and then edited. */
export function editedTree(spec: TreeSpec, changes: Parameters<typeof edit>[1] = {}): LaidOutTree {
  const tree = temporaryTree(spec);
  commit(tree);
  edit(tree, changes);
  return tree;
}
