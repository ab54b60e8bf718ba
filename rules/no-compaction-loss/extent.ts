// How much must move with a rule, and whether that can be told without doubt.
import {
  ancestorsOf,
  contains,
  type Document,
  indexAt,
  memoize,
  type MemoryFile,
  type PlacedLine,
  placedLineAt,
  placedLinesOf,
  pointsAhead,
  type Range,
  resolve,
  unitsOf,
  type Workspace,
} from '@claude-lint/core';
import { titleOf } from '../edits/quote.ts';
import { limitsOtherText, mayBearOnOtherText, mayLimit, pointsBack } from '../wording/conditions.ts';
import type { CriticalRule } from '../wording/weight.ts';

/** The text from one heading to the next. */
interface Section extends Range {
  /** Where its first paragraph stands that says something about the text after it. */
  leadsAt: number;
}

const isHeading = ({ kind }: PlacedLine) => kind === 'heading' || kind === 'title';

const sectionsOf = memoize((document: Document): Section[] => {
  const sections: Section[] = [];
  const lines = placedLinesOf(document).filter(({ start }) => start >= document.bodyStart);
  lines.forEach((line, index) => {
    if (isHeading(line)) return;
    if (index === 0 || isHeading(lines[index - 1]!))
      sections.push({ start: line.start, end: line.end, leadsAt: Infinity });
    const section = sections.at(-1)!;
    section.end = line.end;
    // A lead-in to code is spent on that code.
    const leads = line.kind === 'prose' && line.next?.kind !== 'code' && pointsAhead(line.words);
    if (leads) section.leadsAt = Math.min(section.leadsAt, line.start);
  });
  return sections;
});

function around<Item extends Range>(items: readonly Item[], offset: number): Item | undefined {
  const item = items[indexAt(items, offset)];
  return item && offset < item.end ? item : undefined;
}

const linesBearingOnOthers = memoize((document: Document) =>
  placedLinesOf(document).filter(
    ({ kind, words }) => /heading|prose|bullet|step/.test(kind) && mayBearOnOtherText(words),
  ),
);

/** The headings and introductions that limit text beyond their own section, which no move can take along. */
const farLimitsOf = memoize((document: Document): PlacedLine[] => {
  const lines = placedLinesOf(document);
  const parents = new Set(lines.filter(({ kind }) => kind === 'heading').map(({ parent }) => parent));
  const isIntroduction = ({ kind, parent }: PlacedLine) =>
    kind === 'prose' && (!parent || parents.has(parent) || parent === titleOf(document));
  return linesBearingOnOthers(document).filter(
    (line) => (line.kind === 'heading' || isIntroduction(line)) && limitsOtherText(line.words),
  );
});

export function hasLimitingIntroduction(document: Document): boolean {
  return farLimitsOf(document).some(
    ({ kind, parent }) => kind === 'prose' && (!parent || parent === titleOf(document)),
  );
}

/** The rule with all that is tied to it. If other text of its section may bear on it, the whole section; if text elsewhere limits it, nothing. */
export function extentOfRule(document: Document, { start, leadIn }: CriticalRule): Range | undefined {
  const [units, section] = [unitsOf(document), around(sectionsOf(document), start)];
  const unit = around(units, start);
  if (!unit || !section || unit.start < section.start || unit.end > section.end) return;
  const isOutside = (line: PlacedLine) =>
    !contains(section, line.start) && !ancestorsOf(placedLineAt(document, start)!).includes(line);
  if (farLimitsOf(document).some(isOutside)) return;
  const isBorneOn = linesBearingOnOthers(document).some(
    (line) => contains(section, line.start) && !contains(unit, line.start),
  );
  const next = units[indexAt(units, start) + 1];
  const isLeanedOn = next && next.start < section.end && pointsBack(placedLineAt(document, next.start)!.words);
  const leans =
    section.leadsAt < unit.start ||
    pointsBack(placedLineAt(document, unit.start)!.words) ||
    (leadIn && leadIn.start < unit.start);
  return leans || isLeanedOn || isBorneOn || placedLineAt(document, unit.start)!.kind === 'step' ? section : unit;
}

/** Words that would mean something else in another file. */
const POINTS_NEARBY =
  /(?<!only |just |only in |just in |beyond )\b(?:this|these) (?:package|folder|directory|module|service|app|crate|library|files?)\b|(?<!only |just )\bhere\b|\b(?:above|below)\b|この(?:パッケージ|ディレクトリ|フォルダ|モジュール|サービス)|[本此该](?:包|目录|模块|服务)/i;

/** A path in backticks that is found from the file's folder would mislead at the root, unless a heading names the folder. */
function namesLocalPath(workspace: Workspace, owner: string, text: string): boolean {
  const names = [...text.matchAll(/(?<!\[)`([\w.-]+\/[\w./-]*)`/g)].map((match) => match[1]!);
  return names.some(
    (name) => workspace.entryAt(resolve(owner, name)) && !workspace.entryAt(resolve(workspace.root, name)),
  );
}

const LONGEST_PLAIN_HEADING = 40;

/** Whether a rule claims the whole repository, all that moves with it is part of that claim, and nothing may limit it. */
export function isPlainlyUniversal(workspace: Workspace, { document, owner }: MemoryFile, rule: CriticalRule): boolean {
  const extent = rule.kind === 'repository' && extentOfRule(document, rule);
  if (!extent) return false;
  const { passage, leadIn } = rule;
  const first = placedLineAt(document, extent.start)!;
  const isAnnounced = leadIn !== undefined && leadIn.start <= extent.start;
  const isWholeBlock = passage.block.start === extent.start && rule.start === passage.start && rule.end === passage.end;
  const isOneUnit = around(unitsOf(document), extent.start)?.end === extent.end;
  if (!(isAnnounced || (isWholeBlock && isOneUnit && first.kind !== 'step'))) return false;

  const ancestors = ancestorsOf(first);
  const isElsewhere = (line: PlacedLine) =>
    !contains(extent, line.start) && !ancestors.includes(line) && line.start !== leadIn?.start;
  if (linesBearingOnOthers(document).some(isElsewhere)) return false;

  const sections = sectionsOf(document);
  const mayBeLimited = ({ words, start }: PlacedLine) =>
    mayLimit(words) ||
    words.length > LONGEST_PLAIN_HEADING ||
    sections[indexAt(sections, start) + 1]!.leadsAt < extent.start;
  const text = document.slice(extent);
  return !ancestors.some(mayBeLimited) && !POINTS_NEARBY.test(text) && !namesLocalPath(workspace, owner, text);
}
