// How far a rule says that it reaches.
import { anyOf, isOrder, withoutMentions } from './orders.ts';

/** Every claim has one of these. */
export const MAY_CLAIM_REPOSITORY =
  /[- ]wide\b|(?:whole|entire|across|throughout|where in|this)\s+(?:\w+\s+){0,2}(?:(?:mono)?repo|code ?base|project)|(?:all|every|any)\s+(?:\w+\s+)?(?:package|workspace)|everywhere|in the (?:mono)?repo\w* must|regardless of|global(?:ly| rule)|全体|全パッケージ|[べ全]ての(?:パッケージ|ワークスペース)|整个|全仓库|全项目|所有的?子?包/i;

const REPOSITORY = anyOf('(?:mono)?repo(?:sitory)? code_?base');
const WHOLE = anyOf(String.raw`(?:the|this|our)_(?:whole|entire)_(?:${REPOSITORY}|project)
  (?:all|every|any)_(?:other_)?(?:packages?|workspaces?)(?=[,.:;)]|$|_(?:in|of)_(?:the|this)_${REPOSITORY}|_(?:must|should|and_app))`);
const EVERYWHERE = anyOf(String.raw`(?:across|throughout|(?:any|every)where_in)_(?:the|this|our)_${REPOSITORY}
  (?:across|throughout|(?:any|every)where_in|in|for)_${WHOLE} (?:${REPOSITORY}|project)[-_]wide(?=[,.:;)]|$|_(?:rule|policy|convention))`);

const APPLIES = new RegExp(
  String.raw`(?:\b(?:this|these|it|rules?|following|below|conventions?|policy)\b[^.]{0,30}?|^\W*|[(,] ?)(?<!not |n't )\b(?:appl(?:y|ies)|holds?|(?:is|are) (?:binding|in force|mandatory)) (?:(?:to )?${WHOLE}|${EVERYWHERE}|everywhere|globally)`,
  'i',
);
const CLAIM = new RegExp(
  String.raw`\b${EVERYWHERE}|\b(?:never|always|do not)\b[^.]{1,60} in this monorepo\b|\b(?:all|every) \w+ in (?:the|this) ${REPOSITORY} must\b|\bregardless of (?:the |which )?package\b|^\W*(?:global rule\b|globally[:,]|(?:all|every) (?:packages?|workspaces?) (?:(?:in|of) (?:the|this) ${REPOSITORY} )?must\b)`,
  'i',
);
/** Here the repository is what something is done to, or where it happens to be. */
const NOT_A_CLAIM = new RegExp(
  String.raw`\b(?:used|shared|reused|found|exists?|duplicated|scattered|referenced|imported|enforced|search\w*|grep|scan\w*|look|find|renam\w+|replace|(?:run|lint|format|build|test|check)(?:s|ning|ting|ing)?(?! \w+ before))\b[^,.:;]{0,40}?\b${EVERYWHERE}|\b(?:grep|search)\b[^.:;]{0,90}?\b${EVERYWHERE}|\b(?:not(?! only| just)|consisten\w+|unique|to (?:ensure|keep|avoid|maintain)|so that|because|since)\b(?<!do not|must not)(?: \w+){0,3} ${EVERYWHERE}`,
  'i',
);
const TITLE = new RegExp(
  String.raw`^\W*(?:(?:${REPOSITORY}|project)[- ]wide(?: \w+)? (?:rules?|conventions?|polic(?:y|ies)|standards|requirements)|global rules|(?:rules|conventions) for ${WHOLE})\W*$|\b(?:rules?|conventions?|polic(?:y|ies)) \((?:${REPOSITORY}|project)[- ]wide\)`,
  'i',
);

const CJK_WHOLE =
  /(?:リポジトリ|レポジトリ|モノレポ|プロジェクト|コードベース)全体(?:で|に|を通|の(?:ルール|規約|方針))|(?:全|すべての|全ての)(?:パッケージ|ワークスペース)(?:で|に適用|共通)|整个(?:代码)?(?:仓库|项目|代码库| ?monorepo)|全(?:仓库|项目)|所有的?子?包(?:都|中|均)|适用于所有的?子?包/i;
const CJK_APPLIES = /適用|共通|ルール|規約|适用|通用|规则|规范/;
const CJK_NOT_A_CLAIM = /使われ|使用され|共有され|検索|ではな|適用(?:され|し)(?:ない|ません)|搜索|不适用/;

/** Whether a plain sentence, or with `isTitle` a heading, says that a rule holds for the whole repository. */
export function claimsRepository(sentence: string, isTitle = false): boolean {
  if (!MAY_CLAIM_REPOSITORY.test(sentence)) return false;
  const said = withoutMentions(sentence);
  if (CJK_WHOLE.test(said)) return !CJK_NOT_A_CLAIM.test(said) && (CJK_APPLIES.test(said) || isOrder(sentence));
  if (APPLIES.test(said) || (isTitle && TITLE.test(said))) return true;
  return CLAIM.test(said) && !NOT_A_CLAIM.test(said) && isOrder(sentence);
}

const ABOUT_RULES =
  /^\W*(?:\w+: )?(?:(?:all (?:of )?)?(?:this|these|it|the (?:following|rules?|conventions?)|everything)\b[\w ]{0,30}? )?(?:appl(?:y|ies)|holds?)\b[^:;—–]*:?$|^(?:この|これら?|以下|次|本|此|这)[^、，:：]*(?:適用|共通|适用|通用)[^、，:：]*[:：]?$/i;

/** "These rules apply to the whole repository": a claim on behalf of other sentences. */
export function isBareClaim(sentence: string): boolean {
  return MAY_CLAIM_REPOSITORY.test(sentence) && ABOUT_RULES.test(sentence) && claimsRepository(sentence);
}
