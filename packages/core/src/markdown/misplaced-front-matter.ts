import type { Document } from './document.ts';
import { findFrontMatter } from './front-matter.ts';
import { bomLength, type Range, type Splice } from './text.ts';

export interface MisplacedFrontMatter {
  cause: 'notFirst' | 'unclosedFrontMatter' | 'carriageReturns';
  range: Range;
  splices?: Splice[];
}

/**
 * For a document with no front matter: a block that was meant as such, since one of its lines matches `keyLine`.
 * It counts as misplaced after blank lines, comments and a title, not after prose that may explain it.
 */
export function misplacedFrontMatter(document: Document, keyLine: RegExp): MisplacedFrontMatter | undefined {
  const { text } = document;
  const top = bomLength(text);
  const start = text.slice(top).search(/(?<=^[ \t]{0,3})---[ \t]*\r?$/m) + top;
  if (start < top) return;
  const frontMatter = findFrontMatter(text.slice(start));
  const range = { start, end: start + 3 };
  if (start === top) {
    const opening = text.split(/\n\s*\n/, 1)[0]!;
    if (!keyLine.test(opening)) return;
    const withLineFeeds = text.replace(/\r(?!\n)/g, document.eol);
    if (!findFrontMatter(withLineFeeds)) return { cause: 'unclosedFrontMatter', range };
    return {
      cause: 'carriageReturns',
      range,
      splices: [{ start: top, end: text.length, text: withLineFeeds.slice(top) }],
    };
  }
  if (!frontMatter || !keyLine.test(frontMatter.source) || !/^[\w-]+:/.test(frontMatter.source)) return;
  const lead = text.slice(top, start);
  const prose = lead.replace(/<!--(?:(?!<!--)[^])*?-->|^#.*$/gm, '').trim();
  if (/\n|[:：]$/.test(prose) || document.isInCodeBlock(start)) return;
  const { next } = document.lineAt(start + frontMatter.sourceStart + frontMatter.source.length);
  const block = text.slice(start, next).trimEnd() + document.eol;
  const moved = lead.trim() ? block + lead.trimEnd() + document.eol : block;
  return { cause: 'notFirst', range, splices: [{ start: top, end: next, text: moved }] };
}
