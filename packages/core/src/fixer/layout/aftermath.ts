// What a migration leaves for people to know.
import { ownerOf } from '../../workspace/launch-folders.ts';
import { loadCodex } from '../../loader/codex.ts';
import { resolvedImportsOf } from '../../loader/imports.ts';
import { commentBlocksOf } from '../../markdown/comments.ts';
import { estimateTokens } from '../../prose/tokens.ts';
import { filesHolding } from '../../workspace/mentions.ts';
import { basename, dirname, foldersDownTo, join } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Change } from '../changes.ts';
import { meaningfulLines } from '../lines.ts';
import { isBridge } from './bridge.ts';

export interface Place {
  path: string;
  line: number;
}

export interface Aftermath {
  /** The AGENTS.md files from which Codex gets more than before. */
  shared: string[];
  gainedTokens: number;
  /** Those that Codex sees only when started in or below their folder. */
  nested: string[];
  /** Those of which Codex gets only a part, or nothing, within its budget. */
  cut: string[];
  /** Those in place of which Codex reads an AGENTS.override.md. */
  overridden: string[];
  imports: Place[];
  /** Comments that Claude Code strips, and that Codex will now read. */
  comments: Place[];
  /** Files that name a CLAUDE.md which no longer holds its text. */
  toReview: string[];
}

/** Files other than the wiring that have the name in them. */
function filesNaming(
  before: Workspace,
  after: Workspace,
  emptied: ReadonlySet<string>,
  changes: readonly Change[],
): string[] {
  if (emptied.size === 0) return [];
  const candidates = [...filesHolding(before, ['CLAUDE.md']), ...changes.map(({ path }) => path)];
  const namesEmptied = (path: string) => {
    const text = after.entryAt(path) === 'file' ? (after.textOf(path) ?? '') : '';
    const bases = foldersDownTo(dirname(path), after.root);
    return [...text.matchAll(/(?<![\w.~/$-])\$?[\w.~/-]{0,200}CLAUDE\.md/g)].some(([spelling]) => {
      // What leads the path may be a variable that holds the root.
      const name = spelling.replace(/^\$\w*/, '').replace(/^(?:\.{0,2}\/)+/, '');
      return !/^(?:~|\$HOME)/.test(spelling) && bases.some((base) => emptied.has(`${base}/${name}`));
    });
  };
  return [...new Set(candidates)].filter(namesEmptied).sort();
}

export function aftermathOf(before: Workspace, after: Workspace, changes: readonly Change[]): Aftermath {
  const linesAt = (workspace: Workspace, path: string) => meaningfulLines(workspace.textOf(path) ?? '');
  const newLinesAt = (path: string, from: Workspace, to: Workspace) => {
    const known = new Set(linesAt(from, path));
    return linesAt(to, path).filter((line) => !known.has(line));
  };
  const named = (name: string) =>
    changes
      .map(({ path }) => path)
      .filter((path) => basename(path) === name)
      .sort();
  const gains = new Map(named('AGENTS.md').map((path) => [path, newLinesAt(path, before, after).join('\n')]));
  const isOverridden = (path: string) => after.isFile(join(dirname(path), 'AGENTS.override.md'));
  const changed = [...gains.keys()].filter((path) => after.documentOf(path));
  const read = changed.filter((path) => !isOverridden(path));
  const shared = read.filter((path) => gains.get(path));
  const placesIn = (find: (path: string) => { start: number }[]) =>
    read.flatMap((path) =>
      find(path).map(({ start }) => ({ path, line: after.documentOf(path)!.positionAt(start).line })),
    );
  const isCut = (path: string) => {
    const { delivered, omitted } = loadCodex(after, dirname(path));
    return (
      delivered.some((file) => file.path === path && file.truncated) ||
      omitted.some((file) => file.path === path && file.reason === 'too-large')
    );
  };
  const isEmptied = (path: string) =>
    (!after.entryAt(path) && !isBridge(before, path)) ||
    newLinesAt(path, after, before).some((line) =>
      linesAt(after, join(ownerOf(after, path), 'AGENTS.md')).includes(line),
    );

  return {
    shared,
    gainedTokens: estimateTokens(shared.map((path) => gains.get(path)).join('')),
    nested: shared.filter((path) => dirname(path) !== after.root),
    overridden: changed.filter(isOverridden),
    cut: shared.filter(isCut),
    imports: placesIn((path) => resolvedImportsOf(after, after.realPath(path)!).map(({ at }) => at)),
    comments: placesIn((path) =>
      commentBlocksOf(after.documentOf(path)!).flatMap(({ comments }) =>
        comments.filter(({ body }) => !before.textOf(path)?.includes(body)),
      ),
    ),
    toReview: filesNaming(before, after, new Set(named('CLAUDE.md').filter(isEmptied)), changes),
  };
}
