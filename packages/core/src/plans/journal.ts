// Writes changes so that an error undoes them all, and a kill leaves enough behind for the next run to do so.

import fs from 'node:fs';
import nodePath from 'node:path';
import { errorCode, UserError } from '../errors.ts';
import { statOf } from '../workspace/disk.ts';
import { parseJsonObject } from '../workspace/json.ts';
import { dirname, join, relative, toNative } from '../workspace/paths.ts';
import type { Replacement } from '../workspace/tree.ts';
import { type Change, contentKey } from './changes.ts';
import { lock, removeIfEmpty } from './lock.ts';

export const JOURNAL_NAME = '.claude-lint-fix';
/**
 * The journal holds copies of personal text, so all of it lies in a folder of this name, which git never stages and npm
 * never packs. An ignore file would not do: a kill can come before it is written, or after it is removed.
 */
const UNSTAGED_NAME = '.git';

/** A path with the hashes of what stood there and of what is to. */
interface Step {
  path: string;
  before: string;
  after: string;
}

const NOTHING = 'nothing';

function hashOf(state: Replacement): string {
  // Loaded here so that a plain lint does not wait for it.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return state ? createHash('sha256').update(contentKey(state)).digest('hex') : NOTHING;
}

function hashOnDisk(path: string): string {
  const stats = statOf(path);
  if (!stats) return NOTHING;
  if (stats.isSymbolicLink()) return hashOf({ link: fs.readlinkSync(toNative(path)).replaceAll(nodePath.sep, '/') });
  return stats.isFile() ? hashOf({ text: fs.readFileSync(toNative(path), 'utf8') }) : 'something else';
}

export class Journal {
  readonly #folder: string;

  private constructor(
    private readonly root: string,
    name: string,
  ) {
    this.#folder = toNative(join(root, name));
  }

  /** Runs `work` while no other fix runs in this root, after undoing what a killed run left half done. */
  static async open<Result>(root: string, work: (journal: Journal) => Promise<Result>): Promise<Result> {
    // Version 0.1 kept its journal in the outer folder.
    const outer = new Journal(root, JOURNAL_NAME);
    const journal = new Journal(root, `${JOURNAL_NAME}/${UNSTAGED_NAME}`);
    const unlock = await lock(outer.#folder, journal.#folder).catch((error: unknown) => {
      throw error instanceof UserError
        ? error
        : new UserError(`Cannot write in ${toNative(root)} (${errorCode(error)}). Nothing was changed.`);
    });
    try {
      outer.#recover();
      journal.#recover();
      return await work(journal);
    } finally {
      unlock();
    }
  }

  write(changes: readonly Change[]): void {
    const steps = changes.map(({ path, before, after }) => ({ path, before: hashOf(before), after: hashOf(after) }));
    let current = this.root;
    try {
      changes.forEach(({ path, before, after }, index) => {
        current = path;
        this.#stage(`${index}.old`, before, path);
        this.#stage(`${index}.new`, after, (after && 'text' in after && after.modeFrom) || path);
      });
      fs.writeFileSync(this.#file('steps.new'), JSON.stringify({ identity: this.#identity(), steps }));
      fs.renameSync(this.#file('steps.new'), this.#file('steps.json'));
      steps.forEach(({ path, before, after }, index) => {
        current = path;
        if (hashOnDisk(path) !== before) throw new UserError('it changed after it was read');
        this.#put(path, after, `${index}.new`);
      });
    } catch (error) {
      this.#undo(steps);
      this.#clear();
      const cause = error instanceof UserError ? error.message : (errorCode(error) ?? String(error));
      throw new UserError(`Cannot write ${relative(this.root, current)} (${cause}). Nothing was changed.`);
    }
    this.#clear();
  }

  #file(name: string): string {
    return nodePath.join(this.#folder, name);
  }

  /** Tells a journal made here from one that came with a checkout, which must not be obeyed. */
  #identity(): string {
    const { ino, birthtimeNs } = fs.lstatSync(this.#folder, { bigint: true });
    return `${this.root} ${ino} ${birthtimeNs}`;
  }

  #stage(name: string, state: Replacement, modeFrom: string): void {
    if (!state) return;
    const file = this.#file(name);
    if ('link' in state) return fs.symlinkSync(state.link, file, 'file');
    const model = statOf(modeFrom);
    fs.writeFileSync(file, state.text, { flag: 'wx', mode: model?.isFile() ? model.mode : undefined });
    if (!model?.isFile()) return;
    if (process.getuid?.() === 0 && model.uid !== 0) fs.chownSync(file, model.uid, model.gid);
    fs.chmodSync(file, model.mode);
  }

  #put(path: string, hash: string, staged: string): void {
    const [file, folder] = [toNative(path), toNative(dirname(path))];
    if (hash === NOTHING) {
      fs.unlinkSync(file);
      for (let empty = dirname(path); empty !== this.root; empty = dirname(empty)) removeIfEmpty(toNative(empty));
    } else {
      fs.mkdirSync(folder, { recursive: true });
      fs.renameSync(this.#file(staged), file);
    }
  }

  /** Goes back through the steps that were taken. It stops at a file that someone has edited since, which loses nothing. */
  #undo(steps: readonly Step[]): void {
    for (const [index, { path, before, after }] of [...steps.entries()].reverse()) {
      const hash = hashOnDisk(path);
      const wasTaken = after === NOTHING ? hash === NOTHING : !this.#isStaged(`${index}.new`);
      if (!wasTaken || hash === before || !this.#isStaged('steps.json')) continue;
      if (hash !== after) return;
      this.#put(path, before, `${index}.old`);
    }
  }

  #isStaged(name: string): boolean {
    return fs.lstatSync(this.#file(name), { throwIfNoEntry: false }) !== undefined;
  }

  #recover(): void {
    const file = this.#file('steps.json');
    const journal = parseJsonObject(
      fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : undefined,
    );
    const steps = journal.identity === this.#identity() ? (journal.steps as Step[]) : [];
    if (steps.some(({ path, after }) => hashOnDisk(path) !== after)) this.#undo(steps);
    this.#clear();
  }

  #clear(): void {
    fs.rmSync(this.#file('steps.json'), { force: true });
    for (const name of fs.readdirSync(this.#folder)) if (/\.(?:new|old)$/.test(name)) fs.rmSync(this.#file(name));
  }
}
