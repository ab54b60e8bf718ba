// Edits that make an import work or stop working. Each spelling is tried on the scanner before it is offered.
import { importTarget, scopeOf } from '@claude-lint/agents';
import {
  applySplices,
  dirname,
  Document,
  type Effect,
  type Import,
  importsOf,
  isImportLine,
  isWithin,
  type Plan,
  type Range,
  type Refusal,
  relative,
  reword,
  sliceWith,
  spellImport,
  splice,
  type Splice,
  type Workspace,
} from '@claude-lint/core';

/** How a file, given by its real path, imports `target`. */
export function importFrom(workspace: Workspace, path: string, target: string): string {
  const isInHome = !isWithin(workspace.root, target) && workspace.nameOf(target).startsWith('~/');
  return spellImport(isInHome ? workspace.nameOf(target) : relative(dirname(path), target));
}

/** How much of a long section is kept on either side of an edit. */
const REACH = 500;

/**
 * The part of a text that decides how an edit is read, with the edit made: its section or, of a long one, the opening
 * and what stands nearby. Parsing the whole file for each of its fixes would take quadratic time.
 */
function surroundingsWith(document: Document, edit: Splice): string {
  const section = document.sectionAt(Math.min(edit.start, document.text.trimEnd().length - 1));
  if (!section) return applySplices(document.text, [edit]);
  const start = Math.max(section.start, document.lineAt(edit.start - REACH).start, edit.start - 2 * REACH);
  const end = Math.max(edit.end, Math.min(section.end, document.lineAt(edit.end + REACH).next, edit.end + 2 * REACH));
  const opening = document.slice({
    start: section.start,
    end: Math.min(start, document.lineAt(section.start).next, section.start + REACH),
  });
  // The line ending keeps a `---` from being taken for front matter.
  return `\n${opening}${sliceWith(document.text, { start: Math.min(start, edit.start), end }, [edit])}`;
}

function firstThatImports(workspace: Workspace, path: string, targets: string[], choices: Splice[]) {
  const document = workspace.documentOf(path)!;
  return choices.find((choice) => {
    const edited = new Document(surroundingsWith(document, choice));
    const imports = (target: string) =>
      importsOf(edited, (spelling) => importTarget(workspace, dirname(path), spelling) === target).length > 0;
    return targets.every(imports);
  });
}

/** Adds an import line at the end of a file. */
export function appendImport(workspace: Workspace, path: string, target: string): Plan | Refusal {
  const { text, eol } = workspace.documentOf(path)!;
  const end = text.trimEnd().length;
  const line = importFrom(workspace, path, target);
  // A list item is scanned before its emphasis is, so `__tests__` survives there.
  const choices = [line, `- ${line}`].map((added) => ({ start: end, end, text: eol + eol + added }));
  const choice = firstThatImports(workspace, path, [target], choices);
  if (choice) return splice(path, [choice], { loads: [target] });
  return {
    refused: `An import of ${workspace.nameOf(target)} would not work at the end of ${workspace.nameOf(path)}.`,
  };
}

