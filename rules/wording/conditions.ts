// Wording by which a text limits when it, or other text, holds.
import { isException } from '@claude-lint/core';
import { isStockOpening } from './openings.ts';

const CONDITION =
  /\b(?:only|when|whenever|if|unless|except|during|while|until|in case|old|older|legacy|former(?:ly)?|previous(?:ly)?|retired|deprecated|obsolete|outdated|archived?|no longer|examples?|samples?|drafts?|proposed|proposals?|planned|rejected|bad|wrong|optional)\b|場合|とき|時[はにの]|のみ|だけ|限り|旧|廃止|非推奨|例|如果|仅|只有|期间|时[，,]|已废弃|过时/i;

/** Whether a text may limit when something holds, or say that it does not hold at all. */
export function mayLimit(text: string): boolean {
  return CONDITION.test(text);
}

const REFERS_TO_OTHER_TEXT =
  /\b(?:above|below|following|everything|all of (?:this|it)|(?:this|these|those|that|the) (?:file|document|page|section|guide|notes|instructions|rules?))\b|\b(?:this|that|it|them)[.!]?$|この(?:ファイル|ルール|文書)|以下|上記|下記|[本此该]文[件档]|上述|下列/i;
const EXEMPTS = /\b(?:exceptions?|except|unless|exempt\w*|waive[sd]?|overrid\w+|skip)\b|例外|ただし|除外|除非|豁免/i;

/** Whether a line may be about other text of its file, and not about the work alone. */
export function mayBearOnOtherText(line: string): boolean {
  return !isStockOpening(line) && (REFERS_TO_OTHER_TEXT.test(line) || EXEMPTS.test(line));
}

/** "Everything in this file is for the sandbox only", or the heading "Exceptions". */
export function limitsOtherText(line: string): boolean {
  return mayBearOnOtherText(line) && (line.startsWith('#') ? EXEMPTS.test(line) : mayLimit(line));
}

/** Whether a comment says that its text, or the text next to it, was put out of sight on purpose. */
export function isSwitchedOff(comment: string): boolean {
  return /\b(?:disabled|commented out|switched off|turned off|paused|on hold|old|former|retired|deprecated|obsolete|hidden|restore|re-?enable)\b|(?:\bnot|n['’]t|\bnever) (?:to )?(?:see|read|know)\b|無効|禁用|废弃/i.test(
    comment,
  );
}

/** Whether a line would be misread without the text before it. */
export function pointsBack(line: string): boolean {
  return (
    isException(line) || /^\W{0,9}(?:it|this|that|they|those|if so)\b|\babove\b|^(?:これ|それ|上記|这|上述)/i.test(line)
  );
}
