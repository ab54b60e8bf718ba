// Hands plans to the guards, with paths relative to the root.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Edit } from '@claude-lint/core';
import { objectionTo } from '@claude-lint/rules';
import { temporaryTree, workspaceOf } from './tree.ts';

export type Files = Record<string, string>;

export const stub = (name = 'CLAUDE.md'): Edit[] => [{ kind: 'write', path: name, text: '@AGENTS.md\n' }];
export const copy = (from = 'CLAUDE.md', to = 'AGENTS.md'): Edit[] => [{ kind: 'copy', from, path: to }];
export const move = (from = 'CLAUDE.md', to = 'AGENTS.md'): Edit[] => [{ kind: 'move', from, path: to }, ...stub(from)];

/** A repository with a CLAUDE.md and these files, none of them tracked yet. */
export function repositoryWith(files: Files = {}, symlinks: Files = {}) {
  const tree = temporaryTree({ files: { 'CLAUDE.md': 'Use pnpm.\n', ...files }, symlinks });
  const identity = ['-c', 'user.name=A', '-c', 'user.email=a@example.com'];
  const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd: tree.repo, stdio: 'pipe' });
  return {
    tree,
    git,
    commit() {
      git('add', '--all');
      git('commit', '--message=Save');
    },
    write(name: string, text: string) {
      fs.mkdirSync(path.dirname(tree.locate(name)), { recursive: true });
      fs.writeFileSync(tree.locate(name), text);
    },
    objectionTo(edits: Edit[], isSafe = true) {
      const workspace = workspaceOf(tree);
      const absolute = (edit: Edit): Edit => ({
        ...edit,
        path: workspace.pathOf(edit.path),
        ...('from' in edit && { from: workspace.pathOf(edit.from) }),
      });
      return objectionTo(workspace, { edits: edits.map(absolute), effect: {} }, isSafe);
    },
  };
}
