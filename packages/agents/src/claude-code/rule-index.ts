// Claude Code opens every rule on every pass. With hundreds of scoped rules and thousands of folders to simulate that is
// too slow, so a pass visits only the rules that can make a difference to it.
import { addTo, memoizeByKey, type Workspace } from '@claude-lint/core';
import { resolvedImportsOf } from './imports.ts';
import { type RuleFile, ruleFilesOf } from './rule-files.ts';
import { type RuleScope, scopeOf } from './rule-paths.ts';

/** What a name must have, in lower case, for one pattern to match it. */
export interface Clue {
  /** The folders that it starts with: empty, or ending in a slash. */
  lead: string;
  /** A piece of text that stands in it. */
  needle: string;
}

/** With the slash that ends it where more must follow, so that `api/` is not found in `api-docs`. */
const PIECE = /[^*?/]+(?:\/(?=[*?/]*[^*?/]))?/g;

/** Only the plain start of a pattern is trusted, which keeps this clear of classes, escapes and case folding. */
export function cluesIn(globs: readonly string[]): Clue[] {
  return globs
    .filter((pattern) => !pattern.startsWith('!'))
    .map((pattern) => {
      const plain = /^[\w./*?@-]*/.exec(pattern)![0].toLowerCase();
      const literal = plain.replace(/^\//, '').split(/[*?]/, 1)[0]!;
      return {
        lead: plain.slice(0, -1).includes('/') ? literal.slice(0, literal.lastIndexOf('/') + 1) : '',
        needle: [...(plain.match(PIECE) ?? [])].reduce(
          (best, piece) => (piece.length >= best.length ? piece : best),
          '',
        ),
      };
    });
}

export function cluesOf({ patterns }: RuleScope): Clue[] {
  return cluesIn(patterns.flatMap(({ expanded }) => expanded));
}

/** The empty string, then each folder of a name with its slash. */
export function leadsOf(name: string): string[] {
  return ['', ...[...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1))];
}

export class RuleIndex {
  /** The places of the scoped rules that import nothing, and that no other rule here imports or links to. */
  readonly #solitary = new Map<string, number>();
  readonly #others: number[] = [];
  readonly #byLead = new Map<string, { needle: string; place: number }[]>();

  constructor(
    workspace: Workspace,
    private readonly rules: readonly RuleFile[],
  ) {
    const importsOf = (path: string) =>
      resolvedImportsOf(workspace, path).map(({ target }) => workspace.realPath(target)!);
    const entangled = new Set(
      rules.flatMap(({ path, realPath }) => (path !== realPath || importsOf(realPath).length > 0 ? realPath : [])),
    );
    for (const path of entangled) for (const target of importsOf(path)) entangled.add(target);

    rules.forEach(({ realPath }, place) => {
      const scope = entangled.has(realPath) ? undefined : scopeOf(workspace, realPath);
      if (!scope) return void this.#others.push(place);
      this.#solitary.set(realPath, place);
      for (const { lead, needle } of cluesOf(scope)) addTo(this.#byLead, lead, { needle, place });
    });
  }

  /** Whether a pass may leave this rule out. */
  maySkip(realPath: string): boolean {
    return this.#solitary.has(realPath);
  }

  /** The rules to visit, in order: all but the solitary ones that are not yet taken and cannot match `name`. */
  toVisit(taken: Iterable<string>, name?: string): RuleFile[] {
    const places = new Set(this.#others);
    if (this.#solitary.size > 0) {
      for (const path of taken) if (this.maySkip(path)) places.add(this.#solitary.get(path)!);
      const lowered = name?.toLowerCase() ?? '';
      for (const lead of name === undefined ? [] : leadsOf(lowered)) {
        for (const { needle, place } of this.#byLead.get(lead) ?? []) if (lowered.includes(needle)) places.add(place);
      }
    }
    return [...places].sort((a, b) => a - b).map((place) => this.rules[place]!);
  }
}

export const ruleIndexOf = memoizeByKey(
  (workspace: Workspace, owner: string) => new RuleIndex(workspace, ruleFilesOf(workspace, owner)),
);
