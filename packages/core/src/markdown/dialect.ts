import type { Root } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { BOM } from './text.ts';

// Claude Code reads CommonMark without the GitHub extensions, so tables and strike-through are plain text.
const processor = unified().use(remarkParse);

/** Respells, without moving any offset, what Claude Code reads differently from CommonMark. */
function respell(text: string): string {
  return (
    text
      // A byte-order mark is white space before an import, but no block starts after it.
      .replaceAll(BOM, '\u00A0')
      // `<my_rules>` opens an HTML block.
      .replace(/<\/?[a-z][\w-]*/gi, (tag) => tag.replaceAll('_', '-'))
  );
}

/** Only the tree's shape and offsets are exact: read a node's text from the source. */
export function parseMarkdown(text: string): Root {
  return processor.parse(respell(text));
}
