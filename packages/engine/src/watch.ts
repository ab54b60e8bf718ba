import { statOf } from '@claude-lint/core';

const ABSENT = 'absent';

/** A file system's clock ticks every few milliseconds, or on old ones every second or two. */
const tickOf = (time: number) => (time % 1000 === 0 ? 2000 : 20);

/** Undefined while another change could still fall in the same tick, and so leave the signature as it is. */
function signatureOf(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats) return ABSENT;
  const { ctimeMs, mtimeMs, size, ino } = stats;
  return Math.abs(Date.now() - ctimeMs) <= tickOf(ctimeMs) ? undefined : `${ctimeMs} ${mtimeMs} ${size} ${ino}`;
}

/** Tells whether any of some files and folders has changed. A folder changes when a name in it comes or goes. */
export class Watch {
  readonly #signatures = new Map<string, string | undefined>();

  /** Call this before reading the path, so that no change falls in between. */
  add(path: string): void {
    if (!this.#signatures.has(path)) this.#signatures.set(path, signatureOf(path));
  }

  has(path: string): boolean {
    return this.#signatures.has(path);
  }

  hasChanged(): boolean {
    for (const [path, signature] of this.#signatures) {
      if (signature === undefined || signature !== signatureOf(path)) return true;
    }
    return false;
  }
}
