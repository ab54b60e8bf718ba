// Which of a folder's text is for every agent, and which is Claude's own.
import { resolvedImportsOf } from '../../loader/imports.ts';
import { memoryTextOf } from '../../loader/walk.ts';
import { type Document, ignoringBom } from '../../markdown/document.ts';
import { bomLength, mergeRanges, type Range, rangesBetween } from '../../markdown/text.ts';
import { claudeOnlySections } from '../../prose/claude-only.ts';
import { generatedBlocksOf, isGenerated } from '../../prose/generated.ts';
import { isFileNameTitle, isImportLine, isPointer, standsAlone } from '../../prose/wiring.ts';
import type { Layout } from '../../workspace/config.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Likeness, likenessOf, meaningfulLines } from '../lines.ts';
import { type Folder, isWired, type Slot } from './folder.ts';

export interface Division {
  slot: Slot;
  document: Document;
  /** Goes to AGENTS.md. */
  shared: Range[];
  own: Range[];
}

const DOT_CLAUDE_MD = /(?<![\w./~-])(?:\.\/)?\.claude\/CLAUDE\.md/g;

/** The lines that only lead to AGENTS.md, which a new layout replaces. */
export function wiringIn(workspace: Workspace, folder: Folder, slot: Slot): Range[] {
  const { document, pointer } = slot;
  if (!document) return [];
  const imports = resolvedImportsOf(workspace, slot.path);
  // The text of the folder's other CLAUDE.md is about to join this one's.
  const joinsOther = slot.path === folder.claudeMd.path && folder.dotClaudeMd.role === 'text';
  const leadsThere = (target: string) =>
    workspace.realPath(target) === workspace.realPath(folder.agentsMd) ||
    (joinsOther && target === folder.dotClaudeMd.path);
  const places = [
    ...imports.filter(({ target }) => leadsThere(target)).map(({ at }) => at),
    ...(pointer ? [pointer] : []),
    ...(joinsOther ? [...document.text.matchAll(DOT_CLAUDE_MD)].map(({ index }) => ({ start: index })) : []),
  ];
  return places.flatMap(({ start }) => {
    const line = document.lineAt(start);
    const text = document.slice(line);
    const importsOthers = imports.some(({ at, target }) => document.lineAt(at.start) === line && !leadsThere(target));
    return !importsOthers && (isImportLine(text) || (isPointer(text) && standsAlone(document, line)))
      ? { start: line.start, end: line.next }
      : [];
  });
}

/** Whether these ranges hold more than blank lines and the file's name as a title. */
export function saysSomething(document: Document, ranges: readonly Range[]): boolean {
  return ranges.some((range) =>
    document
      .slice(range)
      .split('\n')
      .some((line) => line.trim() !== '' && !isFileNameTitle(line)),
  );
}

/** Comments, and an import of an AGENTS.md that is not there, give other agents nothing. */
function holdsInstructions(workspace: Workspace, { path }: Slot): boolean {
  const text = memoryTextOf(workspace, path);
  const awaitsAgentsMd = [...text.matchAll(/^@(\.\.?\/)?AGENTS\.md[ \t]*\r?$/gim)].some(
    ([, lead]) => lead !== '../' || path.endsWith('/.claude/CLAUDE.md'),
  );
  return !awaitsAgentsMd && (meaningfulLines(text).length > 0 || resolvedImportsOf(workspace, path).length > 0);
}

/** A link to another file, or a generated AGENTS.md, cannot take text. */
function canTakeText(workspace: Workspace, { agentsMd, agentsRole }: Folder): boolean {
  return (
    agentsRole !== 'text' || (workspace.entryAt(agentsMd) === 'file' && !isGenerated(workspace.documentOf(agentsMd)!))
  );
}

