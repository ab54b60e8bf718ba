import { collapseSpace, Document, type Heading, headingsOf, listSome } from '@claude-lint/core';
import type { DroppedFile } from './dropped.ts';

/** A heading and the text up to the next one. What stands above the first heading is a section without one. */
export interface Section {
  /** Among the file's sections. */
  place: number;
  heading: string;
  /** With the heading. */
  text: string;
  parent?: Section;
  /** The subsections, at any depth. */
  below: Section[];
}

export const GAP = '[…]';

/** The text between a heading and its subsections may limit them all, so it comes along unless it is longer than this. */
const LONGEST_INTRODUCTION = 1000;
/** A subsection may hold an exception, so subsections come along unless together they are longer than this. */
const LONGEST_SUBSECTIONS = 3000;
const MOST_SCOPES = 20;

function sectionsOf(text: string): Section[] {
  const document = new Document(text);
  const headings = headingsOf(document);
  const startOf = (heading?: Heading) => (heading ? document.lineAt(heading.start).start : text.length);
  const top: Section = { place: 0, heading: '', text: text.slice(0, startOf(headings[0])), below: [] };
  const sections = new Map<Heading | undefined, Section>([[undefined, top]]);
  headings.forEach((heading, index) => {
    const section: Section = {
      place: index + 1,
      heading: `${document.slice(heading)}\n\n`,
      text: text.slice(startOf(heading), startOf(headings[index + 1])),
      parent: sections.get(heading.parent),
      below: [],
    };
    sections.set(heading, section);
    for (const above of chainAbove(section)) above.below.push(section);
  });
  return [...sections.values()];
}

function chainAbove({ parent }: Section): Section[] {
  return parent ? [parent, ...chainAbove(parent)] : [];
}

/** The text to show for each section. */
type Shown = Map<Section, string>;

/** As much of one file as has been given room. */
export class Excerpt {
  isWhole = false;
  readonly #shown: Shown = new Map();
  readonly #label: string;
  #sections?: Section[];

  constructor(readonly file: DroppedFile) {
    const scopes = listSome([...file.scopes], MOST_SCOPES);
    this.#label = collapseSpace(scopes ? `${file.name} (for ${scopes})` : file.name);
  }

  get sections(): Section[] {
    return (this.#sections ??= sectionsOf(`${this.file.text}\n`));
  }

  /** The length of the whole file as printed. */
  get wholeLength(): number {
    return this.#whole().length;
  }

  /** Shows the whole file if that takes no more than `room`. Returns what it took. */
  takeWhole(room: number): number {
    const cost = this.wholeLength - this.toString().length;
    if (cost > room) return 0;
    this.isWhole = true;
    return cost;
  }

  /** Shows a section in its context if that takes no more than `room`. Returns what it took. */
  take(section: Section, room: number): number {
    const isBare = section.text.trim() === section.heading.trim();
    if (this.isWhole || isBare || section.text.length > room || this.#shown.get(section) === section.text) return 0;
    const hasShortSubsections = section.below.reduce((sum, { text }) => sum + text.length, 0) <= LONGEST_SUBSECTIONS;
    const shown = new Map(this.#shown);
    for (const part of [section, ...(hasShortSubsections ? section.below : [])]) shown.set(part, part.text);
    for (const above of chainAbove(section))
      if (!shown.has(above)) shown.set(above, above.text.length <= LONGEST_INTRODUCTION ? above.text : above.heading);
    const cost = this.#parts(shown).length - this.toString().length;
    if (cost > room) return 0;
    for (const [part, text] of shown) this.#shown.set(part, text);
    return cost;
  }

  toString(): string {
    return this.isWhole ? this.#whole() : this.#parts(this.#shown);
  }

  #whole(): string {
    return `\nContents of ${this.#label}:\n\n${this.file.text}\n`;
  }

  #parts(shown: Shown): string {
    if (shown.size === 0) return '';
    let [body, next] = ['', 0];
    for (const [section, text] of [...shown].sort(([a], [b]) => a.place - b.place)) {
      body += section.place > next ? `${GAP}\n\n${text}` : text;
      next = text === section.text ? section.place + 1 : section.place;
    }
    return `\nParts of ${this.#label}:\n\n${next < this.sections.length ? body + GAP : body.trimEnd()}\n`;
  }
}
