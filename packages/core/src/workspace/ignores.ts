import ignore, { type Ignore } from 'ignore';
import { cached } from '../memo.ts';
import { dirname, foldersDownTo, isWithin, join, relative } from './paths.ts';

export function gitignoreMatcher(patterns: string | readonly string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/** What the repository's `.gitignore` files match, whether or not it exists or is tracked. */
export class GitIgnores {
  readonly #matchers = new Map<string, Ignore | undefined>();
  readonly #folders = new Map<string, boolean>();

  /** `fallback` holds patterns that every `.gitignore` outranks. */
  constructor(
    private readonly root: string,
    private readonly textOf: (path: string) => string | undefined,
    private readonly fallback = '',
  ) {}

  matches(path: string, isFolder = false): boolean {
    if (path === this.root || !isWithin(this.root, path)) return false;
    const parent = dirname(path);
    if (cached(this.#folders, parent, () => this.matches(parent, true))) return true;
    for (const folder of foldersDownTo(parent, this.root).reverse()) {
      const verdict = this.#matcherOf(folder)?.test(relative(folder, path) + (isFolder ? '/' : ''));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  #matcherOf(folder: string): Ignore | undefined {
    return cached(this.#matchers, folder, () => {
      const patterns = `${folder === this.root ? this.fallback : ''}\n${this.textOf(join(folder, '.gitignore')) ?? ''}`;
      return patterns.trim() ? gitignoreMatcher(patterns) : undefined;
    });
  }
}
