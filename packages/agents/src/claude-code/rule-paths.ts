import {
  type Document,
  gitignoreMatcher,
  memoize,
  memoizeByKey,
  needsCrlfRepair,
  stringsIn,
  type Workspace,
} from '@claude-lint/core';
import { CAPS } from './caps.ts';
import { behaviourOf } from './versions.ts';

/** Splits at the commas that stand outside braces. */
export function splitPatterns(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    depth += character === '{' ? 1 : character === '}' ? -1 : 0;
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

function firstGroup(pattern: string, nests: boolean): { open: number; close: number; choices: string[] } | undefined {
  const open = pattern.indexOf('{');
  if (open === -1) return;
  for (let close = open + 1, depth = 1; close < pattern.length; close++) {
    depth += pattern[close] === '}' ? -1 : nests && pattern[close] === '{' ? 1 : 0;
    if (depth > 0) continue;
    const inner = pattern.slice(open + 1, close);
    if (inner === '') return;
    return { open, close, choices: nests ? splitPatterns(inner) : inner.split(',').map((choice) => choice.trim()) };
  }
}

/** Undefined past the budget, where Claude Code keeps the braces as they are. */
export function expandBraces(pattern: string, nests: boolean): string[] | undefined {
  const expanded: string[] = [];
  const pending = [pattern];
  for (let next; (next = pending.pop()) !== undefined;) {
    const group = firstGroup(next, nests);
    if (!group) expanded.push(next);
    else if (expanded.length + pending.length + group.choices.length > CAPS.braceExpansions) return;
    else
      for (const choice of group.choices.reverse())
        pending.push(next.slice(0, group.open) + choice + next.slice(group.close + 1));
  }
  return expanded;
}

/** One pattern of a `paths` field. */
export interface PathPattern {
  written: string;
  /** What is matched, in gitignore syntax. */
  expanded: string[];
}

/** Lists within the list count too. The bound is for YAML aliases, which can make a list that holds itself. */
const MAX_LIST_DEPTH = 2;

/** With their braces expanded. Each is matched against the repository's files. */
export const MOST_PATTERNS = 5000;

/** Stops once it has more than `MOST_PATTERNS`. */
export function readPatterns(value: unknown, nests: boolean): PathPattern[] {
  const patterns: PathPattern[] = [];
  let room = MOST_PATTERNS;
  for (const written of stringsIn([value].flat(MAX_LIST_DEPTH)).flatMap(splitPatterns)) {
    if (written === '' || room < 0) continue;
    const all = (expandBraces(written, nests) ?? [written]).map((pattern) => pattern.replace(/\/\*\*$/, ''));
    const expanded = all.filter((pattern) => pattern !== '');
    patterns.push({ written, expanded });
    room -= expanded.length;
  }
  return patterns;
}

/** The files that make a rule load. */
export class RuleScope {
  #matcher?: ReturnType<typeof gitignoreMatcher>;
  #parts?: RuleScope[];

  constructor(readonly patterns: PathPattern[]) {}

  get isTooLarge(): boolean {
    return this.patterns.reduce((sum, { expanded }) => sum + expanded.length, 0) > MOST_PATTERNS;
  }

  /** `name` is relative to the folder that owns the rule's `.claude`. */
  matches(name: string): boolean {
    this.#matcher ??= gitignoreMatcher(
      // `[!a]` and `[^a]` negate nothing: for Claude Code the mark is a member of the class.
      this.patterns.flatMap(({ expanded }) => expanded.map((pattern) => pattern.replace(/(?<!\\)\[(?=[!^])/g, '[\\'))),
      { ignorecase: true },
    );
    return this.#matcher.ignores(name);
  }

  patternFor(name: string): string | undefined {
    this.#parts ??= this.patterns.length === 1 ? [this] : this.patterns.map((pattern) => new RuleScope([pattern]));
    return this.#parts.find((part) => part.matches(name))?.patterns[0]!.written;
  }
}

function readScope(document: Document, nests: boolean): RuleScope | undefined {
  if (!document.frontMatter?.source.includes('paths')) return;
  const patterns = readPatterns(document.fields.paths, nests);
  const isScoped = patterns.some(({ expanded }) => expanded.some((pattern) => pattern !== '**'));
  return isScoped ? new RuleScope(patterns) : undefined;
}

const scopeWithNesting = memoize((document: Document) => readScope(document, true));
const scopeWithoutNesting = memoize((document: Document) => readScope(document, false));

/** Undefined for a file that has no `paths` in effect. */
export const scopeOf = memoizeByKey((workspace: Workspace, path: string): RuleScope | undefined => {
  const document = workspace.documentOf(path);
  const { nestedBraces, repairsCrlfYaml } = behaviourOf(workspace);
  if (!repairsCrlfYaml && document?.frontMatter && needsCrlfRepair(document.frontMatter)) return;
  return document && (nestedBraces ? scopeWithNesting : scopeWithoutNesting)(document);
});
