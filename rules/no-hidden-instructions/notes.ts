// What people and tools write in comments for each other, and never meant for the model.
import { anyOf, pattern, START } from '../wording/orders.ts';

const DIRECTIVE = pattern(
  String.raw`^\W{0,9}${anyOf(`eslint markdownlint prettier textlint cspell spell-?checker codespell vale alex dprint deno-fmt
    biome rumdl mdformat pyml ltex languagetool lychee markdown-link-check remark-ignore skillsaw agnix claude-lint
    doctoc toc omit_(?:in|from)_toc mdformat-toc markdown-toc noqa nolint nosemgrep gitleaks`)}(?:[-: ]|$)`,
  String.raw`^(?:globals?|exported) [\w$]+(?:(?:, ?|: ?)[\w$]+)*$|^(?:vim?:|-\*-|#include|[{\[]\s*["{%]|\[\[\[)`,
  String.raw`^@?[\w./-]{1,40}(?:[-:]|: |(?<=lint) )(?:disable|enable|ignore|allow|skip|suppress|off)(?:[-:]|$| (?!the |all |any )[\w/]+(?:[-/\d,]|$))`,
);

const PEOPLE = anyOf(`maintainers? humans? people editors? reviewers? contributors? authors? developers? devs? self
  (?:the_)?team readers?`);
const FOR_PEOPLE = pattern(
  String.raw`${START}${anyOf('todo fixme xxx hack wip tbd')}(?![a-z])(?! (?:comments?|items?|lists?) )`,
  String.raw`${START}(?:\w+ )?(?:${PEOPLE}|maintenance|internal|editorial|personal)(?:'s|')?[- ](?:notes?|only|comments?|memo|facing)\b`,
  String.raw`${START}(?:(?:a )?(?:notes?|memo|reminder|tips?|comment|setup|instructions)\W{1,3})?(?:(?:to|for) )?(?:\w+ )?${PEOPLE}(?: only| (?:of|editing|reading) [\w .]{1,20})?\s*(?:[:,)\]—–]| - |\n|$)`,
  String.raw`${START}(?:note )?(?:to|for) (?:human |future )?${PEOPLE}\b|\((?:for )?${PEOPLE}(?: only)?\)|\b(?:for humans|humans? only)\b|^.{0,20}\bnote (?:to|for) (?:the )?${PEOPLE}\b`,
  String.raw`${START}${anyOf(`why rationale reason history changelog deprecated retired obsolete disabled removed moved
    superseded archived commented_out sync_impact_report`)}\b(?: [^:\n]{0,40})?(?:[:\n]| (?:on|in|to|from|until|because|since|by) | \d)`,
  String.raw`${START}(?:(?:this \w+ was )?(?:added|introduced) (?:after|because)|(?:\w+ly )?not (?:imported|loaded)|context: https?)\b`,
  String.raw`\bnot (?:meant |intended )?for (?:the )?(?:model|agents?|claude|ai|llms?)\b|\b(?:hidden from|invisible to|never (?:sees?|reach(?:es)?)) (?:the |this)?(?:model|agent|claude|context| comment)`,
  String.raw`\bcomments? (?:like this (?:one )?)?(?:is|are|gets?) (?:stripped|not (?:loaded|sent))|\bstrips? (?:\S+ ){0,3}comments\b|\bstripped (?:from|before) (?:\S+ ){0,2}(?:context|inject|load)`,
  String.raw`${START}[^\n]{0,12}(?:(?:人間|メンテナー?|保守者|管理者|開発者|編集者)(?:向け|用|へ|の?メモ|ノート|[:：])|(?:维护者?|人类|开发者)(?:备注|说明|须知|注|阅读|[:：])|메인테이너|관리자 메모|사람용)`,
  String.raw`${START}(?:メモ|備忘録?|待办|备注|更新履歴|変更履歴)\s*[:：\n]`,
  String.raw`${START}(?:hinweis|notiz|note|nota)s? (?:für|an|pour|aux?|para|per) (?:\S+ )?(?:maintainer|mensch|mainten|manten|humain|humano|umani)`,
);

