// How a folder's AGENTS.md compares with what Claude Code gets there. Findings rest on this; no edit does.
import { memoryTextOf } from '@claude-lint/agents';
import { groupBy, memoizeByKey, type PlacedLine, placedLinesOf, type Workspace } from '@claude-lint/core';
import { generatedBlocksOf } from '../wording/generated.ts';
import { type Folder, folderAt, isConnected } from './folder.ts';
import { deliveredIn } from './layouts.ts';
import { type Likeness, likenessOf, meaningfulLines } from './meaningful-lines.ts';

function claudeTextIn(workspace: Workspace, { slots }: Folder): string {
  const texts = slots.filter(({ role }) => role === 'text' || role === 'foreign');
  return texts.map(({ path }) => memoryTextOf(workspace, path)).join('\n\n');
}

/** The lines of AGENTS.md that CLAUDE.md has only elsewhere, although it has their heading or lead-in too. */
export function displacedLinesIn(workspace: Workspace, folder: Folder): string[] {
  const [claude, agents] = [claudeTextIn(workspace, folder), memoryTextOf(workspace, folder.agentsMd)];
  if (claude === agents || claude === '') return [];
  const copies = groupBy(placedLinesOf(workspace.parse(claude)), ({ text }) => text);
  const own = placedLinesOf(workspace.parse(agents));
  const placeOf = ({ parent, text }: PlacedLine) => `${parent?.text}\n${text}`;
  const places = new Set([...copies.values()].flat().map(placeOf));
  return own
    .filter(
      ({ kind, text, parent }) =>
        /prose|bullet|step/.test(kind) && copies.has(text) && parent && copies.has(parent.text),
    )
    .filter((line) => !places.has(placeOf(line)))
    .map(({ words }) => words);
}

/** The lines of the folder's AGENTS.md that Claude Code does not get, by any route, when it works there. */
export const missedLinesIn = memoizeByKey((workspace: Workspace, path: string): string[] => {
  const folder = folderAt(workspace, path);
  const delivered = deliveredIn(workspace, path);
  const text = memoryTextOf(workspace, folder.agentsMd);
  if (delivered.some((file) => file.text === text || file.realPath === workspace.realPath(folder.agentsMd))) return [];
  const present = new Set(delivered.flatMap((file) => meaningfulLines(file.text)));
  const absent = meaningfulLines(text).filter((line) => !present.has(line));
  return [...absent, ...displacedLinesIn(workspace, folder)];
});

/** How the folder's CLAUDE.md text compares with its AGENTS.md. */
export function likenessIn(workspace: Workspace, folder: Folder): Likeness {
  const texts = [claudeTextIn(workspace, folder), memoryTextOf(workspace, folder.agentsMd)];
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

/** An AGENTS.md written apart from its CLAUDE.md may hold another agent's orders. */
export function isIndependent(workspace: Workspace, folder: Folder): boolean {
  if (folder.agentsRole !== 'text' || claudeTextIn(workspace, folder).trim() === '' || isConnected(folder))
    return false;
  return likenessIn(workspace, folder) === 'independent' && missedLinesIn(workspace, folder.path).length > 0;
}
