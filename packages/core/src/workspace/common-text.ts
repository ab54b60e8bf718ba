// What git knows about two files that were once the same.
import fs from 'node:fs';
import os from 'node:os';
import nodePath from 'node:path';
import { BOM } from '../markdown/text.ts';
import { git } from './git.ts';
import { relative } from './paths.ts';
import type { Workspace } from './workspace.ts';

const MOST_COMMITS = 200;
/** During a merge, the files have the past of both branches. */
const COMMITS_SO_FAR = [
  'rev-list',
  '--topo-order',
  `--max-count=${MOST_COMMITS}`,
  '--ignore-missing',
  'HEAD',
  'MERGE_HEAD',
];

/** A text without what differs from one checkout or editor to the next. */
export function normalised(text: string): string {
  return `${text.replace(BOM, '').replaceAll('\r\n', '\n').trimEnd()}\n`;
}

export function isShallow({ root }: Workspace): boolean {
  return git(root, ['rev-parse', '--is-shallow-repository'])?.toString().trim() === 'true';
}

/** A file's text in a commit or, for '', in the index. */
export function textAt({ root }: Workspace, revision: string, path: string): string | undefined {
  return git(root, ['cat-file', 'blob', `${revision}:./${relative(root, path)}`])?.toString();
}

/** The text that two files had when they were last the same: in the index, or in a commit. */
export function lastCommonText(workspace: Workspace, one: string, other: string): string | undefined {
  const { root } = workspace;
  const names = [one, other].map((path) => `./${relative(root, path)}`);
  const firstEqual = (revisions: string[]) => {
    const input = revisions.flatMap((revision) => names.map((name) => `${revision}:${name}\n`)).join('');
    const ids = git(root, ['cat-file', '--batch-check=%(objectname)'], input)?.toString().split('\n') ?? [];
    return revisions.find(
      (_, index) => /^[\da-f]+$/.test(ids[2 * index] ?? '') && ids[2 * index] === ids[2 * index + 1],
    );
  };
  const history = () =>
    git(root, ['--literal-pathspecs', ...COMMITS_SO_FAR, '--', ...names])
      ?.toString()
      .match(/\w+/g) ?? [];
  const revision = workspace.parts.gitRoot && (firstEqual(['', 'HEAD']) ?? firstEqual(history()));
  return revision === undefined ? undefined : textAt(workspace, revision, one);
}

/** Git's three-way merge, unless it has a conflict. */
export function mergeTexts({ root }: Workspace, ours: string, base: string, theirs: string): string | undefined {
  const folder = fs.mkdtempSync(nodePath.join(os.tmpdir(), 'claude-lint-'));
  try {
    const files = [ours, base, theirs].map((text, index) => {
      const file = nodePath.join(folder, String(index));
      fs.writeFileSync(file, normalised(text));
      return file;
    });
    return git(root, ['merge-file', '--stdout', ...files])?.toString();
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
