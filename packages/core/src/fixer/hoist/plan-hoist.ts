// Moves rules from a file that loads on demand to the root's instructions, which return after compaction.
import { type ResolvedImport, resolvedImportsOf } from '../../loader/imports.ts';
import type { MemoryFile } from '../../loader/inventory.ts';
import { scopeOf } from '../../loader/rule-paths.ts';
import type { Document } from '../../markdown/document.ts';
import { headingAt } from '../../markdown/structure.ts';
import { applySplices, contains, type Splice } from '../../markdown/text.ts';
import type { CriticalRule } from '../../prose/weight.ts';
import { dirname, isWithin, join } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { combine, type Edit, isRefusal, type Plan, type Refusal, splice } from '../plan.ts';
import { entriesReaching } from '../reach.ts';
import { respell } from '../respell.ts';
import { destinationFor, insertAtTop, insertUnder, twinOf } from './destination.ts';
import { cutsFor, type Piece, piecesFor } from './extract.ts';

/** The folder or patterns for which a file loads, each in backticks. */
export function scopeNamesOf(workspace: Workspace, { path, owner }: MemoryFile): string[] {
  const folder = owner === workspace.root || !isWithin(workspace.root, owner) ? '' : `${workspace.nameOf(owner)}/`;
  const names = scopeOf(workspace, path)?.patterns.map(({ written }) => written.replace(/^!?/, (not) => not + folder));
  return (names ?? [folder]).map((name) => `\`${name.replace(/[`\r\n]/g, ' ')}\``);
}

function render(
  document: Document,
  pieces: readonly Piece[],
  respellings: readonly Splice[],
  isScoped: boolean,
): string {
  const texts = pieces.map((piece, index) => {
    const inside = respellings.filter(({ start }) => contains(piece, start));
    const text = applySplices(document.slice(piece), inside, piece.start).replace(/\r\n?/g, '\n');
    const heading = piece.kind === 'heading' ? headingAt(document, piece.start + 3) : undefined;
    const isDemoted = heading && (isScoped || heading.depth === 1);
    const gap = index === 0 ? '' : piece.kind === 'item' && pieces[index - 1]!.kind === 'item' ? '\n' : '\n\n';
    return gap + (isDemoted ? `${isScoped ? '###' : '##'} ${heading.title}` : text);
  });
  return texts.join('');
}

/** The lines that change without going whole: a paragraph that loses a sentence, and a heading that changes its level. */
function rewordsOf(document: Document, pieces: readonly Piece[], cuts: readonly Splice[], block: string) {
  const partial = pieces.filter(({ kind, leaves }) => leaves && (kind === 'sentence' || kind === 'heading'));
  const touched = partial.map(({ start, end }) =>
    document.slice({ start: document.lineAt(start).start, end: document.lineAt(end).end }),
  );
  const before = new Set(document.text.split(/\r?\n/));
  const remnants = applySplices(document.text, cuts)
    .split(/\r?\n/)
    .filter((line) => !before.has(line));
  return { from: touched.join('\n'), to: [block, ...remnants].join('\n') };
}

/** With `isScoped`, the rules go under a heading that names where they hold. */
export function planHoist(
  workspace: Workspace,
  file: MemoryFile,
  rules: readonly CriticalRule[],
  isScoped: boolean,
): Plan | Refusal {
  const { path, document, owner } = file;
  const movable = rules.filter(({ passage }) => passage.kind !== 'row');
  if (movable.length === 0) {
    return { refused: 'A rule stands in a table or between tags, and would lose its meaning alone. Move it by hand.' };
  }
  const sources = [path, ...twinOf(workspace, owner, path)];
  const destination = destinationFor(workspace, sources.includes(workspace.realPath(join(owner, 'AGENTS.md'))!));
  if (isRefusal(destination)) return destination;
  const { paths, wiring } = destination;
  const pieces = piecesFor(document, movable, isScoped);
  const title = `Rules for ${scopeNamesOf(workspace, file).join(', ')}`;

  const blocks = paths.map((target) =>
    render(document, pieces, respell(workspace, path, { folder: dirname(target) }), isScoped),
  );
  const insertions = paths.map((target, index): Edit => {
    const root = workspace.documentOf(target) ?? workspace.parse('');
    const insertion = isScoped ? insertUnder(root, title, blocks[index]!) : insertAtTop(root, blocks[index]!);
    if (workspace.entryAt(target)) return { kind: 'splice', path: target, ...insertion, sharesPlace: isScoped };
    return { kind: 'write', path: target, text: insertion.text.replaceAll('\n', document.eol) };
  });

  const cuts = cutsFor(document, pieces).map((range) => ({ ...range, text: '' }));
  const isSpent = applySplices(document.text, cuts).slice(document.bodyStart).trim() === '';
  const canGo = isSpent && sources.length === 1 && entriesReaching(workspace, [path]).join() === path;
  const removal: Plan[] = canGo
    ? [{ edits: [{ kind: 'remove', path }], effect: {} }]
    : sources.map((source) => splice(source, cuts));
  const moves = ({ at }: ResolvedImport) => pieces.some((piece) => contains(piece, at.start));
  const effect = {
    adds: [`## ${title}`, ...blocks.slice(1)].slice(isScoped ? 0 : 1),
    rewords: [rewordsOf(document, pieces, cuts, blocks[0]!)],
    loads: resolvedImportsOf(workspace, path)
      .filter(moves)
      .map(({ target }) => target),
  };
  return combine(
    { edits: insertions, effect, transfers: paths.map((to) => ({ from: path, to, isCopy: false })) },
    ...removal,
    ...(wiring ? [wiring] : []),
  );
}
