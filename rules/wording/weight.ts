// Which statements must not lapse.
import {
  type Document,
  memoize,
  type Passage,
  passagesIn,
  type Range,
  sentencesOf,
  startsListItem,
} from '@claude-lint/core';
import { governsAction, MAY_GOVERN_ACTION } from './actions.ts';
import { claimsRepository, isBareClaim, MAY_CLAIM_REPOSITORY } from './claims.ts';
import { isNegative, isOrder, plainText, withoutMentions } from './orders.ts';

/** Weightiest first: it claims the whole repository, governs an action that no file read precedes, or is only emphasised. */
export const WEIGHTS = ['repository', 'action', 'emphasis'] as const;
export type Weight = (typeof WEIGHTS)[number];

/** A list item's own text, a table row, or a sentence with the ones that lean on it. */
export interface CriticalRule extends Range {
  text: string;
  kind: Weight;
  passage: Passage;
  /** The heading or introduction without which the text would be misread, such as "Never:". */
  leadIn?: Range & { text: string };
  /** The sentences that give it its weight, as plain text. */
  gist: string[];
}

const EMPHASIS =
  /\b(?:NEVER|MUST|ALWAYS|IMPORTANT|CRITICAL|DO NOT|DON['’]T|FORBIDDEN|MANDATORY)\b(?![-_]\w)|必ず|絶対(?!パス|値|座標|位置)|禁止|厳禁|严禁|必须(?![^，。]{0,6}的)|务必|切勿|绝对不|绝不/;
const SAYS_NEVER =
  /^\W*(?:you )?(?:never|do not|don'?ts?|must not|must never|forbidden|prohibited)(?: do| actions)?\W*$/i;
const SAYS_NEVER_IN_CJK = /^\P{L}*(?:禁止|厳禁|严禁)(?:事項|事项)?\P{L}*$/u;
const LEANS_ON_PREVIOUS =
  /^(?:it|this|that|these|they|instead|otherwise|if so)\b|\binstead\b|^(?:これ|それ|代わりに|否则|这)/i;
/** No rule is this long, and the bound keeps the patterns' work small. */
const LONGEST_SENTENCE = 1000;

const MAY_FORBID_OR_ORDER =
  /never|not\b|n['’]t|must|always|only|before|prior to|\bno |forbid|prohib|banned|approval|avoid|out of|[\u3040-\u9FFF]/i;

/** A quick look for words that a critical rule may have. */
export function mayWeigh(source: string): boolean {
  if (EMPHASIS.test(source) || MAY_CLAIM_REPOSITORY.test(source)) return true;
  return MAY_GOVERN_ACTION.test(source) && MAY_FORBID_OR_ORDER.test(source);
}

function weightOf(source: string): Weight | undefined {
  if (!mayWeigh(source)) return;
  const sentence = plainText(source.slice(0, LONGEST_SENTENCE));
  if (claimsRepository(sentence)) return 'repository';
  if (governsAction(sentence)) return 'action';
  return EMPHASIS.test(withoutMentions(sentence)) ? 'emphasis' : undefined;
}

function heaviest(weights: (Weight | undefined)[]): Weight | undefined {
  return WEIGHTS.find((weight) => weights.includes(weight));
}

function plainSentence(document: Document, range: Range): string {
  return plainText(document.slice(range).slice(0, LONGEST_SENTENCE));
}

/** A heading, a line that ends in a colon or a bare claim, which lends its weight to what stands below it. */
interface LeadIn extends Range {
  text: string;
  forbids: boolean;
  weight?: Weight;
}

function readLeadIn(document: Document, { start, end }: Range): LeadIn | undefined {
  if (end - start > 200) return;
  const source = document.slice({ start, end });
  const text = plainText(source.replace(/^#+/, ''));
  const forbids = SAYS_NEVER.test(text) || SAYS_NEVER_IN_CJK.test(text);
  const weight = claimsRepository(text, true) ? 'repository' : weightOf(source);
  return forbids || weight ? { start, end, text, forbids, weight } : undefined;
}

function weightUnder({ forbids, weight }: LeadIn, text: string, isItem: boolean): Weight | undefined {
  if (!forbids) return isOrder(text) || (isItem && weight !== 'emphasis') ? weight : undefined;
  if (!isItem) return;
  return governsAction(`Never ${text}`) || governsAction(`${text}は禁止`) ? 'action' : weight;
}

/** A paragraph's sentences, each with those that only announce or explain it. */
function statementsOf(document: Document, passage: Passage): Range[][] {
  const sentences = sentencesOf(document.slice(passage), passage.start);
  if (passage.kind !== 'paragraph') return sentences.length > 0 ? [sentences] : [];
  const statements: Range[][] = [];
  let [isAfterOrder, isAnnounced] = [false, false];
  for (const sentence of sentences) {
    const text = plainSentence(document, sentence);
    const leans = isAfterOrder && (LEANS_ON_PREVIOUS.test(text) || isBareClaim(text));
    if (isAnnounced || leans) statements.at(-1)!.push(sentence);
    else statements.push([sentence]);
    isAnnounced ||= !leans && (/^\W*[A-Z]+\W*$/.test(text) || isBareClaim(text));
    isAfterOrder ||= isOrder(text);
  }
  return statements;
}

function rulesIn(document: Document, passage: Passage, leadIn: LeadIn | undefined): CriticalRule[] {
  if (!leadIn && !mayWeigh(document.slice(passage))) return [];
  return statementsOf(document, passage).flatMap((sentences) => {
    const range = { start: sentences[0]!.start, end: sentences.at(-1)!.end };
    const plain = plainSentence(document, range);
    const weights = sentences.map((sentence) => weightOf(document.slice(sentence)));
    const own = heaviest(weights);
    const kind = heaviest([own, leadIn && weightUnder(leadIn, plain, passage.kind === 'item')]);
    if (!kind) return [];

    const texts = sentences.map((sentence) => plainSentence(document, sentence));
    const weighty = texts.filter((text, index) => weights[index] === kind && !isBareClaim(text));
    const gist = weighty.length > 0 ? weighty : texts.filter((text) => texts.length === 1 || !isBareClaim(text));
    const needsLeadIn = leadIn?.forbids ? !isNegative(gist[0] ?? '') : kind !== own;
    return { ...range, text: document.slice(range), kind, passage, gist, leadIn: needsLeadIn ? leadIn : undefined };
  });
}

/** Whether the passage does no more than introduce the list after it. */
function introducesList(document: Document, passage: Passage): boolean {
  const isLabel = /[:：]\**$|^\*\*[^*]+\*\*$/.test(document.slice(passage));
  const hasList = /^\s*(?:[-*+]|\d+[.)]) /.test(document.text.slice(passage.end, passage.end + 24));
  return isLabel && hasList && (passage.kind !== 'item' || passage.block.end > passage.end);
}

/** Whether a paragraph says only that the rules after it hold everywhere. */
function announcesRules(document: Document, passage: Passage): boolean {
  if (passage.kind !== 'paragraph' || !/^\s*[^\s#]/.test(document.text.slice(passage.end, passage.end + 24)))
    return false;
  const text = plainSentence(document, passage);
  return sentencesOf(text).length === 1 && isBareClaim(text);
}

/** The statements that must not lapse, in order. Only sections with a likely word are looked into. */
export const criticalRulesOf = memoize((document: Document): CriticalRule[] => {
  const rules: CriticalRule[] = [];
  let ofSection: LeadIn | undefined;
  let ofList: LeadIn | undefined;
  for (const section of document.sections) {
    if (!startsListItem(document, section)) ofList = undefined;
    if (section.kind === 'heading') ofSection = readLeadIn(document, document.lineAt(section.start));
    if (section.kind !== 'other') continue;
    const source = document.slice(section);
    if (!ofSection && !ofList && !mayWeigh(source) && !/(?:never|not|don't)\W{0,3}$/im.test(source)) continue;

    const ofItem = new Map<Passage | undefined, LeadIn | undefined>();
    for (const passage of passagesIn(document, section)) {
      const above = (passage.kind === 'item' ? (ofItem.get(passage.parent) ?? ofList) : undefined) ?? ofSection;
      const isAnnouncement = announcesRules(document, passage);
      const leadIn = isAnnouncement || introducesList(document, passage) ? readLeadIn(document, passage) : undefined;
      if (passage.kind === 'item') ofItem.set(passage, leadIn);
      else if (isAnnouncement) ofSection = leadIn;
      else if (!passage.parent) ofList = leadIn;
      const isRuleItself = !leadIn || (leadIn.weight === 'emphasis' && leadIn.text.length >= 30);
      if (isRuleItself) for (const rule of rulesIn(document, passage, above)) rules.push(rule);
    }
  }
  return rules;
});
