// Whether a text speaks of a path or command as something that is there, or as an example, a plan or the past.
import { type Document, type Heading, headingAt, type Range, sentencesOf } from '@claude-lint/core';

const PLACEHOLDER =
  /[<>{}$%*?…|^]|\.\.\.|\[[^[\]]*\]|(?:^|[/_.:-])(?:foo|bar|baz|xxx+|xyz|abc|yyyy|nnn+|(?:my|your|some)(?:[-_]?[a-z]+)?|example|sample|placeholder|new-(?:feature|module|package|component|skill|agent)|\w{1,99}[-_]name|name|path\/to|[xyn])(?:$|[/_.:-])/i;
const NAMED_PLACEHOLDER =
  /(?:^|[/:])(?:(?:My|Your|Some|Foo|Xxx|Example)[A-Z]|\w+[a-z]Name\b)|(?:^|[/:])[A-Z][A-Z_]+\/|X{2}|N{2}/;

export function isStandIn(name: string): boolean {
  return PLACEHOLDER.test(name) || NAMED_PLACEHOLDER.test(name);
}

const EXAMPLE =
  /\be\.g\b|\beg[.:]|\bfor (?:example|instance)\b|\bexamples?\b|\bsuch as\b|\blike\b|\bsay\b|\bsuppose\b|\bimagine\b|例|たとえば|比如|譬如|示范/i;
/** Before the reference, in its sentence. */
const NOT_YET =
  /\b(?:creat(?:e|es|ing)|generat(?:e|es|ing)|scaffolds?|produces?|emits?|outputs?|add(?:ing)?(?: an?| the)?\W*$|(?:writ(?:e|es|ten)|sav(?:e|es|ed)|cop(?:y|ies|ied)|renam(?:e|ed)|append(?:ed)?|record)\b.{0,60}\b(?:to|as|in|into|under)\W*$|an? new|will|whether)(?:\b|$)|创建|新建|生成|输出|写入|保存[到在]|新增/i;
/** Git keeps no empty folder, so the place for papers is often missing until the first is written. */
const PLACE_FOR_PAPERS =
  /\b(?:(?:plans?|notes?|ADRs?|drafts?|reports?) go(?:es)?|put (?:\w+ ){0,2}(?:plans|notes|drafts|reports)) (?:in|under|to) $/i;
const NOT_THERE =
  /\b(?:no|not|never|avoid|instead of|rather than|formerly|previously|old|was|were|(?:moved|renamed|ported|adapted) from)\W*$|\b(?:there is no|used to|replaces|replaced|deleted|removed|dropped)\b|(?:不是|而非|没有|原来的?|旧の?|以前の?)\W{0,600}$/i;