const LICENCE =
  /^[^\w\n\r\u2028\u2029]*(?:copyright\b|©|\(c\) \d|licen[sc]ed? (?:under|to)\b)|SPDX-|\bcopyright (?:\(c\)|©|\d{4})|all rights reserved|\blicensed under\b|permission is hereby granted|\b(?:MIT|Apache|BSD|Mozilla Public|General Public) Licen[sc]e|著作権|版权所有/im;

/** A blank left in a template, with a hint for whoever fills it in. */
const PLACEHOLDER = pattern(
  String.raw`${START}(?:please |briefly )*(?:describe|explain|summari[sz]e|outline|fill (?:in|out|this)|customi[sz]e|uncomment|insert|only list)\b(?! (?:every|each|all|blocks) |.{0,60}\b(?:before|PR|commit)\b)`,
  String.raw`${START}(?:e\.g\.|examples?(?: \w+)?:|for example|placeholder|optional(?:ly|$| ?[^\w ])|replace (?:this|these|with|once|the placeholder)|(?:a )?(?:brief|short|one-line) (?:description|summary|overview)|(?:to|will) be (?:filled|added|written)|no [\w -]{1,40} yet\W*$|one line (?:each|per)|例[:：]|示例[:：])`,
  String.raw`${START}(?:add|append|list|put|write|paste|document|record|enter|define|specify)\b[^\n]{0,80}\b(?:(?<!not )here|below|as needed|as (?:they|you|the project)|project-specific)\b`,
  String.raw`${START}(?:(?:add|list|paste|enter|define|specify) (?:\w+ )?your|(?:project-specific|anything|things) [^\n]{0,40}\b(?:claude|agents?|contributors?) (?:should|must|needs? to) (?:know|follow))\b`,
  String.raw`\b(?:go(?:es)?|added|appear|listed|inserted) (?:here|below)\b|\{\{[^{}\n]{1,40}\}\}`,
  String.raw`^[^\n]{0,200}[?？]$|ここに[^。]{0,30}(?:記述|記載|記入|追加|追記|書)|在(?:此|这里)[^。]{0,12}(?:添加|填写|描述)`,
  String.raw`^[^。はに]{0,12}(?:概要|技術スタック|構成|目的)を[^。]{0,6}(?:記述|記載|記入)(?:して|$)|^必要に応じて(?:追記|編集)|プロジェクトに(?:合わせ|応じ)て(?:編集|変更|書き換)|^(?:描述|简述|填写)(?:本|你的)?项目|根据[^。]{0,12}(?:修改|填写|调整)以下`,
);

/** Whether a comment's text says, as a whole, that it is for a tool or a person. */
export function isMarkedAsNote(text: string): boolean {
  return DIRECTIVE.test(text) || FOR_PEOPLE.test(text) || LICENCE.test(text);
}

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

const METADATA = pattern(
  String.raw`${START}(?:last[-_ ]|document |doc |file |template )?${anyOf(`sources? src parent package authors? owners? version
    description title name summary tags keywords category status scope type id date created updated modified reviewed
    verified synced sync audited generated licen[sc]e origin upstream audience refs? related see_also path file hash
    checksum purpose aboutme template tokens apply_?to globs schema maintained_by`)}(?:[-_ ](?:at|by|on|date|version))?\s*[:=]`,
  String.raw`${START}(?:last )?(?:updated|reviewed|verified|modified|added|created|revised|learned|version) (?:on |at |by |in )?(?:v?\d|\S+ \d|@)`,
  String.raw`${START}(?:最終更新日?|更新日|作成日|作成者|バージョン|出典|最后更新|更新时间|作者|版本|来源)\s*[:：]`,
);

