// What may be a path, found without parsing Markdown.
import { type Document, memoize, type Range } from '@claude-lint/core';
import { isStandIn } from '../wording/hypothetical.ts';
import { EXTENSION } from './lookup.ts';

interface PathMention extends Range {
  written: string;
  /** It is the fixed folder with which a glob or a pattern for names starts. */
  startsPattern?: boolean;
}

const BETWEEN_RUNS = String.raw`\s\x60'"|,;，。、（）「」：`;
/** A run of characters with a slash or a full stop inside. Its start is found by looking back, which is much faster. */
const RUN = new RegExp(
  String.raw`(?:/|\.(?=[\w./]))(?<=(?<![^${BETWEEN_RUNS}])([^${BETWEEN_RUNS}/.]{0,200}).)[^${BETWEEN_RUNS}]{0,300}`,
  'g',
);
/** Between opening marks, and a line number, an anchor, a member or closing marks. */
const PATH = /^([(*]{0,4})(@?[\p{L}\w./][\p{L}\w./@+-]*?)(?:[:#][\w:#()./-]*)?[).:*!?]{0,6}$/u;

const PATTERN_START = /^(?:\.?\w[\w.-]*\/){2,}(?=[*<{])/;

/** Prompts often put a path between XML tags. */
const withoutTags = (text: string) =>
  text.replace(/<([\w-]{1,40})>([^\s<>]{1,300})<\/\1>/g, (whole, tag: string, inside: string) =>
    inside.padStart(tag.length + 2 + inside.length).padEnd(whole.length),
  );

export const pathMentionsOf = memoize((document: Document): PathMention[] =>
  [...withoutTags(document.checkedText).matchAll(RUN)].flatMap(({ 0: rest, 1: head = '', index: mark }) => {
    const [run, index] = [head + rest, mark - head.length];
    const [folder] = PATTERN_START.exec(run) ?? [];
    if (folder)
      return isStandIn(folder)
        ? []
        : { start: index, end: index + folder.length, written: folder, startsPattern: true };
    const [, lead = '', written] = PATH.exec(run) ?? [];
    if (!written || run.includes('://') || /\*[^*]|^\*\./.test(run.replace(/^\*\*(?=\w)|\*\*\W{0,6}$/g, ''))) return [];
    if (!(EXTENSION.test(written) || /\w\//.test(written)) || /\/\*{1,2}$/.test(run) || isStandIn(written)) return [];
    return { start: index + lead.length, end: index + lead.length + written.length, written };
  }),
);
