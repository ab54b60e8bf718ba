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

/** Git's settings under `core`, by lower-case name. Each start of git costs more than the answer, so they are asked together. */
function coreSettings({ root }: Workspace, type: 'bool' | 'path', ...names: string[]): Map<string, string> {
  const records = gitRecords(root, ['config', '-z', `--type=${type}`, '--get-regexp', `^core\\.(${names.join('|')})$`]);
  const entries = (records ?? []).map((record) => /^core\.(\w+)\n?(.*)/s.exec(record)!);
  return new Map(entries.map(([, name, value]) => [name!, value!]));
}

const switchesOf = ofOrigin((origin) => coreSettings(origin, 'bool', 'symlinks', 'sparsecheckout'));

export function canMakeLinks(workspace: Workspace): boolean {
  return switchesOf(workspace).get('symlinks') !== 'false';
}

/** Git's pattern files that are not part of the repository. */
export const personalFilesOf = ofOrigin((origin) => {
  const configHome = process.env.XDG_CONFIG_HOME ?? nodePath.join(os.homedir(), '.config');
  const absolute = (file: string) => fromNative(nodePath.resolve(toNative(origin.root), file));
  const files = coreSettings(origin, 'path', 'excludesfile', 'attributesfile');
  const configured = (key: string, name: string) => absolute(files.get(key) ?? nodePath.join(configHome, 'git', name));
  const inGitFolder = (name: string) => absolute(ask(origin, 'rev-parse', '--git-path', name) ?? `.git/${name}`);
  const info = inGitFolder('info');
  const isSparse = switchesOf(origin).get('sparsecheckout') === 'true';
  return {
    excludes: [configured('excludesfile', 'ignore'), `${info}/exclude`],
    userAttributes: configured('attributesfile', 'attributes'),
    cloneAttributes: `${info}/attributes`,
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
