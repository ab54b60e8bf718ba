// Two texts as one. Blocks are never interleaved: one text wins, git merges them, or whole sections stand side by side.
import {
  applySplices,
  collapseSpace,
  ContextNumbers,
  type Document,
  type Effect,
  gapAfter,
  groupBy,
  mergeTexts,
  normalised,
  type PlacedLine,
  placedLinesOf,
  type Range,
  type Refusal,
  type Splice,
  type Workspace,
} from '@claude-lint/core';
import { depthOf, headingsOver, titleOf, withHeadings } from '../edits/quote.ts';

export interface Joined {
  text: string;
  effect: Effect;
}

const contentOf = (document: Document) => placedLinesOf(document).filter(({ kind }) => kind !== 'title');

function isSubsequence(some: readonly number[], all: readonly number[]): boolean {
  let found = 0;
  for (const number of all) if (number === some[found]) found++;
  return found === some.length;
}

/** Whether `fuller` has every line of `other`, in order and in context. */
export function holds(fuller: Document, other: Document): boolean {
  const numberOf = new ContextNumbers().numbering();
  return isSubsequence(contentOf(other).map(numberOf), contentOf(fuller).map(numberOf));
}

/** Whether `fuller` would bring back a line of an earlier text that `other` has dropped. */
export function restores(fuller: string, other: string, earlier: string): boolean {
  const linesIn = (text: string) => groupBy(normalised(text).split('\n'), collapseSpace);
  const [inFuller, inOther] = [linesIn(fuller), linesIn(other)];
  return [...linesIn(earlier)].some(
    ([line, { length }]) =>
      line && (inOther.get(line)?.length ?? 0) < Math.min(length, inFuller.get(line)?.length ?? 0),
  );
}

export function mergeFrom(workspace: Workspace, base: string, ours: Document, theirs: Document): string | Refusal {
  const merged = mergeTexts(workspace, ours.text, base, theirs.text);
  return (
    merged?.replaceAll('\n', ours.eol) ?? { refused: 'Both files were changed in the same place. Join them by hand.' }
  );
}

/** The text from one heading to the next, without the heading. */
function sectionsOf(document: Document): PlacedLine[][] {
  let heading: PlacedLine | undefined;
  const lines = placedLinesOf(document);
  const isHeading = ({ kind }: PlacedLine) => kind === 'heading' || kind === 'title';
  const groups = groupBy(lines, (line) => (isHeading(line) ? (heading = line) : heading));
  // A heading with nothing below it says something by itself.
  return [...groups.values()].flatMap((group) => {
    const body = group.filter((line) => !isHeading(line));
    if (body.length > 0) return [body];
    return group[0]!.kind === 'heading' && !lines.some(({ parent }) => parent === group[0]) ? [group] : [];
  });
}

function clashingLabel(one: Document, other: Document): string | undefined {
  const definitionsIn = ({ text }: Document) =>
    new Map(
      [...text.matchAll(/^ {0,3}\[([^\]\n]{1,999})\]:[ \t]*(\S+)/gm)].map(([, label, url]) => [
        label!.toLowerCase(),
        url,
      ]),
    );
  const known = definitionsIn(one);
  return [...definitionsIn(other)].find(([label, url]) => (known.get(label) ?? url) !== url)?.[0];
}

/** `base` with each section of `added` that it does not hold, whole and under its own headings. */
export function sideBySide(base: Document, added: Document): Joined | Refusal {
  const label = clashingLabel(base, added);
  if (label) return { refused: `The two files give the link label [${label}] different targets. Rename one first.` };
  if (added.frontMatter && added.frontMatter.source !== base.frontMatter?.source)
    return { refused: 'Front matter counts only at the top of a file. Join the two by hand.' };

  const numberOf = new ContextNumbers().numbering();
  const known = new Set(placedLinesOf(base).map(numberOf));
  const missing = sectionsOf(added)
    .map((lines) => lines.filter(({ start }) => start >= added.bodyStart))
    .filter((lines) => !lines.every((line) => known.has(numberOf(line))))
    .map((lines): Range => ({ start: lines[0]!.start, end: lines.at(-1)!.end }));

  const [baseTitle, title] = [titleOf(base), titleOf(added)];
  const under = title && title.text === baseTitle?.text ? [title] : [];
  const isIntroduction = (part: Range) => headingsOver(added, part).every((heading) => under.includes(heading));
  const { eol, text } = base;
  const quote = (parts: Range[]) => withHeadings(added, parts, { splices: [], eol, under });

  // Text without a heading goes before the first one, where a rule keeps it from running into what stands there.
  const baseLines = placedLinesOf(base);
  const firstHeading = baseLines.find((line) => line !== baseTitle && line.kind === 'heading');
  const hasIntroduction = baseLines.some(
    (line) => line !== baseTitle && line.start < (firstHeading?.start ?? Infinity),
  );
  const [introduction, sections] = [missing.filter(isIntroduction), missing.filter((part) => !isIntroduction(part))];
  const top = introduction.length > 0 ? `${hasIntroduction ? `---${eol}${eol}` : ''}${quote(introduction)}${eol}` : '';
  const insert = (into: string, start: number, block: string): Splice[] =>
    block
      ? [{ start, end: start, text: gapAfter(into.slice(0, start), eol) + block + (start < into.length ? eol : '') }]
      : [];
  const withTop = applySplices(text, insert(text, firstHeading?.start ?? text.length, top));

  // A section of a lower level would come to stand under the last heading of `base`.
  const depths = baseLines
    .filter((line) => line.kind === 'heading' && line !== baseTitle)
    .map((line) => depthOf(base, line));
  const outermost = sections.map((part) => headingsOver(added, part).find((heading) => !under.includes(heading)));
  const isTooDeep = outermost.some((heading) => heading && depths.some((depth) => depth < depthOf(added, heading)));
  const depth = isTooDeep ? Math.min(...depths) - under.length : undefined;
  const rest = sections.length > 0 ? withHeadings(added, sections, { splices: [], eol, under, depth }) + eol : '';
  return {
    text: applySplices(withTop, insert(withTop, withTop.length, rest)),
    effect: { adds: ['---'], headings: baseTitle && !under[0] && title?.kind !== 'heading' ? [baseTitle.text] : [] },
  };
}
