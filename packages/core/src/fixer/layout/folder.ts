// How one folder's CLAUDE.md, .claude/CLAUDE.md and AGENTS.md relate to each other.
import { resolvedImportsOf } from '../../loader/imports.ts';
import { memoryTextOf } from '../../loader/walk.ts';
import { commentBlocksOf } from '../../markdown/comments.ts';
import type { Document } from '../../markdown/document.ts';
import { linkAt, possibleLinksOf } from '../../markdown/links.ts';
import { contains, type Range } from '../../markdown/text.ts';
import { memoize, memoizeByKey } from '../../memo.ts';
import { isPointer, sendsReaderTo } from '../../prose/wiring.ts';
import { instructionFolders } from '../../workspace/launch-folders.ts';
import { basename, dirname, join, resolve } from '../../workspace/paths.ts';
import { isOwn, isPrivate } from '../../workspace/scope.ts';
import { isSecret } from '../../workspace/secrets.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { likenessOf, meaningfulLines } from '../lines.ts';
import { isBridge } from './bridge.ts';

/** What a CLAUDE.md is, with regard to its folder's AGENTS.md. */
export type Role =
  /** Missing, blank, or a link to the folder's other CLAUDE.md. */
  | 'absent'
  /** One person's, ignored by the configuration, or unreadable. */
  | 'untouchable'
  /** A link that leads to the same file as AGENTS.md does. */
  | 'link'
  | 'dangling'
  /** A link to AGENTS.md that was checked out as text. */
  | 'flattened'
  /** A link to some other file. */
  | 'foreign'
  /** Imports AGENTS.md. */
  | 'stub'
  /** Sends the reader to AGENTS.md with a link or a sentence. */
  | 'pointer'
  /** Has text of its own, to which AGENTS.md may link. */
  | 'text';

const SLOT_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];

export interface Slot {
  path: string;
  role: Role;
  /** Set for a regular file with text. */
  document?: Document;
  /** Where it points at AGENTS.md. */
  pointer?: Range;
}

export interface Folder {
  path: string;
  agentsMd: string;
  /** `reverse` is a link to a CLAUDE.md of this folder, and `pointer` does nothing but point at one. */
  agentsRole: 'absent' | 'untouchable' | 'reverse' | 'pointer' | 'text';
  claudeMd: Slot;
  dotClaudeMd: Slot;
  slots: Slot[];
}

/** "The root AGENTS.md", said in a package, is another file. */
function meansSibling(workspace: Workspace, agentsMd: string, sentence: string): boolean {
  return dirname(agentsMd) === workspace.root || !/\b(?:root|parent|top-level)\b|ルート|根目录/i.test(sentence);
}

