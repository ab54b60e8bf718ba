// A link to a section of another page, which that page no longer has.
import { dirname, type Document, entriesNamed, headingsOf, memoize, type Workspace } from '@claude-lint/core';
import { placeOf } from '../references/places.ts';
import type { Text } from '../references/texts.ts';
import { isHypothetical, isStandIn } from '../wording/hypothetical.ts';
import { pathFrom } from './lookup.ts';
import type { Stale } from './stale.ts';

const ANCHORED = /(?<=\]\(|`)([\w./-]{1,200}\.md)#([a-z][\w-]{2,200})(?=[)`])/g;

/** Sites make their anchors in different ways, and the model needs only to recognise the title. */
const asciiLettersOf = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '');

const BOLD_LINE = /^\*\*[^*\n]{1,200}\*\*:?\r?$/gm;

const titlesOf = memoize((page: Document) =>
  [...headingsOf(page).map(({ title }) => title), ...(page.text.match(BOLD_LINE) ?? [])].map(asciiLettersOf),
);

function hasAnchor(page: Document, anchor: string): boolean {
  const isSetByHand = [`"${anchor}"`, `'${anchor}'`, `#${anchor}}`, `(${anchor})=`].some((id) =>
    page.text.includes(id),
  );
  const words = anchor.split(/[-_]/).map(asciiLettersOf);
  return isSetByHand || titlesOf(page).some((title) => words.every((word) => title.includes(word)));
}

export function* staleAnchorsIn(workspace: Workspace, text: Text): Generator<Stale> {
  const { document, path, bases } = text;
  if (text.kind === 'portable' || !document.text.includes('.md#')) return;
  for (const { 0: written, 1: name, 2: anchor, index: start } of document.checkedText.matchAll(ANCHORED)) {
    const places = [dirname(path), ...bases]
      .map((base) => pathFrom(base, name!))
      .filter((place) => workspace.isFile(place));
    const pages = places.flatMap((place) => workspace.documentOf(place) ?? []);
    // A page without headings gets its text from another.
    if (pages.length === 0 || pages.some((page) => titlesOf(page).length < 2 || hasAnchor(page, anchor!))) continue;
    const range = { start, end: start + written.length };
    const isLink = document.text[start - 1] === '(';
    // Many folders have a page of one name, and only a link says which is meant.
    if (!isLink && entriesNamed(workspace, name!).length > 1) continue;
    if (isLink ? document.isInCodeBlock(start) : placeOf(document, range) !== 'span') continue;
    if (isStandIn(anchor!) || isHypothetical(document, range, isLink ? 'link' : 'path')) continue;
    yield { ...range, text, kind: 'anchor', written: `#${anchor}`, place: places[0], causes: [`# ${places[0]}`] };
  }
}