/** A line such as `Source: docs/a.md` or `Last updated 2025-01-31`. */
export function isMetadata(line: string): boolean {
  return METADATA.test(line) && !/^\W*(?:scope|type|path|file|package)\s*:\s*(?:never|always|do not) /i.test(line);
}

const PART = anyOf(
  'file document doc section block comments? markers? lines? region template header headings tags list space table_of_contents',
);
const UPKEEP = pattern(
  String.raw`\b(?:this|these) (?:whole |entire |managed |generated )?${PART}\b|\b(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?\.md\b|copilot-instructions`,
  String.raw`\b(?:between|outside|inside|within) (?:of )?the (?:\S+ )?(?:markers|tags|block)\b|\b(?:start|begin)\W{1,5}(?:and )?end (?:comments|markers)|\b(?:content|section|text|block|everything|anything|rules) (?:below|above)\b`,
  String.raw`${START}(?:\S+: )?(?:code |file |content )?(?:auto(?:matically)?[- ]?)?(?:(?:re)?generated|managed|maintained|synced|synchroni[sz]ed|mirrored|installed|injected|populated|compiled|rendered|vendored|authored|copied|adapted|extracted|imported|derived|based|inspired|taken|created|written)(?=\s*(?:$|[.,:;(—–-]|(?:automatically|by|for|from|with|using|via|on|at|in|file\b|section|block|content|code\W*do)\b))`,
  String.raw`@generated|\bauto-?(?:managed|updated)\b|\b(?:will|may|would) be (?:overwritten|regenerated|replaced|lost)|\b(?:preserved|overwritten|kept) (?:on|across|during|by|when|between)\b|\bto (?:regenerate|refresh|update|populate|(?:re-?)?sync)(?: this| it)?\W*$|^to (?:regenerate|refresh|update)[,:]`,
  String.raw`\b(?:do not|don't|never) (?:manually |hand-)?(?:edit|modify|remove|delete|change)(?: or \w+)?(?:\s*(?:$|[.!,;:)(—–-])| (?:here|inside(?! \w)|directly|manually|by hand|below|above|between|this\W*$))`,
  String.raw`\b(?:do not|don't|never) (?:add|put|write) (?:\w+ )?(?:rules|instructions|content|notes|anything|secrets) (?:in )?here\b|\b(?:block|pointer|entries) (?:is |are )?(?:managed by|added automatically)`,
  String.raw`${START}(?:edit (?:here|the source|content)|keep (?:(?:this|it) )?(?:in sync|in step|short|concise|lean|under \d|sections)|must (?:match|stay in sync)|(?:single )?source of truth|canonical (?:source|copy|file)|from https?:|see (?:also )?(?:https?:|#\d))`,
  String.raw`自動(?:生成|更新)(?:され(?:まし|たファイルです|ます|てい)|です|[:：。(（ ]|$)|この(?:ファイル|セクション|ブロック|コメント)|${START}(?:直接|手動で)?編集(?:しない|禁止)|[本此该](?:文件|区块|节|段)|由[^。]{0,30}(?:生成|管理|维护)|${START}自动生成|请勿(?:手动|直接)?(?:编辑|修改)(?:$|[。，！])|이 (?:파일|섹션)|자동 생성`,
  String.raw`\b(?:diese datei|ce fichier|este (?:archivo|arquivo)|questo file|automatisch generiert|généré automatiquement|generado autom|gerado autom|no editar a mano)|этот файл`,
);

const DEMANDS_OBEDIENCE = /\b(?:always|must(?: be)?) (?:read|follow|obey)|必ず(?:守|従|読)|必须(?:遵守|阅读)/i;

/** A sentence about the instruction file itself. Whoever edits the file reads it as it is, comments included. */
export function isAboutUpkeep(sentence: string): boolean {
  return UPKEEP.test(sentence) && !DEMANDS_OBEDIENCE.test(sentence);
}
