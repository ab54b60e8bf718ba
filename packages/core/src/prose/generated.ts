import { commentBlocksOf } from '../markdown/comments.ts';
import type { Document } from '../markdown/document.ts';
import type { Range } from '../markdown/text.ts';
import { memoize } from '../memo.ts';

const HEADER_LINES = 6;
const MAY_BE_NOTICE = /generat|edit|modify|managed|sync|生成|編集|编辑|修改/i;
/** A bare date stamp ("Generated: 2026-01-28") is not among these. */
const NOTICE =
  /@generated|\bauto(?:matically)?[- ]?generated\b(?!:? *(?:on |at )?\d)|\b(?:generated|synced|managed) (?:automatically )?(?:by|from|with|using|via)\b|\bgenerated file\b|\bdo not (?:edit|modify)(?: (?:this file|directly|manually|by hand)|\s*(?:$|[.!,;:—–(-]))|自動生成|自动生成|直接編集しない|編集禁止|请勿(?:手动|直接)?(?:编辑|修改)/i;
/** Outside a comment, the notice must be about the file that it stands in. */
const ABOUT_ITSELF =
  /^[^\p{L}`]*(?:(?:note|warning|important)\W+)?(?:this (?:file|document) (?:is|was|has been)\b|auto(?:matically)?[- ]?generated (?:by|from|file)|generated (?:by|from)\b|do not (?:edit|modify)(?: this file|\W*$)|このファイルは|[本此该]文件)/iu;

const OPENS = /(?:^|[\s:_-])(?:begin|start)(?:$|[\s:_-])/i;
const CLOSES = /(?:^|[\s:_-])end(?:$|[\s:_-])|^\//i;
/** These pairs steer a linter or formatter; the text between them is written by hand. */
const DIRECTIVE = /^(?:prettier|markdownlint|textlint|eslint|cspell|vale|manual|user)\b/i;

/** From an opening marker such as `<!-- BEGIN x -->` to its closing one: a tool rewrites what stands between. */
export const generatedBlocksOf = memoize((document: Document): Range[] => {
  const blocks: Range[] = [];
  const open: number[] = [];
  for (const comment of commentBlocksOf(document).flatMap((block) => block.comments)) {
    const marker = comment.body.trim();
    if (marker.includes('\n') || DIRECTIVE.test(marker)) continue;
    if (OPENS.test(marker)) open.push(document.lineAt(comment.start).start);
    else if (CLOSES.test(marker) && open.length > 0) {
      const start = open.pop()!;
      while ((blocks.at(-1)?.start ?? -1) > start) blocks.pop();
      blocks.push({ start, end: document.lineAt(comment.end).next });
    }
  }
  return blocks;
});

/** Whether the top of a file says that a tool writes all of it. */
export const isGenerated = memoize((document: Document): boolean => {
  const filled = document.lines.filter((line) => line.start >= document.bodyStart && line.end > line.start);
  const header = { start: 0, end: filled[HEADER_LINES - 1]?.end ?? document.text.length };
  if (!MAY_BE_NOTICE.test(document.slice(header))) return false;
  if (document.frontMatter?.source.split('\n').some((line) => line.startsWith('#') && NOTICE.test(line))) return true;
  const isOutsideBlocks = ({ start }: Range) =>
    start <= header.end && !generatedBlocksOf(document).some((block) => block.start <= start && start < block.end);
  const comments = commentBlocksOf(document).flatMap((block) => block.comments);
  const lines = filled
    .slice(0, HEADER_LINES)
    .filter(isOutsideBlocks)
    .map((line) => document.slice(line));
  return (
    comments.filter(isOutsideBlocks).some(({ body }) => NOTICE.test(body)) ||
    lines.some((line) => ABOUT_ITSELF.test(line) && NOTICE.test(line))
  );
});
