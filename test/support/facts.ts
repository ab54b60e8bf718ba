import { commentBlocksOf, deliveredText, Document, headingsOf, importsOf, mentionsOf } from '@claude-lint/core';

function factsOf(document: Document) {
  return {
    text: deliveredText(document, false),
    textWithoutDefinitions: deliveredText(document, true),
    comments: commentBlocksOf(document),
    imports: importsOf(document, () => true),
    inCode: mentionsOf(document).map(({ start }) => document.isInCodeBlock(start)),
    headings: headingsOf(document).map(({ start, depth }) => ({ line: document.positionAt(start).line, depth })),
  };
}

/** What the loader and the rules ask of a text: parsed a section at a time, as in the product, and parsed in one piece. */
export function factsBothWays(text: string) {
  const inOnePiece = new Document(text, (_, start) => [{ start, end: text.length, kind: 'other' }]);
  return { bySections: factsOf(new Document(text)), whole: factsOf(inOnePiece) };
}
