// What a person who typed `@` may have meant as a path, read more generously than the agent reads it.
import type { Document } from './document.ts';
import type { Range } from './text.ts';

/** A way of writing a path that the agent does not understand. */
export type SpellingSlip = 'wideAt' | 'keyword' | 'quoted' | 'space' | 'backslash';

/** The range runs from the `@` to the end of the path, quotes included. */
export interface Spelling extends Range {
  path: string;
  slip?: SpellingSlip;
  /** Whether the line holds nothing else, list and quote marks aside. */
  standsAlone: boolean;
}

const LONGEST_PATH = 300;
const KEYWORD = /^(?:(?:import|include)(?::? {1,3}|:|(?=\())|file:(?!\/\/)| )/i;
const QUOTED = /^(?:\(["']([^"']+)["']\)|["'`<({“「]([^"'`>)}”」]+)["'`>)}”」])/;
const EXTENSION = /\.[a-z][a-z\d]{0,9}(?![a-z\d]|[./_][a-z\d])/gi;
const FILLER = /^[\s>*_.;。+-]*$/;

/** Each `@` that could start an import: not the one in an address, a version, a longer path or an escape. */
export function atSignsOf({ checkedText: text, bodyStart }: Document): number[] {
  return [...text.matchAll(/(?<![a-z\d/\\@~#])[@＠]/gi)].map(({ index }) => index).filter((at) => at >= bodyStart);
}

function extensionEnds(text: string): number[] {
  return [...text.matchAll(EXTENSION)].map((match) => match.index + match[0].length);
}

/** Where a path without quotes could end, the likeliest first. */
function possibleEnds(rest: string): number[] {
  const word = /^(?:\\ |[^\s#])*/.exec(rest)![0];
  const inWord = extensionEnds(word);
  if (inWord.length > 0) return word.includes('://') ? inWord.slice(-1) : inWord.slice(0, 3);
  const bare = /^[\w./-]*[\w/]/.exec(word)?.[0].length ?? 0;
  if (/^[*{]/.test(word.slice(bare))) return [/^[\w./*{},-]*[\w*}]/.exec(word)?.[0].length ?? word.length];
  return [bare, ...extensionEnds(rest).slice(0, 1)].filter((end) => end > 0);
}

function slipIn(written: string): SpellingSlip | undefined {
  if (/(?<!\\) |%20/.test(written)) return 'space';
  return /\\(?! )/.test(written) ? 'backslash' : undefined;
}

function unescape(written: string): string {
  return written.replace(/\\ |%20/g, ' ').replace(/\\(_)?/g, (_, underscore?: string) => underscore ?? '/');
}

/** The readings of the text after an `@`, the likeliest first. Parses nothing. */
export function spellingsAt(document: Document, start: number): Spelling[] {
  const line = document.lineAt(start);
  const after = document.slice({ start: start + 1, end: Math.min(line.end, start + LONGEST_PATH) });
  const keyword = KEYWORD.exec(after)?.[0] ?? '';
  const rest = after.slice(keyword.length);
  const lead = document.text[start] !== '@' ? 'wideAt' : keyword ? 'keyword' : undefined;

  const spell = (written: string, length: number, slip?: SpellingSlip): Spelling => {
    const end = start + 1 + keyword.length + length;
    const standsAlone =
      line.end - line.start < LONGEST_PATH &&
      FILLER.test(document.slice({ start: line.start, end: start }).replace(/^\s*\d+[.)]/, '')) &&
      FILLER.test(document.slice({ start: end, end: line.end }));
    return { start, end, path: unescape(written), slip: lead ?? slip, standsAlone };
  };
  const quoted = QUOTED.exec(rest);
  return [
    ...(quoted ? [spell((quoted[1] ?? quoted[2])!, quoted[0].length, 'quoted')] : []),
    ...possibleEnds(rest).map((end) => spell(rest.slice(0, end), end, slipIn(rest.slice(0, end)))),
  ];
}

/** A relative path as an import that the agent understands. */
export function spellImport(path: string): string {
  return `@${/^[\w.~/-]/.test(path) ? '' : './'}${path.replaceAll(' ', '\\ ')}`;
}

/** Whether a path names prose by its extension, which no package, handle or decorator does. */
export function namesDocument(path: string): boolean {
  return /[^/]\.(?:md|mdx|mdc|markdown|txt|rst|adoc)$/i.test(path);
}
