// What each line of a text leans on: its headings, its lead-in, the step before it, the code or exception after it.
import { commentBlocksOf } from '../markdown/comments.ts';
import { Document } from '../markdown/document.ts';
import { isImportLine } from '../markdown/imports.ts';
import { type Heading, headingAt } from '../markdown/structure.ts';
import { bomLength, collapseSpace, contains, indexAt, type Range } from '../markdown/text.ts';
import { cached, memoize } from '../memo.ts';
import { endsSentence, isException, isLabel, pointsAhead } from './lead-ins.ts';

/** A line that is not blank. */
export interface PlacedLine extends Range {
  /** A `title` is one that is the file's name. */
  kind: 'heading' | 'title' | 'prose' | 'bullet' | 'step' | 'row' | 'code' | 'import' | 'comment' | 'break' | 'tag';
  /** With its white space collapsed. */
  words: string;
  /** What counts in a comparison: in code white space does, and in a heading the level does not. */
  text: string;
  /** The heading, lead-in, list item or table head that it stands under. */
  parent?: PlacedLine;
  /** The opening tag, such as `<example>`, that it stands within. */
  tag?: PlacedLine;
  /** The line without which it is incomplete, on either side. */
  previous?: PlacedLine;
  next?: PlacedLine;
}

const ITEM = /^(?:[-*+]|(\d{1,9})[.)])(?: |$)/;
const BREAK = /^([-*_])(?: ?\1){2,}$/;
const MAY_HOLD_CODE = /```|~~~|(?:^|\n\r?\n)(?: {4}|\t)/;

function tie(line: PlacedLine, previous: PlacedLine | undefined): void {
  if (previous) [line.previous, previous.next] = [previous, line];
}

/** Follows the text from one heading to the next. */
class SectionReader {
  /** The list items that are open, the outermost first. */
  #items: { indent: number; line: PlacedLine }[] = [];
  readonly #steps = new Map<number, PlacedLine>();
  #leadIn?: PlacedLine;
  #last?: PlacedLine;

  constructor(private readonly heading: PlacedLine | undefined) {}

  place(line: PlacedLine, indent: number, isAfterBlank: boolean): void {
    const last = this.#last;
    const { kind } = line;
    const continues =
      !isAfterBlank &&
      kind === 'prose' &&
      last !== undefined &&
      (last.kind === 'prose' || (/bullet|step/.test(last.kind) && (indent > 0 || /^\p{Ll}/u.test(line.words))));
    if (last?.kind === kind && (kind === 'code' || (kind === 'row' && !isAfterBlank))) this.#extend(line, last);
    else if (continues) this.#continueParagraph(line, last);
    else this.#startBlock(line, indent, last);
    if (kind !== 'import') this.#last = line;
  }

  #extend(line: PlacedLine, last: PlacedLine): void {
    line.parent = line.kind === 'row' && last.parent?.kind !== 'row' ? last : last.parent;
    if (line.kind === 'code') tie(line, last);
  }

  #continueParagraph(line: PlacedLine, last: PlacedLine): void {
    line.parent = last.kind !== 'prose' || isLabel(last.words) ? last : last.parent;
    if (!(endsSentence(last.words) || isLabel(last.words)) || isException(line.words)) tie(line, last);
  }

  #startBlock(line: PlacedLine, indent: number, last: PlacedLine | undefined): void {
    const { kind, words } = line;
    const isItem = ITEM.test(words) && kind !== 'code' && kind !== 'break';
    const wasInList = this.#items.length > 0;
    this.#items = this.#items.filter((item) => item.indent < indent);
    const item = this.#items.at(-1)?.line;

    const isIntroduced =
      last?.kind === 'prose' &&
      (isItem || kind === 'row' ? pointsAhead(last.words) || !endsSentence(last.words) : isLabel(last.words));
    if (!item && !(isItem && wasInList)) this.#leadIn = isIntroduced && kind !== 'break' ? last : undefined;
    line.parent = item ?? this.#leadIn ?? this.heading;
    if (kind === 'import') return;

    if (kind === 'step') {
      if (wasInList || !words.startsWith('1.')) line.previous = this.#steps.get(indent);
      this.#steps.set(indent, line);
    }
    for (const deeper of this.#steps.keys()) if (isItem && deeper > indent) this.#steps.delete(deeper);
    if (isItem) this.#items.push({ indent, line });
    if (last?.kind === 'break' || kind === 'break') return;
    if (kind === 'code' || (kind !== 'step' && isException(words))) tie(line, last);
  }
}

function kindOf(words: string): PlacedLine['kind'] {
  if (words.includes('@') && isImportLine(words)) return 'import';
  if (BREAK.test(words)) return 'break';
  const item = ITEM.exec(words);
  return item ? (item[1] ? 'step' : 'bullet') : words.startsWith('|') ? 'row' : 'prose';
}

function placeLines(document: Document): PlacedLine[] {
  const comments = commentBlocksOf(document).filter(({ isBare }) => isBare);
  const closedTags = new Set([...document.text.matchAll(/<\/([\w-]+)>/g)].map(([, name]) => name));
  const mayHoldCode = memoize((section: Range) => MAY_HOLD_CODE.test(document.slice(section)));
  const isCode = (offset: number) => {
    const section = document.sectionAt(offset);
    return !section || section.kind === 'fence' || (mayHoldCode(section) && document.isInCodeBlock(offset));
  };

  const lines: PlacedLine[] = [];
  const headings = new Map<Heading | undefined, PlacedLine | undefined>();
  let [reader, isAfterBlank] = [new SectionReader(undefined), true];
  let tag: PlacedLine | undefined;
  for (const { start, end } of document.lines) {
    const source = document.text.slice(start, end);
    const words = collapseSpace(source);
    if (!words) {
      isAfterBlank = true;
      continue;
    }
    const lastCharacter = start + source.trimEnd().length - 1;
    const line: PlacedLine = { start, end, kind: 'comment', words, text: words };
    const heading = headingAt(document, lastCharacter);
    const comment = comments[indexAt(comments, lastCharacter)];
    if (heading && start < heading.end) {
      // The underline of a heading is a part of it.
      if (headings.has(heading)) continue;
      // A first heading that is a file's name says nothing about the text below it.
      const isTitle = headings.size === 0 && /^`?[a-z]+\.md`?$/i.test(heading.title.trim());
      const parent = headings.get(heading.parent);
      Object.assign(line, { end: heading.end, kind: isTitle ? 'title' : 'heading', parent, tag });
      line.text = `# ${collapseSpace(heading.title)}`;
      headings.set(heading, isTitle ? parent : line);
      reader = new SectionReader(headings.get(heading));
    } else if (comment && contains(comment, lastCharacter)) {
      line.parent = headings.get(heading);
    } else {
      line.kind = isCode(lastCharacter) ? 'code' : kindOf(words);
      line.tag = tag;
      const [, slash, name] = (line.kind === 'prose' && /^<(\/?)([a-z][\w-]*)[ >]/i.exec(words)) || [];
      if (line.kind === 'code') line.text = source.trimEnd();
      if (closedTags.has(name) && (slash || !words.includes(`</${name}>`))) line.kind = 'tag';
      reader.place(line, source.replaceAll('\t', '    ').search(/\S/), isAfterBlank);
      if (line.kind === 'tag' && !slash) tag = line;
      else if (tag && line.kind !== 'code' && words.includes(`</${/[\w-]+/.exec(tag.words)![0]}>`)) tag = tag.tag;
    }
    lines.push(line);
    isAfterBlank = line.kind === 'import';
  }
  return lines;
}

