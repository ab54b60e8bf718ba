// Keeps a text's links, imports and mentions right when it, or a CLAUDE.md that it names, moves.
import {
  allMemoryFiles,
  basename,
  contains,
  dirname,
  memoizeByKey,
  ownerOf,
  type Range,
  resolve,
  type Splice,
  type Workspace,
} from '@claude-lint/core';
import { type Relocation, respell } from '../edits/respell.ts';
import { OTHER_AGENTS_FILE } from './other-agents.ts';
import { meansSibling } from './pointer.ts';

/** The new targets of links and imports, where several folders' files move at once. */
export type Retargeting = Omit<Relocation, 'folder'>;

/** The range covers `CLAUDE.md`, with the `.claude/` before it. */
interface Mention extends Range {
  target: string;
}

const MENTION = /(?<![\w./@~$*}>\\-]|\]\()((?:[\w.-]{1,99}\/){0,20}?)(?:\.claude\/)?CLAUDE\.md(?![\w/-]|\.\w)/g;
const TELLS_APART = /(?<!\/)AGENTS\.md|(?<![\w./-])Claude\b|\b(?:other|another|upstream|their) (?:repo|project)/;
/** Without such a word before it, the bare name may speak of any CLAUDE.md, as it does in a tool that writes them. */
const MEANS_THIS_ONE = /\b(?:this|see|read|update|edit|keep) [`*]{0,3}$/i;

/** The places outside code blocks that name one of the repository's CLAUDE.md files in plain words or a code span. */
export const mentionsOfClaudeMd = memoizeByKey((workspace: Workspace, path: string): Mention[] => {
  const document = workspace.documentOf(path)!;
  const isMemory = allMemoryFiles(workspace).has(path);
  return [...document.checkedText.matchAll(MENTION)].flatMap(({ index, 0: written, 1: folders = '' }): Mention | [] => {
    const line = document.lineAt(index);
    const [start, end] = [index + folders.length, index + written.length];
    const nearby = document.text.slice(Math.max(line.start, index - 200), Math.min(line.end, end + 200));
    const owner = ownerOf(workspace, path);
    // A line about Claude, both names or another repository means what it says, and a plugin speaks of other people's repositories.
    if (
      TELLS_APART.test(nearby) ||
      (nearby.includes(`${folders}AGENTS.md`) && folders !== '') ||
      index < document.bodyStart ||
      document.isInCodeBlock(index)
    )
      return [];
    if (!isMemory && owner === dirname(path) && !OTHER_AGENTS_FILE.test(workspace.nameOf(path))) return [];
    const isVague = !MEANS_THIS_ONE.test(document.text.slice(Math.max(0, index - 12), index));
    if (written === 'CLAUDE.md' && (!isMemory || isVague || !meansSibling(workspace, owner, nearby))) return [];
    const node = document.nodesAt(index).at(-1);
    // A longer span is a command, which may write to the file.
    if (node?.type === 'inlineCode' && node.value !== written) return [];
    const places = [dirname(path), owner, workspace.root].map((base) => resolve(base, written));
    const target = places.find((place) => workspace.entryAt(place));
    return target ? { start, end, target } : [];
  });
});

/** The splices for a file whose text will be read from `folder`. */
export function splicesFollowing(
  workspace: Workspace,
  path: string,
  retargeting: Retargeting,
  folder: string,
): Splice[] {
  const respelled = respell(workspace, path, { ...retargeting, folder });
  const { text } = workspace.documentOf(path)!;
  const mentions = (text.includes('CLAUDE.md') ? mentionsOfClaudeMd(workspace, path) : [])
    .filter(({ target }) => basename(retargeting.linkTarget?.(target) ?? '') === 'AGENTS.md')
    .filter(({ start }) => !respelled.some((splice) => contains(splice, start)))
    .map(({ start, end }) => ({ start, end, text: 'AGENTS.md' }));
  return [...respelled, ...mentions];
}