/** Link definitions gather at the end of a file, whatever its last section is. Those that the rest uses go with the rest. */
function claudeOnlyText(document: Document): Range[] {
  const sections = mergeRanges(ignoringBom(document, claudeOnlySections));
  if (sections.length === 0) return [];
  const rest = rangesBetween({ start: 0, end: document.text.length }, sections).map((range) => document.slice(range));
  const labels = new Set(
    rest
      .join('')
      .toLowerCase()
      .match(/\[[^[\]\n]{1,999}\]/g),
  );
  return sections.flatMap((section) => {
    const definitions = [...document.slice(section).matchAll(/^(\[[^[\]\n]{1,999}\]):[ \t]*\S.*(?:\r?\n)?/gm)]
      .filter(([, label]) => labels.has(label!.toLowerCase()))
      .map(({ index, 0: line }) => ({ start: section.start + index, end: section.start + index + line.length }))
      .filter(({ start }) => !document.isInCodeBlock(start));
    return rangesBetween(section, definitions);
  });
}

export function divide(workspace: Workspace, folder: Folder, layout: Layout): Division[] {
  const isOpen = !isWired(workspace, folder) && canTakeText(workspace, folder);
  return folder.slots.flatMap((slot): Division | [] => {
    const { document } = slot;
    if (!document) return [];
    const whole = { start: bomLength(document.text), end: document.text.length };
    const agentsText = workspace.textOf(folder.agentsMd) ?? '';
    // What AGENTS.md holds already, as through a reverse link or a twin, is nobody's own.
    const isNew = (range: Range) => !agentsText.includes(document.slice(range).trim());
    // A generated block stays where its generator puts it, unless a symlink will lead the generator to all of it.
    const isLinkedAfter = layout === 'symlink' && slot === folder.claudeMd;
    const generated = generatedBlocksOf(document).filter(
      (block) => !isLinkedAfter || (folder.agentsRole === 'text' && isNew(block)),
    );
    // Front matter counts as such only at the top, so it cannot go along behind another text.
    const followsOther = folder.agentsRole === 'text' || (slot !== folder.claudeMd && folder.claudeMd.document);
    const frontMatter = followsOther ? (document.frontMatter ?? []) : [];
    if (isOpen && holdsInstructions(workspace, slot)) {
      const own = mergeRanges([
        ...[...claudeOnlyText(document), frontMatter].flat().filter(isNew),
        ...(folder.agentsRole === 'reverse' ? [] : generated),
      ]);
      const shared = rangesBetween(
        whole,
        mergeRanges([...own, ...[frontMatter].flat(), ...wiringIn(workspace, folder, slot)]),
      );
      // A title alone is not worth parting from the text under it.
      const isMoreThanTitle = own.length === 0 || shared.some((range) => /^[ \t]*[^\s#]/m.test(document.slice(range)));
      if (saysSomething(document, shared) && isMoreThanTitle) return { slot, document, shared, own };
    }
    const own = rangesBetween(whole, mergeRanges(wiringIn(workspace, folder, slot)));
    return { slot, document, shared: [], own: saysSomething(document, own) ? own : [] };
  });
}

/** How the folder's CLAUDE.md text compares with its AGENTS.md. */
export function likenessIn(workspace: Workspace, folder: Folder): Likeness {
  const paths = folder.slots.filter(({ role }) => role === 'text' || role === 'foreign').map(({ path }) => path);
  const texts = [
    paths.map((path) => memoryTextOf(workspace, path)).join('\n'),
    memoryTextOf(workspace, folder.agentsMd),
  ];
  const likeness = likenessOf(texts[0]!, texts[1]!);
  if (likeness !== 'drifted') return likeness;
  // A tool that puts its block into both files does not make one a copy of the other.
  const document = workspace.documentOf(folder.agentsMd)!;
  const generated = new Set(generatedBlocksOf(document).flatMap((block) => meaningfulLines(document.slice(block))));
  const [one, other] = texts.map((text) =>
    meaningfulLines(text)
      .filter((line) => !generated.has(line))
      .join('\n'),
  );
  return one && other && likenessOf(one, other) === 'independent' ? 'independent' : likeness;
}
