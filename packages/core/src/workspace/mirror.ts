// A mirror is a CLAUDE.md with the same text as the AGENTS.md beside it. Unlike an import, it reaches an agent that was
// started in a folder below, and unlike a symlink it survives any checkout.
import { basename, dirname, join } from './paths.ts';
import type { Workspace } from './workspace.ts';

export const MIRROR_NOTE =
  '<!-- CLAUDE.md and AGENTS.md hold the same text. After editing either, run `claude-lint --fix`. -->';

/** People reword the advice, as for `npx`, and formatters wrap it. */
export const ANY_MIRROR_NOTE = /^<!--\s+CLAUDE\.md and AGENTS\.md hold the same text\b[^<>]{0,300}-->/m;

function siblingOf(workspace: Workspace, path: string): string | undefined {
  const name = { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': 'CLAUDE.md' }[basename(path)];
  const pair = typeof name === 'string' ? [path, join(dirname(path), name)] : [];
  return pair.length > 0 && pair.every((file) => workspace.entryAt(file) === 'file') ? pair[1] : undefined;
}

/** The other of a CLAUDE.md and an AGENTS.md that are exact copies, with the note or without. */
export function twinOf(workspace: Workspace, path: string): string | undefined {
  const other = siblingOf(workspace, path);
  return other && workspace.textOf(other) === workspace.textOf(path) ? other : undefined;
}

/** Whether the folder's CLAUDE.md and AGENTS.md both say that they hold the same text. They may have drifted. */
export function hasMirror(workspace: Workspace, folder: string): boolean {
  const claudeMd = join(folder, 'CLAUDE.md');
  const agentsMd = siblingOf(workspace, claudeMd);
  return !!agentsMd && [claudeMd, agentsMd].every((path) => ANY_MIRROR_NOTE.test(workspace.textOf(path) ?? ''));
}

/** The other file of a mirror that is in step. */
export function mirrorOf(workspace: Workspace, path: string): string | undefined {
  const twin = twinOf(workspace, path);
  return twin && hasMirror(workspace, dirname(path)) ? twin : undefined;
}
