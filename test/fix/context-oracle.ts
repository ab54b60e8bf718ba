// Compares what the agents receive before and after a fix, block by block.
import path from 'node:path';
import { ClaudeSession, loadCodex } from '@claude-lint/agents';
import type { Delivery, Workspace } from '@claude-lint/core';
import { type Block, blocksOf, soleTitleOf } from './context-blocks.ts';

/** The blocks that arrive, by the situation in which they do. */
export type Arrivals = Record<string, Block[]>;

export interface Circumstances {
  /** Every Markdown file before the fix. */
  files: Record<string, string>;
  /** The text of the root's CLAUDE.md and AGENTS.md in the last commit in which they were equal. */
  base?: string;
  unsafe: boolean;
}

export const CLAUDE_AT_ROOT = 'Claude Code in .';
export const CODEX_AT_ROOT = 'Codex in .';

/** Starts each agent in each folder, and has Claude Code read a file in each folder below. */
export function arrivalsIn(workspace: Workspace, folders: string[]): Arrivals {
  const blocksIn = (files: Delivery[]) => files.flatMap((file) => blocksOf(workspace.nameOf(file.path), file.text));
  const arrivals: Arrivals = {};
  for (const launch of folders) {
    const folder = path.posix.join(workspace.root, launch);
    const atStart = blocksIn(new ClaudeSession(workspace, { folder }).start.delivered);
    arrivals[`Claude Code in ${launch}`] = atStart;
    arrivals[`Codex in ${launch}`] = blocksIn(loadCodex(workspace, folder).delivered);
    for (const read of folders) {
      const { delivered } = new ClaudeSession(workspace, { folder }).touch(
        path.posix.join(workspace.root, read, 'x.ts'),
      );
      arrivals[`Claude Code in ${launch}, after a read in ${read}`] = [...atStart, ...blocksIn(delivered)];
    }
  }
  return arrivals;
}

const folderOf = (file: string) => path.posix.dirname(file.replace(/\.claude\/.*/, '_'));

/** Two blocks with one key are the same. */
export const keyOf = ({ text, headings, leadIns, place, sequel }: Block) =>
  JSON.stringify({ text, headings, leadIns, place, sequel });

/** Returns whether a fix may make one block of another: only by putting certain headings above its own. */
function allowanceFor({ files, unsafe }: Circumstances) {
  const titles = Object.entries(files).flatMap(([file, text]) => {
    const title = /(?:^|\/)(?:CLAUDE|AGENTS)\.md$/.test(file) && soleTitleOf(text);
    return title ? [{ file, title }] : [];
  });
  const titlesIn = (folder: string) => titles.filter(({ file }) => folderOf(file) === folder);

  return (was: Block, is: Block): boolean => {
    const count = is.headings.length - was.headings.length;
    if (was.text !== is.text || count < 0) return false;
    if (keyOf(was) !== keyOf({ ...is, headings: is.headings.slice(count) })) return false;

    const added = is.headings.slice(0, count);
    const allow = (isAllowed: (heading: string) => boolean) => {
      if (added[0] !== undefined && isAllowed(added[0])) added.shift();
    };
    if (folderOf(was.file) !== '.' && folderOf(is.file) === '.') {
      const rootTitles = new Set(titlesIn('.').map(({ title }) => title));
      allow((heading) => rootTitles.delete(heading));
      // The root's two texts may have been joined as well.
      if (unsafe) allow((heading) => rootTitles.delete(heading));
      if (unsafe) allow((heading) => heading.startsWith('Rules for '));
    }
    const others = titlesIn(folderOf(was.file)).filter(({ file }) => file !== was.file);
    if (unsafe) allow((heading) => others.some(({ title }) => title === heading));
    return added.length === 0;
  };
}

/** The keys of the blocks that one side has deleted since both were equal. A three-way merge may drop these. */
function deletedSince({ files, base, unsafe }: Circumstances): Set<string> {
  if (!unsafe || base === undefined) return new Set();
  const keysIn = (text = '') => blocksOf('', text).map(keyOf);
  const sides = [keysIn(files['CLAUDE.md']), keysIn(files['AGENTS.md'])];
  return new Set(keysIn(base).filter((key) => sides.some((side) => !side.includes(key))));
}

/** Each block that no longer arrives in its context, or that arrives in one that it had in no file. */
export function faultsBetween(before: Arrivals, after: Arrivals, circumstances: Circumstances): string[] {
  const mayBecome = allowanceFor(circumstances);
  const deleted = deletedSince(circumstances);
  const written = Object.entries(circumstances.files).flatMap(([file, text]) => blocksOf(file, text));
  const isDivider = ({ text }: Block) => circumstances.unsafe && text === '---';

  // A fault is named once, with the first situation that shows it.
  const faults = new Map<string, string>();
  for (const [situation, had] of Object.entries(before)) {
    const has = after[situation]!;
    const lost = had
      .filter((was) => !has.some((is) => mayBecome(was, is)))
      .filter((was) => !(folderOf(was.file) === '.' && deleted.has(keyOf(was))));
    const strange = has.filter((is) => !isDivider(is) && !written.some((was) => mayBecome(was, is)));
    const found = [...lost.map((was) => `loses ${keyOf(was)}`), ...strange.map((is) => `newly gets ${keyOf(is)}`)];
    for (const fault of found) if (!faults.has(fault)) faults.set(fault, `${situation} ${fault}`);
  }
  return [...faults.values()];
}