export const placedLinesOf = memoize((document: Document): readonly PlacedLine[] => {
  if (bomLength(document.text) === 0) return placeLines(document);
  // People and tools see a heading or a fence behind a byte-order mark.
  const lines = placeLines(new Document(document.text.slice(1)));
  for (const line of lines) [line.start, line.end] = [line.start + 1, line.end + 1];
  return lines;
});

/** Numbers lines so that two have the same number only if their texts and their contexts are the same. */
export class ContextNumbers {
  readonly #names = new Map<string, number>([['', 0]]);
  readonly #numbers = new Map<string, number>();

  /**
   * `nameOf` says which texts count as one. A line that it names '' is no part of any context.
   * The function that is returned remembers, so each serves one text in one place.
   */
  numbering(nameOf: (line: PlacedLine) => string = ({ text }) => text): (line: PlacedLine) => number {
    const numberOf = (key: string) => cached(this.#numbers, key, () => this.#numbers.size + 1);
    const name = memoize((line: PlacedLine) => cached(this.#names, nameOf(line), () => this.#names.size));
    const chains = new Map<PlacedLine | undefined, number>([[undefined, 0]]);
    // Not recursive, since a hostile text can chain every line to the one before.
    const chain = (line: PlacedLine | undefined, up: 'parent' | 'tag') => {
      const pending: PlacedLine[] = [];
      for (; !chains.has(line); line = line![up]) pending.push(line!);
      let number = chains.get(line)!;
      for (const one of pending.reverse())
        chains.set(one, name(one) ? (number = numberOf(`${number}>${name(one)}`)) : number);
      return number;
    };
    return (line) => {
      const { parent, tag, previous, next } = line;
      const sides = `${previous ? name(previous) : 0} ${next ? name(next) : 0}`;
      return numberOf(`${name(line) || line.text} ${chain(parent, 'parent')} ${chain(tag, 'tag')} ${sides}`);
    };
  }
}

/** The stretches that can be taken out of a text whole: a paragraph or a bullet, with all that it is tied to. No headings. */
export const unitsOf = memoize((document: Document): Range[] => {
  const units: Range[] = [];
  let last: PlacedLine | undefined;
  for (const line of placedLinesOf(document)) {
    const { kind, parent, tag, previous } = line;
    const isTouching = last !== undefined && document.lineAt(last.end).next === line.start;
    const paragraph = isTouching && /^(?:prose|import)$/.test(kind) && last!.kind !== 'heading' ? last : undefined;
    last = line;
    if (kind === 'heading' || kind === 'title' || kind === 'comment') {
      if (kind !== 'heading') last = undefined;
      continue;
    }
    const anchors = [line, parent?.kind === 'heading' ? undefined : parent, tag, previous, paragraph];
    let start = Math.min(...anchors.map((anchor) => anchor?.start ?? Infinity));
    while (units.length > 0 && units.at(-1)!.end > start) start = Math.min(start, units.pop()!.start);
    units.push({ start, end: line.end });
  }
  return units;
});

export function placedLineAt(document: Document, offset: number): PlacedLine | undefined {
  const lines = placedLinesOf(document);
  return lines[indexAt(lines, offset)];
}

/** What a line stands under, the outermost first. */
export function ancestorsOf({ parent }: PlacedLine): PlacedLine[] {
  const ancestors: PlacedLine[] = [];
  for (; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors.reverse();
}