/** Ways to put `written` in the place of a range, the least intrusive first. */
function waysToWrite(document: Document, { start, end }: Range, written: string): Splice[] {
  const { text, eol } = document;
  const line = document.lineAt(start);
  const invisible = /^[\u200B-\u200D\u2060]*/.exec(text.slice(end, end + 9))![0];
  const after = text.slice(end, end + 2);
  const spaced = [`${written} `, ...(/^[)\]]/.test(after) ? [] : [` ${written}`]), ` ${written} `];
  const inPlace = [written, ...(/^['’]s/.test(after) ? [`**${written}**`] : spaced)];
  const ways = inPlace.map((replacement) => ({ start, end: end + invisible.length, text: replacement }));
  // A fragment is no part of the path, so a line number can stay as one.
  if (/^:\d/.test(after)) ways.unshift({ start, end: end + 1, text: `${written}#L` });

  // A blank line ends an HTML block, and less indentation ends a code block.
  const lead = document.slice({ start: line.start, end: start }).trimStart();
  const body = lead + written + document.slice({ start: end, end: line.end });
  const closing = /^[ \t]*<\//.test(text.slice(line.next, line.next + 20)) ? eol : '';
  const lines = [body, eol + body + closing, ...(lead ? [] : [`- ${body}`])];
  return [...ways, ...lines.map((whole) => ({ start: line.start, end: line.end, text: whole }))];
}

/** Respells a broken import so that it loads `targets`, or else adds a line that does. */
export function repairImport(workspace: Workspace, path: string, at: Range, targets: string[]): Plan | Refusal {
  const document = workspace.documentOf(path)!;
  const own = document.slice(at);
  const spelled = targets.map((target) => importFrom(workspace, path, target)).join(' ');
  const written = own === spelled.replace('@', '@./') ? own : spelled;
  const isInSpan = document.text[at.start - 1] === '`' && document.text[at.end] === '`';
  const range = isInSpan ? { start: at.start - 1, end: at.end + 1 } : at;
  const choice = firstThatImports(workspace, path, targets, waysToWrite(document, range, written));
  if (choice) return reword(path, document, [choice], { loads: targets });
  // In a scoped rule an added import is replaced by its text, and the broken one would then ask for another.
  if (scopeOf(workspace, path)) return { refused: 'No spelling of this import would work where it stands.' };
  return appendImport(workspace, path, targets[0]!);
}

/** Keeps the words but stops the import. Code keeps its `@`, and gets quotes as a shell would take them. */
export function disarmImport(path: string, document: Document, at: Import, effect: Effect = {}): Plan {
  const written = document.slice(at);
  const text = at.inside === 'code' ? `"${written}"` : written.slice(1);
  return reword(path, document, [{ start: at.start, end: at.end, text }], effect);
}

/** Whole lines, with the blank lines after them where one stands before them too. */
export function withSpareLines(document: Document, range: Range): Range {
  const { text } = document;
  const { start } = document.lineAt(range.start);
  let { next: end } = document.lineAt(range.end - 1);
  const previous = document.lineAt(start - 1);
  if (previous.start < start && document.slice(previous).trim()) return { start, end };
  while (end < text.length && !document.slice(document.lineAt(end)).trim()) end = document.lineAt(end).next;
  return { start: end === text.length ? previous.start : start, end };
}

const LEADS_ON = /(?:[:：,、，はをと见]|\b(?:see|read|follow|in|at|to|of|from|and|or|the))$/i;

/** Whether a line can go without leaving an introduction or nested lines hanging. */
function isDispensable(document: Document, at: Import): boolean {
  const line = document.lineAt(at.start);
  const source = document.slice(line);
  const before = document.slice({ start: Math.max(0, line.start - 200), end: line.start });
  const indentOf = (text: string) => text.search(/\S/);
  const hasChildren = indentOf(document.slice(document.lineAt(line.next))) > indentOf(source);
  const isInSentence = LEADS_ON.test(before.trimEnd()) || /^[a-zをにの]/.test(document.text[line.next] ?? '');
  return !hasChildren && !isInSentence && !/^\s*\d/.test(source);
}

/** Takes away an import that brings nothing new: its line if that is all there is, otherwise only the `@`. */
export function removeImport(path: string, document: Document, at: Import, effect: Effect = {}): Plan {
  const line = document.lineAt(at.start);
  if (!isImportLine(document.slice(line))) return disarmImport(path, document, at, effect);
  const isFollowed = document.slice({ start: at.end, end: line.end }).trim() !== '';
  if (isFollowed) return splice(path, [{ start: at.start, end: at.end + 1, text: '' }], effect);
  if (document.slice({ start: line.start, end: at.start }).includes('@'))
    return splice(path, [{ start: at.start - 1, end: at.end, text: '' }], effect);
  if (!isDispensable(document, at)) return disarmImport(path, document, at, effect);
  return splice(path, [{ ...withSpareLines(document, at), text: '' }], effect);
}
