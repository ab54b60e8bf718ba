import fs from 'node:fs';
import nodePath from 'node:path';
import { errorCode } from '../errors.ts';
import { cached } from '../memo.ts';
import { basename, dirname, fromNative, isWithin, toNative } from './paths.ts';
import { type Content, type EntryKind, type FileTree, MAX_FILE_BYTES } from './tree.ts';

function kindOf(entry: fs.Dirent | fs.Stats): EntryKind {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'other';
}

/** What cannot be read counts as absent, as it does for the agent. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function statOf(path: string): fs.Stats | undefined {
  return attempt(() => fs.lstatSync(toNative(path), { throwIfNoEntry: false }));
}

/** Whether permissions keep this user from a path, or from a folder on the way to it. */
export function isForbidden(path: string): boolean {
  try {
    fs.accessSync(toNative(path), fs.constants.R_OK);
    return false;
  } catch (error) {
    return errorCode(error) === 'EACCES';
  }
}

/** The disk, each part as it was when first asked for. */
export class DiskTree implements FileTree {
  readonly #folders = new Map<string, Map<string, EntryKind>>();
  readonly #names = new Map<string, string[]>();
  readonly #contents = new Map<string, Content>();

  /** `onRead` hears of each file or folder before it is first read. */
  constructor(
    private readonly root: string,
    private readonly onRead?: (path: string) => void,
  ) {}

  kindOf(path: string): EntryKind | undefined {
    // A name is looked up in its folder's listing, so that letter case counts on every system.
    if (path !== this.root && isWithin(this.root, path)) return this.#entries(dirname(path)).get(basename(path));
    const stats = statOf(path);
    return stats && kindOf(stats);
  }

  list(folder: string): string[] {
    return cached(this.#names, folder, () => [...this.#entries(folder).keys()].sort());
  }

  read(file: string): Content {
    return cached(this.#contents, file, () => {
      this.onRead?.(file);
      const size = statOf(file)?.size;
      // The files in /proc claim to be empty, but hold secrets or never end.
      if (size === 0) return Buffer.alloc(0);
      if (size && size > MAX_FILE_BYTES) return 'too-large';
      return attempt(() => fs.readFileSync(toNative(file))) ?? 'unreadable';
    });
  }

  linkTarget(link: string): string {
    const target = attempt(() => fs.readlinkSync(toNative(link))) ?? '';
    return nodePath.isAbsolute(target) ? fromNative(target) : target.replaceAll(nodePath.sep, '/');
  }

  #entries(folder: string): Map<string, EntryKind> {
    return cached(this.#folders, folder, () => {
      this.onRead?.(folder);
      const entries = attempt(() => fs.readdirSync(toNative(folder), { withFileTypes: true })) ?? [];
      return new Map(entries.map((entry) => [entry.name, kindOf(entry)]));
    });
  }
}
