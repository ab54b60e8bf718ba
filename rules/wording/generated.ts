import {
  collapseSpace,
  commentBlocksOf,
  type Document,
  ignoringBom,
  memoize,
  mergeRanges,
  type Range,
} from '@claude-lint/core';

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

const MOST_REMARKS = 20;

function betweenMarkers(document: Document): Range[] {
  const blocks: Range[] = [];
  const open: { name: string; start: number }[] = [];
  for (const comment of commentBlocksOf(document).flatMap((block) => block.comments)) {
    const marker = comment.body.trim();
    if (marker.includes('\n') || DIRECTIVE.test(marker)) continue;
    const [opens, closes] = [OPENS.test(marker), CLOSES.test(marker)];
    const name = collapseSpace(marker.replace(opens ? OPENS : CLOSES, ' ').replace(/\(.*/, '')).toLowerCase();
    if (opens) open.push({ name, start: document.lineAt(comment.start).start });
    else if (closes && open.length > 0) {
      // A remark inside the block may have the word "start" in it too. Without a namesake, the nearest marker opens it.
      const recent = open.slice(-MOST_REMARKS);
      const namesake = recent.findLastIndex((other) => other.name === name);
      const [opener] = open.splice(namesake === -1 ? -1 : namesake - recent.length);
      blocks.push({ start: opener!.start, end: document.lineAt(comment.end).next });
    }
  }
  return blocks;
}

/** `<some-tool>` … `</some-tool>` on lines of their own, with a comment near the top that says a tool writes it. */
function betweenTags({ text }: Document): Range[] {
  const opened = new Map<string, number>();
  return [...text.matchAll(/^<(\/?)([a-z][\w-]{1,60})>[ \t]*(?:\r?\n|$)/gm)].flatMap((tag): Range | [] => {
    const [line, slash, name] = tag;
    if (!slash) opened.set(name!, tag.index);
    const start = opened.get(name!);
    if (!slash || start === undefined) return [];
    const comments = text.slice(start, Math.min(tag.index, start + 400)).match(/<!--.*/g) ?? [];
    return comments.some((comment) => NOTICE.test(comment)) ? { start, end: tag.index + line.length } : [];
  });
}

/** From an opening marker such as `<!-- BEGIN x -->` to its closing one: a tool rewrites what stands between. */
export const generatedBlocksOf = memoize((document: Document): Range[] =>
  ignoringBom(document, (plain) => mergeRanges([...betweenMarkers(plain), ...betweenTags(plain)])),
);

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
