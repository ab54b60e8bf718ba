import { cached } from '../memo.ts';
import { basename, dirname, isWithin, relative } from './paths.ts';

/** `other` is a FIFO, socket or device, which is never opened. */
export type EntryKind = 'file' | 'folder' | 'link' | 'other';

/** No agent is known to send a larger file whole, so no tree reads one. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

export type Content = Buffer | 'too-large' | 'unreadable';

/** A read-only file system that follows no links: every path given to it has real folders only. */
export interface FileTree {
  kindOf(path: string): EntryKind | undefined;
  /** The names in a folder, sorted. */
  list(folder: string): readonly string[];
  read(file: string): Content;
  linkTarget(link: string): string;
}

/** Shows only what lies within `root`, and the bare folders that lead to it. */
export function confine(tree: FileTree, root: string): FileTree {
  return {
    kindOf: (path) => (isWithin(path, root) ? 'folder' : isWithin(root, path) ? tree.kindOf(path) : undefined),
    list: (folder) => (isWithin(root, folder) ? tree.list(folder) : relative(folder, root).split('/', 1)),
    read: (file) => tree.read(file),
    linkTarget: (link) => tree.linkTarget(link),
  };
}

/** What stands at a path after an edit: a text, a link, or nothing. */
export type Replacement = { text: string; modeFrom?: string } | { link: string } | null;

export function overlay(tree: FileTree, changes: ReadonlyMap<string, Replacement>): FileTree {
  const listings = new Map<string, string[]>();
  const encoded = new Map<string, Buffer>();
  const added = new Map<string, Set<string>>();
  for (const [path, change] of changes) {
    for (let child = path; change && child !== '/'; child = dirname(child)) {
      added.set(dirname(child), (added.get(dirname(child)) ?? new Set<string>()).add(basename(child)));
    }
  }
  return {
    kindOf(path) {
      const change = changes.get(path);
      if (change === undefined) return tree.kindOf(path) ?? (added.has(path) ? 'folder' : undefined);
      return change ? ('link' in change ? 'link' : 'file') : undefined;
    },
    list: (folder) =>
      cached(listings, folder, () => {
        const names = new Set([...(tree.kindOf(folder) ? tree.list(folder) : []), ...(added.get(folder) ?? [])]);
        return [...names].filter((name) => changes.get(`${folder}/${name}`) !== null).sort();
      }),
    read(file) {
      const change = changes.get(file);
      if (!change || 'link' in change) return tree.read(file);
      const bytes = cached(encoded, file, () => Buffer.from(change.text));
      return bytes.length > MAX_FILE_BYTES ? 'too-large' : bytes;
    },
    linkTarget(link) {
      const change = changes.get(link);
      return change && 'link' in change ? change.link : tree.linkTarget(link);
    },
  };
}
