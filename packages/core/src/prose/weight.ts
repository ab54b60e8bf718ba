// Which statements must not lapse.
import type { Document } from '../markdown/document.ts';
import { type Passage, passagesIn, sentencesOf, startsListItem } from '../markdown/statements.ts';
import type { Range } from '../markdown/text.ts';
import { memoize } from '../memo.ts';
import { governsAction, MAY_GOVERN_ACTION } from './actions.ts';
import { isOrder, plainText, withoutMentions } from './orders.ts';
import { claimsRepository, MAY_CLAIM_REPOSITORY } from './claims.ts';

/** Weightiest first: it claims the whole repository, governs an action that no file read precedes, or is only emphasised. */
export const WEIGHTS = ['repository', 'action', 'emphasis'] as const;
export type Weight = (typeof WEIGHTS)[number];

/** A list item's own text, a table row, or a sentence with the ones that lean on it. */
export interface CriticalRule extends Range {
  text: string;
  kind: Weight;
  passage: Passage;
  /** The heading or introduction without which the text would be misread, such as "Never:". */
  leadIn?: string;
}

const EMPHASIS =
  /\b(?:NEVER|MUST|ALWAYS|IMPORTANT|CRITICAL|DO NOT|DON['’]T|FORBIDDEN|MANDATORY)\b(?![-_]\w)|必ず|絶対(?!パス|値|座標|位置)|禁止|厳禁|严禁|必须|务必|切勿|绝对不|绝不/;
const SAYS_NEVER =
  /^\W*(?:you )?(?:never|do not|don'?ts?|must not|must never|forbidden|prohibited)(?: do| actions)?\W*$/i;
const SAYS_NEVER_IN_CJK = /^\P{L}*(?:禁止|厳禁|严禁)(?:事項|事项)?\P{L}*$/u;
const LEANS_ON_PREVIOUS =
  /^(?:it|this|that|these|they|instead|otherwise|if so)\b|\binstead\b|^(?:これ|それ|代わりに|否则|这)/i;
/** No rule is this long, and the bound keeps the patterns' work small. */
const LONGEST_SENTENCE = 1000;

const MAY_FORBID_OR_ORDER =
  /never|not\b|n['’]t|must|always|only|before|prior to|\bno |forbid|prohib|banned|approval|[\u3040-\u9FFF]/i;

function mayWeigh(source: string): boolean {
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

/** A heading or a line that ends in a colon, which lends its weight to the list below it. */
interface LeadIn {
  text: string;
  forbids: boolean;
  weight?: Weight;
}

function readLeadIn(source: string): LeadIn | undefined {
  if (source.length > 200) return;
  const text = plainText(source.replace(/^#+/, ''));
  const forbids = SAYS_NEVER.test(text) || SAYS_NEVER_IN_CJK.test(text);
  const weight = claimsRepository(text, true) ? 'repository' : weightOf(source);
  return forbids || weight ? { text, forbids, weight } : undefined;
}

function weightUnder({ forbids, weight }: LeadIn, source: string): Weight | undefined {
  const text = plainText(source.slice(0, LONGEST_SENTENCE));
  if (forbids) return governsAction(`Never ${text}`) || governsAction(`${text}は禁止`) ? 'action' : weight;
  return isOrder(text) || (weight === 'action' && text.startsWith('`')) ? weight : undefined;
}

/** A paragraph's sentences, each with those after it that only explain it. */
function statementsOf(document: Document, passage: Passage): Range[][] {
  const sentences = sentencesOf(document.slice(passage), passage.start);
  if (passage.kind !== 'paragraph') return [sentences];
  const statements: Range[][] = [];
  let isAfterOrder = false;
  for (const sentence of sentences) {
    const text = plainText(document.slice(sentence).slice(0, LONGEST_SENTENCE));
    const isAnnounced =
      statements.length === 1 &&
      /^\W*(?:\w+\W*$|th(?:is|e following) rule)/i.test(document.slice(statements[0]!.at(-1)!));
    if (isAnnounced || (isAfterOrder && LEANS_ON_PREVIOUS.test(text))) statements.at(-1)!.push(sentence);
    else statements.push([sentence]);
    isAfterOrder ||= isOrder(text);
  }
  return statements;
}

function rulesIn(document: Document, passage: Passage, leadIn: LeadIn | undefined): CriticalRule[] {
  if (!leadIn && !mayWeigh(document.slice(passage))) return [];
  return statementsOf(document, passage).flatMap((sentences) => {
    if (sentences.length === 0) return [];
    const range = { start: sentences[0]!.start, end: sentences.at(-1)!.end };
    const text = document.slice(range);
    const own = heaviest(sentences.map((sentence) => weightOf(document.slice(sentence))));
    const lent = leadIn && weightUnder(leadIn, text);
    const kind = heaviest([own, lent]);
    const needsLeadIn =
      leadIn && (leadIn.forbids ? !/\b(?:never|not|no)\b|n't|ない|禁止|不/i.test(text) : kind !== own);
    return kind ? { ...range, text, kind, passage, leadIn: needsLeadIn ? leadIn.text : undefined } : [];
  });
}

/** The statements that must not lapse, in order. Only sections with a likely word are looked into. */
export const criticalRulesOf = memoize((document: Document): CriticalRule[] => {
  const rules: CriticalRule[] = [];
  let heading: LeadIn | undefined;
  let introduction: LeadIn | undefined;
  for (const section of document.sections) {
    if (!startsListItem(document, section)) introduction = undefined;
    if (section.kind === 'fence') continue;
    const source = document.slice(section).trim();
    if (section.kind === 'heading') heading = readLeadIn(source);
    if (!heading && !introduction && !mayWeigh(source) && !/never|do not|don't/i.test(source)) continue;

    const byItem = new Map<Passage | undefined, LeadIn | undefined>();
    for (const passage of passagesIn(document, section)) {
      const above = passage.kind === 'item' ? (byItem.get(passage.parent) ?? introduction) : undefined;
      const rulesHere = rulesIn(
        document,
        passage,
        above ?? (heading?.forbids && passage.kind !== 'item' ? undefined : heading),
      );
      const text = document.slice(passage);
      const leadIn = /(?:[:：]\**|^\*\*[^*]+\*\*)$/.test(text) ? readLeadIn(text) : undefined;
      if (passage.kind === 'item') byItem.set(passage, leadIn);
      else if (!passage.parent) introduction = leadIn;
      const next = document.text.slice(passage.end, passage.end + 24);
      const introducesList =
        leadIn && /^\s*(?:[-*+]|\d+[.)]) /.test(next) && (passage.kind !== 'item' || passage.block.end > passage.end);
      const isOnlyLabel = introducesList && (leadIn.forbids || leadIn.weight !== 'emphasis' || leadIn.text.length < 30);
      if (!isOnlyLabel) for (const rule of rulesHere) rules.push(rule);
    }
  }
  return rules;
});
