// Wiring is text that only connects instruction files. It may come and go without changing what the model is told.
import type { Document } from '../markdown/document.ts';
import type { Line } from '../markdown/text.ts';

const FILE_NAME = /\b(?:CLAUDE|AGENTS)\.md\b/i;
const LONGEST_POINTER = 300;

const POINTER_WORDS = new Set(
  `a agent agents ai all also always an and any anything are as assistant assistants at be before by can canonical check
  claude code codebase codex coding complete consult content contents context conventions copilot cursor defined described
  details directory do doc docs document documentation documented doing else everything file find first folder follow for
  found from full get go guidance guide guidelines has have here holds important in info information instead instructions
  into is it its kept live lives load located look main maintained more moved must now of on only our package please project
  read refer reference repo repository root rules same see shared should single source start starting the there these this
  to truth use we which with work working you your`.split(/\s+/),
);

const CJK_POINTER_PARTS =
  /参照|参考|参见|参阅|详见|查看|阅读|遵循|遵守|ください|下さい|こと|読んで|読む|従って|従う|確認|ご覧|見て|詳細|詳しく|すべて|全て|指示|規約|ルール|ガイドライン|プロジェクト|リポジトリ|エージェント|ファイル|内容|記載|まず|必ず|この|向け|します|して|する|あります|されています|について|项目|说明|指令|规则|规范|文件|详情|所有|请|先|见|[をはのにがと的中]/g;

/** "See CLAUDE.md for the commit format": what follows only says what is found there. */
const SEE_FOR =
  /^\W*(?:please )?(?:see|read|refer to|consult)\W+(?:(?:CLAUDE|AGENTS)\.md\W+){1,2}for (?:(?!\b(?:and|but|then) (?:never|always|do|run|use)\b)[^.;:!]|etc\.|e\.g\.){1,100}\.?$/i;
const SENDS_READER =
  /\b(?:see|read|follow|refer|consult|check|look|load|use|obey|start with|(?:are|is|lives?|kept|found|defined|documented|described|maintained|located|moved) (?:now )?(?:in|to|at)|source of truth)\b|参照|参考|参见|参阅|详见|查看|阅读|遵循|遵守|読|従|確認|ご覧|記載|请见/i;
const SENDS_OTHERS =
  /\b(?:do not|don't|never|ignore|no need to)\b(?! (?:edit|add|duplicate|put|write|modify))|\b(?:for|by) (?:other|non-claude|codex|cursor|copilot|gemini)\b|^\W*(?:codex|cursor|copilot|gemini|other (?:agents|tools))\b|読まな|無視|不要/i;

/** Whether a sentence that names an instruction file, perhaps as a link, tells this reader to go by it. */
export function sendsReaderTo(sentence: string, isLink: boolean): boolean {
  return (isLink || SENDS_READER.test(sentence) || isPointer(sentence)) && !SENDS_OTHERS.test(sentence);
}

/** `# CLAUDE.md` or `# AGENTS.md`. */
export function isFileNameTitle(line: string): boolean {
  return /^#{1,6}[ \t]+`?(?:CLAUDE|AGENTS)\.md`?$/i.test(line.trim());
}

export function withoutFileNameTitle(text: string): string {
  return text.replace(/^\s*#.*(?:\r?\n)*/, (title) => (isFileNameTitle(title) ? '' : title));
}

export function isImportLine(line: string): boolean {
  const words = line
    .trim()
    .replaceAll('\\ ', '_')
    .replace(/^(?:[-*+]|\d+[.)])\s+/, '');
  return words.split(/\s+/).every((word) => /^@[\w.~/-]/.test(word));
}

/** A sentence that says nothing but "read AGENTS.md" or "read CLAUDE.md". */
export function isPointer(line: string): boolean {
  if (line.length > LONGEST_POINTER || !FILE_NAME.test(line) || /^\s*#/.test(line)) return false;
  if (SEE_FOR.test(line.trim())) return true;
  const rest = line.replace(/[./]{0,99}(?:\.claude\/)?(?:CLAUDE|AGENTS)\.md/gi, ' ').replace(CJK_POINTER_PARTS, ' ');
  return (rest.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => POINTER_WORDS.has(word));
}

const ENDS_SENTENCE = /(?:[.!?:。！？：>]|-{3}|={3})[*_)]{0,3}\s*$/;
const STARTS_BLOCK = /^\s*(?:$|#|[-*+>] |\d+[.)] |@|<|```)/;

/** Whether a line can go without tearing a sentence that is wrapped over several. */
export function standsAlone(document: Document, line: Line): boolean {
  const text = document.slice(line);
  const previous = line.start > document.lines[0]!.start ? document.slice(document.lineAt(line.start - 1)) : '';
  const next = line.next > line.end ? document.slice(document.lineAt(line.next)) : '';
  const breaks = (one: string, other: string) =>
    /^\s*(?:$|#|@)/.test(one) || ENDS_SENTENCE.test(one) || STARTS_BLOCK.test(other);
  return breaks(previous, text) && breaks(text, next);
}

export function isWiring(line: string): boolean {
  return isImportLine(line) || isFileNameTitle(line) || isPointer(line);
}
