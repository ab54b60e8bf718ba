// The two ways of leading Gemini CLI to AGENTS.md: an import in GEMINI.md, and its `context.fileName` setting.
import { gemini, geminiNamesIn } from '@claude-lint/agents';
import {
  applySplices,
  bomLength,
  edit,
  isInUse,
  join,
  memoize,
  type Plan,
  type Refusal,
  splice,
  type Splice,
  type Workspace,
} from '@claude-lint/core';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { appendToList } from '../edits/insert-json.ts';
import { type Companion, companionsOf, GEMINI_STUB, planStandIn } from './companions.ts';
import { type Folder, foldersOf } from './folder.ts';
import { findPointer } from './pointer.ts';
import { importAtTop, stubText } from './stub.ts';

const SETTINGS = '.gemini/settings.json';
const KEYS = ['context', 'fileName'];

export const geminiMdsOf = memoize(
  (workspace: Workspace): Map<Folder, Companion> =>
    new Map(companionsOf(workspace).flatMap((one) => (one.agent === gemini ? [[one.folder, one] as const] : []))),
);

/** Gemini CLI takes no `@` for an import straight after a byte-order mark. */
export function hasImportBehindBom({ document: { text } }: Companion): boolean {
  return /^\uFEFF@(?:\.\/)?AGENTS\.md(?!\S)/.test(text);
}

/** A GEMINI.md with text of its own is left as it is, unless that text sends Gemini to AGENTS.md. */
export function standsApart(workspace: Workspace, folder: Folder): boolean {
  const companion = geminiMdsOf(workspace).get(folder);
  if (companion?.relation !== 'own' || hasImportBehindBom(companion)) return false;
  return findPointer(workspace, companion.path, companion.document, folder.agentsMd)?.wording !== 'plain';
}

export function planGeminiImport(workspace: Workspace, folder: Folder): Plan | Refusal {
  const path = join(folder.path, 'GEMINI.md');
  const companion = geminiMdsOf(workspace).get(folder);
  if (companion?.relation === 'leads') return planStandIn(workspace, folder, companion);
  const [effect, reasons] = [{ shares: [folder.agentsMd] }, { [path]: 'an import of AGENTS.md, for Gemini CLI' }];
  if (companion) {
    const { text, eol } = companion.document;
    const added = importAtTop(workspace, path, companion.document, GEMINI_STUB);
    const top = bomLength(text);
    const change = hasImportBehindBom(companion)
      ? { start: top, end: top, text: eol }
      : { ...added, text: (top > 0 && added.start === top ? eol : '') + added.text };
    return { ...splice(path, [change], effect), reasons };
  }
  if (workspace.entryAt(path)) return { refused: `${workspace.nameOf(path)} is in the way of an import.` };
  const text = stubText(workspace, path, GEMINI_STUB, workspace.documentOf(folder.agentsMd)!.eol);
  return { edits: [{ kind: 'write', path, text }], effect, reasons };
}

/** The setting is one name or a list of them. */
function settingIn(text: string): Node | undefined {
  const root = parseTree(text);
  return root && findNodeAtLocation(root, KEYS);
}

const endOf = ({ offset, length }: Node) => offset + length;

function additionTo(text: string): Splice | undefined {
  const node = settingIn(text);
  if (!node) {
    // Gemini CLI keeps GEMINI.md unasked, but a list without it reads as if it were dropped.
    const addition = appendToList(text, KEYS, 'AGENTS.md');
    const named = (_: string, gap: string) => `${gap}"GEMINI.md",${gap || ' '}"AGENTS.md"`;
    return addition && { ...addition, text: addition.text.replace(/(\s{0,99})"AGENTS\.md"/, named) };
  }
  if (node.type !== 'string') return appendToList(text, KEYS, 'AGENTS.md');
  return { start: node.offset, end: endOf(node), text: `[${JSON.stringify(node.value)}, "AGENTS.md"]` };
}

export function planGeminiSetting(workspace: Workspace, folders: readonly Folder[]): Plan | Refusal {
  const path = workspace.pathOf(SETTINGS);
  const text = workspace.textOf(path) ?? '{}\n';
  const addition = additionTo(text);
  if (!addition) return { refused: `Add "AGENTS.md" to \`context.fileName\` in ${SETTINGS} by hand.` };
  const effect = { shares: folders.map(({ agentsMd }) => agentsMd) };
  const reasons = { [path]: 'Gemini CLI, started here, now reads each AGENTS.md as well as GEMINI.md' };
  return workspace.entryAt(path)
    ? { ...splice(path, [addition], effect), reasons }
    : { edits: [{ kind: 'write', path, text: applySplices(text, [addition]) }], effect, reasons };
}

export function isNamedForGemini(workspace: Workspace, name: string): boolean {
  return isInUse(workspace, gemini) && geminiNamesIn(workspace, workspace.root).includes(name);
}

/** Puts one name in the place of another in the setting. Does nothing where the setting lacks `from`. */
export function planGeminiRename(workspace: Workspace, from: string, to: string): Plan {
  const path = workspace.pathOf(SETTINGS);
  const setting = isNamedForGemini(workspace, from) ? settingIn(workspace.textOf(path) ?? '') : undefined;
  const names = setting?.children ?? (setting ? [setting] : []);
  const index = names.findIndex(({ value }) => value === from);
  const [previous, name, next] = [names[index - 1], names[index], names[index + 1]];
  if (!name) return edit();
  const change = names.some(({ value }) => value === to)
    ? { start: previous ? endOf(previous) : name.offset, end: previous ? endOf(name) : next!.offset, text: '' }
    : { start: name.offset, end: endOf(name), text: JSON.stringify(to) };
  const effect = { shares: foldersOf(workspace).map(({ agentsMd }) => agentsMd) };
  return { ...splice(path, [change], effect), reasons: { [path]: `\`context.fileName\` names ${to}, not ${from}` } };
}