/** Anywhere in the sentence. */
const ABSENT =
  /\b(?:no longer|(?:not|n't) (?:yet )?exist|(?:is|are|was|were|been) (?:removed|deleted|gone|retired|moved|renamed|replaced|created|generated|written)|if[ `]+(?:\w+ ){0,2}(?:exists?|present|available|missing|absent|find)|(?:not|n't) work|future|(?:when|where) (?:present|available)|optional|deprecated|git-?ignored|untracked|not (?:committed|checked in|tracked)|auto-?generated|planned|TODO|upstream|(?:that|other|another|separate|sibling|their|its own|user's|consumer|downstream|target|generated|scaffolded|new) (?:repo|project|app)\w*)\b|\((?:removed|deleted|generated|new)\b|削除(?:され|済|しま)|廃止|存在しな|存在すれ|存在する場合|あれば|予定|未(?:設定|実装)|のよう|已(?:删除|移除|废弃)|不存在|如果存在|若存在|如有|不再|可选/i;
/** After the reference. */
const TO_BE_MADE = /^[^、，]*(?:作成|生成|出力|に保存する)/;
const AND_SO_ON = /^\W*(?:etc\b|など|等)/;
const WRONG_WAY = /❌|✗|\b(?:bad|wrong|incorrect)\W*:|悪い例|错误示例/i;

const LINK_EXCUSE =
  /\be\.g\b|\bfor example\b|\b(?:syntax|format)\W*:|\bif[ `[\]]+(?:\w+ ){0,2}(?:exists?|present)\b|\bgenerated\b|\boptional\)?:|\(optional\)|例[:：えの如]|あれば|存在する場合|如果存在/i;

/** The most characters that are read on either side of a reference. */
const REACH = 600;

const withoutCode = (text: string) => text.replace(/`[^`]*`|\]\([^)]*\)/g, '`');
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

const SAMPLE_TITLE = /\b(?:examples?|templates?|removed|deleted|roadmap|planned|proposed)\b|例/i;
const HISTORY_TITLE =
  /\b(?:change ?log|history|recent (?:updates|changes)|20\d\d-\d\d-\d\d)\b|変更履歴|变更记录|更新日志/i;

function isInHistory(heading: Heading | undefined): boolean {
  return heading !== undefined && (HISTORY_TITLE.test(heading.title) || isInHistory(heading.parent));
}

/** The line that introduces the list, table or code block in which a line stands. */
function leadIn(document: Document, offset: number): string {
  const section = document.sectionAt(offset)!;
  const index = document.positionAt(section.kind === 'fence' ? section.start : offset).line - 1;
  const own = document.slice(document.lines[index]!);
  if (section.kind !== 'fence' && !LIST_ITEM.test(own) && !/^\s*\|/.test(own)) return '';
  const indent = own.search(/\S/);
  const above = document.lines.slice(Math.max(0, index - 30), index).map((line) => document.slice(line));
  const isPeer = (line: string) =>
    /^\s*(?:\||$)/.test(line) || line.search(/\S/) >= indent + Number(!LIST_ITEM.test(line));
  const line = above.findLast((text) => !isPeer(text))?.slice(-REACH) ?? '';
  return /[:：][^\w:：]*$/.test(line)
    ? withoutCode(line)
        .split(/\.\s(?=[A-Z])|。/)
        .at(-1)!
    : '';
}

/** The sentence around a range, less the range itself and other code. */
function wordsAround(document: Document, range: Range): { before: string; after: string } {
  const section = document.sectionAt(range.start)!;
  const line = document.lineAt(range.start);
  const isOwnLine = section.kind !== 'other' || /^\s*\|/.test(document.slice(line));
  const block = isOwnLine ? line : section;
  const start = Math.max(block.start, range.start - REACH);
  const text = document.text.slice(start, Math.min(block.end, range.end + REACH));
  const sentence = sentencesOf(text, start).find(({ end }) => end > range.start) ?? line;
  const nextItem = /\n\s{0,99}(?:[-*+]|\d+[.)])\s|\n\s{0,99}\n/;
  return {
    before: withoutCode(
      document.text
        .slice(sentence.start, range.start)
        .split(nextItem)
        .at(-1)!
        .replace(/(?<!`)`+$|\]\(<?$/, ''),
    ),
    after: withoutCode(document.text.slice(range.end, sentence.end).split(nextItem)[0]!.replace(/^`+/, '')),
  };
}

/** A link is meant to be followed even where it leads to an example, so fewer words excuse it. */
export function isHypothetical(document: Document, range: Range, form: 'link' | 'code' | 'command'): boolean {
  const { before, after } = wordsAround(document, range);
  if (form === 'link') return LINK_EXCUSE.test(`${before} ${after}`);
  const lead = leadIn(document, range.start);
  const heading = headingAt(document, range.start);
  const clause = before.split(/[,;，；、]\s*(?=(?!and\b|or\b)\p{L})/u).at(-1)!;
  const isToBeMade =
    form === 'code' &&
    (NOT_YET.test(clause) || PLACE_FOR_PAPERS.test(clause) || NOT_YET.test(lead) || TO_BE_MADE.test(after));
  return (
    isToBeMade ||
    [before, lead].some((text) => EXAMPLE.test(text) || WRONG_WAY.test(text)) ||
    [before, lead].some((text) => NOT_THERE.test(text)) ||
    /\/(?:foo|bar)\b/.test(document.text.slice(range.end, range.end + REACH).split('\n', 1)[0]!) ||
    ABSENT.test(`${lead} ${before} ${after}`) ||
    AND_SO_ON.test(after) ||
    SAMPLE_TITLE.test(heading?.title ?? '') ||
    isInHistory(heading)
  );
}
