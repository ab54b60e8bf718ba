// What each block of a text means, read from remark's tree. This judges the fixer, so it takes nothing from core.
import type { Nodes, RootContent } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

/** A paragraph, a list item's own text or a piece of code, with its context. */
export interface Block {
  file: string;
  text: string;
  /** Outermost first. */
  headings: string[];
  /** What introduces it, outermost first: a lead-in, the items around it, the rule that it makes an exception to. */
  leadIns: string[];
  /** A numbered step's number, and the steps before it. */
  place?: string;
  /** The code or exception that follows it, or that it introduces a list. */
  sequel?: string;
}

const FILE_NAME = /^(?:CLAUDE|AGENTS)\.md$/;
const IMPORT_LINE = /^\s*@\S+\s*$/gm;
const COMMENT = /<!--[\s\S]*?-->/g;
const BARE_POINTER = /^See (?:@?AGENTS\.md|\[AGENTS\.md\]\(AGENTS\.md\))\.?$/;
const EXCEPTION = /^(?:The only exception|Except|Unless)\b/;

const parser = unified().use(remarkParse).freeze();

export const parse = (markdown: string) => parser.parse(markdown);

const sourceOf = (markdown: string, { position }: Nodes) =>
  markdown.slice(position!.start.offset, position!.end.offset);

/** Empty for what says nothing: comments, import-only lines and a bare pointer. */
function textOf(markdown: string, node: Nodes): string {
  if (node.type === 'code') return `\`\`\`${node.lang ?? ''}\n${node.value}\n\`\`\``;
  if (node.type === 'heading') return node.children.map((child) => sourceOf(markdown, child)).join('');
  const text = sourceOf(markdown, node).replace(COMMENT, '').replace(IMPORT_LINE, '').replace(/\s+/g, ' ').trim();
  return BARE_POINTER.test(text) ? '' : text;
}

/** The heading that stands over all others, unless it is only the file's name. */
export function soleTitleOf(markdown: string): string | undefined {
  const [first, ...others] = parse(markdown).children.filter((node) => node.type === 'heading');
  const title = first?.depth === 1 && others.every(({ depth }) => depth > 1) ? textOf(markdown, first) : undefined;
  return title && !FILE_NAME.test(title) ? title : undefined;
}

/** A `---` is a block like any other. It also ends every open section but the title's. */
export function blocksOf(file: string, markdown: string): Block[] {
  const blocks: Block[] = [];
  const textIn = (node: Nodes) => textOf(markdown, node);
  const isException = (node: Nodes) => node.type === 'paragraph' && EXCEPTION.test(textIn(node));
  const belongsTo = (node: Nodes, before: Nodes) =>
    before.type === 'paragraph' &&
    (node.type === 'code' || isException(node) || (node.type === 'list' && textIn(before).endsWith(':')));
  const root = parse(markdown);
  const title = root.children.find((node) => node.type === 'heading');
  let open: Extract<Nodes, { type: 'heading' }>[] = [];

  const read = (children: RootContent[], outer: string[], place?: string) => {
    const nodes = children.filter((node) => textIn(node) !== '');
    for (const [index, node] of nodes.entries()) {
      if (node.type === 'heading') {
        open = [...open.filter(({ depth }) => depth < node.depth), node];
        continue;
      }
      if (node.type === 'thematicBreak') open = open.filter((heading) => heading === title && title.depth === 1);
      const [before, after] = [nodes[index - 1], nodes[index + 1]];
      // All that an item holds belongs to its first paragraph.
      const isInItem = children !== root.children && index > 0;
      const owner = isInItem ? nodes[0] : before && belongsTo(node, before) ? before : undefined;
      const leadIns = owner ? [...outer, textIn(owner)] : outer;
      if (node.type === 'list') {
        const steps: string[] = [];
        for (const item of node.children) {
          const number = /^\d+/.exec(sourceOf(markdown, item))?.[0];
          read(item.children, leadIns, number ? [place ?? [], ...steps, number].flat().join(' | ') : place);
          steps.push(textIn(item.children[0] ?? item));
        }
        continue;
      }
      const sequel = after && belongsTo(after, node) ? (after.type === 'list' ? 'a list' : textIn(after)) : undefined;
      const headings = open.map(textIn).filter((heading) => !FILE_NAME.test(heading));
      blocks.push({ file, text: textIn(node), headings, leadIns, place, sequel });
    }
  };
  read(root.children, []);
  return blocks;
}