/** The first link or sentence outside code blocks and comments that sends the reader to `target`. */
function findPointer(workspace: Workspace, path: string, document: Document, target: string): Range | undefined {
  if (!/agents\.md/i.test(document.text)) return;
  const bases = [dirname(path), dirname(target)];
  const isTarget = (spelling: string) =>
    bases.some((base) => resolve(base, spelling).toLowerCase() === target.toLowerCase()) ||
    workspace.pathOf(spelling.replace(/^\//, '')) === target;
  const links = possibleLinksOf(document).filter((link) => isTarget(link.path));
  const names = [...document.text.matchAll(/(?<![\w./-])(?:[\w./-]{0,200}\/)?AGENTS\.md/gi)]
    .filter(([spelling]) => isTarget(spelling))
    .map(({ index, 0: spelling }) => ({ start: index, end: index + spelling.length }));
  const sentenceAround = ({ start, end }: Range) => {
    const line = document.lineAt(start);
    const before = document
      .slice({ start: Math.max(line.start, start - 300), end: start })
      .split(/[.!?] |。/)
      .at(-1)!;
    return (
      before +
      document.slice({ start, end }) +
      document.slice({ start: end, end: Math.min(line.end, end + 300) }).split(/[.!?] |。/)[0]!
    );
  };
  const isDelivered = ({ start }: Range) =>
    start >= document.bodyStart &&
    !document.isInCodeBlock(start) &&
    !commentBlocksOf(document).some((block) => block.isBare && contains(block, start));
  const link = links.find((found) => sendsReaderTo(sentenceAround(found), true) && linkAt(document, found));
  const isMeant = (name: Range) => meansSibling(workspace, target, sentenceAround(name));
  return (
    (link && linkAt(document, link)) ??
    names.find((name) => sendsReaderTo(sentenceAround(name), false) && isMeant(name) && isDelivered(name))
  );
}

function readSlot(workspace: Workspace, path: string, agentsMd: string): Slot {
  const slot = (role: Role, rest?: Partial<Slot>): Slot => ({ path, role, ...rest });
  const entry = workspace.entryAt(path);
  if (!entry) return slot('absent');
  const [real, agentsReal] = [workspace.realPath(path), workspace.realPath(agentsMd)];
  const isLinked = entry === 'link' || workspace.placeOf(path) !== path;
  if (isLinked && real && real === agentsReal) return slot('link');
  if (isPrivate(workspace, path) || !isOwn(workspace, path)) return slot('untouchable');
  if (isLinked) {
    if (real && (isPrivate(workspace, real) || isSecret(workspace, real))) return slot('untouchable');
    if (SLOT_NAMES.some((name) => join(dirname(agentsMd), name) === real)) return slot('absent');
    const leavesView = !real && !workspace.canSee(resolve(dirname(path), workspace.linkTarget(path) ?? '.'));
    return slot(leavesView ? 'untouchable' : real ? 'foreign' : 'dangling');
  }
  const document = workspace.documentOf(path);
  if (!document) return slot('untouchable');
  const text = document.text.trim();
  if (text === '') return slot('absent');
  if (!agentsReal || agentsReal === real) return slot('text', { document });
  if (/^[^\s@]{1,999}$/.test(text) && workspace.realPath(resolve(dirname(path), text)) === agentsReal)
    return slot('flattened');
  if (resolvedImportsOf(workspace, path).some(({ target }) => workspace.realPath(target) === agentsReal))
    return slot('stub', { document });
  const pointer = findPointer(workspace, path, document, agentsMd);
  const delivered = memoryTextOf(workspace, path);
  const isCopy =
    pointer &&
    meaningfulLines(delivered).length > 0 &&
    likenessOf(delivered, memoryTextOf(workspace, agentsMd)) !== 'independent';
  return slot(pointer && !isCopy ? 'pointer' : 'text', { document, pointer });
}

/** Whether a line of AGENTS.md does nothing but lead to the CLAUDE.md beside it. */
export function pointsBack(workspace: Workspace, agentsMd: string, line: string): boolean {
  const names = line.match(/(?<![\w./-])[\w./-]{0,200}CLAUDE\.md/gi) ?? [];
  const isSibling = (name: string) => /^(?:\.\/)?(?:\.claude\/)?CLAUDE\.md$/i.test(name);
  return names.length > 0 && names.every(isSibling) && isPointer(line) && meansSibling(workspace, agentsMd, line);
}

function onlyPointsBack(workspace: Workspace, agentsMd: string, text: string): boolean {
  return (
    /CLAUDE\.md/i.test(text) &&
    text.split('\n').some((line) => pointsBack(workspace, agentsMd, line)) &&
    meaningfulLines(memoryTextOf(workspace, agentsMd)).every((line) => line.startsWith('#')) &&
    resolvedImportsOf(workspace, agentsMd).every(({ target }) => basename(target) === 'CLAUDE.md')
  );
}

function readAgentsRole(workspace: Workspace, agentsMd: string, slots: Slot[]): Folder['agentsRole'] {
  if (!workspace.entryAt(agentsMd)) return 'absent';
  const real = workspace.realPath(agentsMd);
  if (slots.some(({ path }) => path === real)) return 'reverse';
  if (isPrivate(workspace, agentsMd) || !isOwn(workspace, agentsMd)) return 'untouchable';
  if (!real) return basename(workspace.linkTarget(agentsMd)!).toLowerCase() === 'claude.md' ? 'absent' : 'untouchable';
  const text = workspace.textOf(agentsMd);
  if (text === undefined) return 'untouchable';
  if (real !== agentsMd) return 'text';
  if (text.trim() === '') return 'absent';
  const hasClaudeMd = slots.some(({ role }) => role !== 'absent');
  return hasClaudeMd && onlyPointsBack(workspace, agentsMd, text) ? 'pointer' : 'text';
}

export const folderAt = memoizeByKey((workspace: Workspace, path: string): Folder => {
  const agentsMd = join(path, 'AGENTS.md');
  const read = SLOT_NAMES.map((name) => readSlot(workspace, join(path, name), agentsMd));
  const agentsRole = readAgentsRole(workspace, agentsMd, read);
  // Two files that only point at each other have no text to bring together.
  const slots = read.map((slot): Slot =>
    slot.role === 'pointer' && agentsRole !== 'text' ? { ...slot, role: 'text' } : slot,
  );
  return { path, agentsMd, agentsRole, claudeMd: slots[0]!, dotClaudeMd: slots[1]!, slots };
});

export const foldersOf = memoize((workspace: Workspace) =>
  instructionFolders(workspace).map((path) => folderAt(workspace, path)),
);

/** Whether a CLAUDE.md of the folder leads to AGENTS.md or was meant to. Any other text in them is then Claude's own. */
export function isWired(workspace: Workspace, { slots, agentsRole }: Folder): boolean {
  const isWiring = ({ path, role }: Slot) =>
    ['link', 'stub', 'pointer'].includes(role) || (role === 'flattened' && !isBridge(workspace, path));
  return agentsRole === 'text' && slots.some(isWiring);
}
