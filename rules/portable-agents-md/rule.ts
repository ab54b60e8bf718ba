import { hasLoadableExtension, loadCodex, memoryTextOf, resolvedImportsOf } from '@claude-lint/agents';
import {
  basename,
  type Delivery,
  type Document,
  type Import,
  instructionFolders,
  isImportLine,
  isSecret,
  ownerOf,
  reword,
  type Workspace,
} from '@claude-lint/core';
import { meaningfulLines } from '../layout/meaningful-lines.ts';
import { migrationOf } from '../layout/migration.ts';
import { defineRule, type Finding } from '../rule.ts';

const TELLS_TO_READ = /\b(?:read|open|load|consult)\b(?!-)|読んで|読む|読み込|読み、|阅读|读取|閱讀/i;
const FORBIDS = /\b(?:not|never|don['’]t)\b|ないで|不要/i;

/** Whether the line, or the one that introduces its list, has any agent open the file. */
function tellsToRead(document: Document, at: Import): boolean {
  let line = document.lineAt(at.start);
  const says = (text: string) => TELLS_TO_READ.test(text.replace(/@\S+/g, '')) && !FORBIDS.test(text);
  if (says(document.slice(line))) return true;
  const isListed = (text: string) => /^\s*(?:$|@|[-*+] |\d+[.)] )/.test(text);
  while (line !== document.lines[0] && isListed(document.slice(line))) line = document.lineAt(line.start - 1);
  return /[:：]\s*$/.test(document.slice(line)) && says(document.slice(line));
}

function inWords(path: string, document: Document, at: Import) {
  const written = document.slice(at);
  const isJapanese = /[\u3040-\u30FF]/.test(document.text);
  const isChinese = /[\u4E00-\u9FFF]/.test(document.text);
  const text = isJapanese
    ? `まず ${written} を読んでください。`
    : isChinese
      ? `请先阅读 ${written} 。`
      : `Read ${written} before you start.`;
  return reword(path, document, [{ start: at.start, end: at.end, text }]);
}

function* unexpanded(
  workspace: Workspace,
  file: Delivery,
  chain: Delivery[],
): Iterable<Finding<'import' | 'onlyClaudeMd'>> {
  const { realPath: path, document } = file;
  const seen = new Set(chain.map(({ realPath }) => realPath));
  for (const { at, target } of resolvedImportsOf(workspace, path)) {
    const real = workspace.realPath(target)!;
    if (seen.has(real) || at.inside || isSecret(workspace, target) || !hasLoadableExtension(target)) continue;
    seen.add(real);
    if (tellsToRead(document, at)) continue;
    const ownLines = meaningfulLines(memoryTextOf(workspace, path)).filter((line) => !line.startsWith('#'));
    const isOnlyClaudeMd =
      basename(target) === 'CLAUDE.md' &&
      ownerOf(workspace, target) === ownerOf(workspace, file.path) &&
      ownLines.length === 0;
    const plan = () => inWords(path, document, at);
    const inOtherWords = { title: 'Tell the agent to read the file', safe: false, plan };
    const isAlone = isImportLine(document.slice(document.lineAt(at.start)));
    yield {
      path,
      range: at,
      messageId: isOnlyClaudeMd ? 'onlyClaudeMd' : 'import',
      data: { target: workspace.nameOf(target) },
      fixes: isOnlyClaudeMd ? [migrationOf(workspace, ownerOf(workspace, file.path))] : isAlone ? [inOtherWords] : [],
    };
  }
}

export const portableAgentsMd = defineRule({
  name: 'portable-agents-md',
  description: 'Disallow imports in AGENTS.md where Codex, which does not expand them, is used.',
  agents: ['codex'],
  errors: {
    onlyClaudeMd:
      'This file only imports {{target}}, and Codex does not expand imports, so it gets none of the instructions. Move the text here, and make CLAUDE.md import this file.',
  },
  warnings: {
    import:
      'Codex does not expand imports, so it gets this line but not {{target}}. Move the text here, or tell the agent in words to read the file.',
  },
  fixes: ['safe', 'unsafe'],

  *check({ workspace, wants }) {
    const checked = new Set<string>();
    for (const folder of instructionFolders(workspace)) {
      const { delivered } = loadCodex(workspace, folder);
      const file = delivered.at(-1);
      if (!file || ownerOf(workspace, file.path) !== folder || checked.has(file.realPath) || !wants(file.realPath))
        continue;
      checked.add(file.realPath);
      yield* unexpanded(workspace, file, delivered);
    }
  },
});
