// What git knows about the checkout. It is asked once a run, however many edits are laid over the workspace.
import os from 'node:os';
import nodePath from 'node:path';
import { fromNative, git, gitRecords, LINK_MODE, memoize, nameIn, toNative, type Workspace } from '@claude-lint/core';

export interface IndexEntry {
  id: string;
  isLink: boolean;
  isUnmerged: boolean;
  /** The flag with which git passes over the file on disk. A sparse checkout sets the first on what it leaves out. */
  flag?: 'skip-worktree' | 'assume-unchanged';
}

function ofOrigin<Value>(compute: (origin: Workspace) => Value): (workspace: Workspace) => Value {
  const remembered = memoize(compute);
  return (workspace) => remembered(workspace.origin);
}

const ask = ({ root }: Workspace, ...args: string[]) => git(root, args)?.toString().trim();

export const canMakeLinks = ofOrigin((origin) => ask(origin, 'config', '--type=bool', 'core.symlinks') !== 'false');

/** Git's pattern files that are not part of the repository. */
export const personalFilesOf = ofOrigin((origin) => {
  const configHome = process.env.XDG_CONFIG_HOME ?? nodePath.join(os.homedir(), '.config');
  const absolute = (file: string) => fromNative(nodePath.resolve(toNative(origin.root), file));
  const configured = (key: string, name: string) =>
    absolute(ask(origin, 'config', '--type=path', key) ?? nodePath.join(configHome, 'git', name));
  const inGitFolder = (name: string) => absolute(ask(origin, 'rev-parse', '--git-path', name) ?? `.git/${name}`);
  const isSparse = ask(origin, 'config', '--type=bool', 'core.sparseCheckout') === 'true';
  return {
    excludes: [configured('core.excludesFile', 'ignore'), inGitFolder('info/exclude')],
    userAttributes: configured('core.attributesFile', 'attributes'),
    cloneAttributes: inGitFolder('info/attributes'),
    sparsePatterns: isSparse ? inGitFolder('info/sparse-checkout') : undefined,
  };
});

/** The tracked files, by path. */
export const indexOf = ofOrigin((origin) => {
  const records = gitRecords(origin.root, ['ls-files', '-z', '--stage', '-v']) ?? [];
  return new Map(
    records.map((record): [string, IndexEntry] => {
      const [tag = '', mode, id = '', stage] = record.split(/[ \t]/, 4);
      const flag = /s/i.test(tag) ? 'skip-worktree' : /[a-z]/.test(tag) ? 'assume-unchanged' : undefined;
      return [origin.pathOf(nameIn(record)), { id, isLink: mode === LINK_MODE, isUnmerged: stage !== '0', flag }];
    }),
  );
});

/** Where links are checked out as text, git would store an edited text as the link's target. */
export const linksInIndex = ofOrigin(
  (origin) => new Set([...indexOf(origin)].flatMap(([path, { isLink }]) => (isLink ? path : []))),
);

export function isLeftOut(workspace: Workspace, path: string): boolean {
  return indexOf(workspace).get(path)?.flag === 'skip-worktree' && !workspace.origin.entryAt(path);
}
