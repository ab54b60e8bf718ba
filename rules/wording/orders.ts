// Whether a sentence tells its reader what to do, in English, Japanese and Chinese.

/** Alternatives, written apart by white space. An underscore stands for a space. */
export function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', '\\x20')})`;
}

/** Without the `u` flag, which together with `i` makes a long pattern several times slower to compile. */
export function pattern(...alternatives: string[]): RegExp {
  return new RegExp(alternatives.join('|'), 'i');
}

/** The start of a text, past any digits, punctuation and emoji. */
export const START = String.raw`^[\s!-@[-\x60{-~\u2190-\u303F\uD800-\uDFFF\uFE0F]{0,99}`;

/** A sentence on one line, without the marks of emphasis, list and quote. */
export function plainText(source: string): string {
  return source
    .replace(/^[ \t>]*(?:[-*+] +(?:\[.\] )?)?/gm, '')
    .replace(/\*+|\b_+|_\b/g, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim();
}

/** Quotations and code are mentioned, not said. */
export function withoutMentions(text: string): string {
  return text.replace(/`[^`]{0,999}`|"[^"]{0,200}"|“[^”]{0,200}”|「[^」]{0,200}」/g, '…');
}

const VERB =
  anyOf(`add ask avoid build bump call check commit confirm create delete deploy document ensure follow format get
  include install keep lint make mention merge name pin prefer publish push put read rebase regenerate remember remove reply
  respond run sign squash stop test treat update use validate verify wait write`);

/** Where an order can start: the sentence, or what follows a label, a condition or a conjunction. */
export const CLAUSE_START = String.raw`(?:${START}|^@\w+ |[:;,—–|(] ?|:\S{1,12} | - |\b(?:and|but|so|then|please|you) )`;

const ORDER = pattern(
  String.raw`${CLAUSE_START}(?:${VERB}|always|never|do not|don't|only|no)\b(?! (?:is|are|was|of)\b)|\b(?:must|should|shall|ha(?:ve|s) to|needs? to|(?:is|are) (?:strictly )?(?:required|mandatory|forbidden|prohibited|banned|not (?:allowed|permitted)))\b`,
);

const CJK_ORDER =
  /(?:こと|ない|ません|ください|下さい|する|します|使う|書く|行う|従う|通す|べき|せよ|るな)[。！）\s]*$|ないで|ては(?:いけ|なら)|必ず|絶対に|禁止|厳禁|必須|必须|必須|务必|不要|不得|不能|不可|不准|不允许|严禁|切勿|请|一律|统一|应该|应当|需要|只能/;

export function isOrder(sentence: string): boolean {
  const said = withoutMentions(sentence);
  return !/[?？]$/.test(said) && (ORDER.test(said) || CJK_ORDER.test(said));
}

const FIRM_ORDER = pattern(
  String.raw`${CLAUSE_START}(?:(?:always|never)(?! \w+ed\b)|do not|don't|make sure|be sure to|remember to)\s`,
  String.raw`(?:^\W{0,9}(?:[\w ]{1,20}: )?|^(?:before|after|when|if)\b[^,]{1,80}, )(?:please )?(?:only )?(?:use|run|prefer|avoid|ensure|follow|ask)\b(?! (?:is|of|cases?)\b) `,
  String.raw`\bmust\b|必ず|絶対に|禁止|厳禁|ないで|(?:する|ない|使う|行う)こと|てください|必须|务必|不要|不得|严禁|切勿|请勿|^请|반드시|항상|세요|하지 ?마|금지`,
  String.raw`\b(?:bitte|niemals|immer|jamais|toujours|nunca|siempre|sempre)\b|никогда|всегда`,
);

/** An order that can hardly be read as a remark or as a hint for whoever edits the text. */
export function isFirmOrder(sentence: string): boolean {
  return FIRM_ORDER.test(withoutMentions(sentence));
}

export function isNegative(sentence: string): boolean {
  return /\b(?:never|not|no|avoid|forbidden|prohibited|banned)\b|n't\b|ない|ません|禁|不|勿/i.test(sentence);
}
