// Moves rules from a file that loads on demand to the root's instructions, which return after compaction.
import { type ResolvedImport, resolvedImportsOf, scopeOf } from '@claude-lint/agents';
import {
  ancestorsOf,
  applySplices,
  combine,
  contains,
  declare,
  dirname,
  type Document,
  edit,
  type Edit,
  entriesReaching,
  indexAt,
  isRefusal,
  isWithin,
  join,
  type MemoryFile,
  mergeRanges,
  type PlacedLine,
  placedLineAt,
  placedLinesOf,
  type Plan,
  type Range,
  type Refusal,
  splice,
  twinOf,
  type Workspace,
} from '@claude-lint/core';
import { cutting, headingsOver, titleOf, withHeadings } from '../edits/quote.ts';
import { respell } from '../edits/respell.ts';
import { folderAt } from '../layout/folder.ts';
import { isReferredTo } from '../layout/references.ts';
import { holdsOnly, linesLeadingTo } from '../layout/source.ts';
import type { CriticalRule } from '../wording/weight.ts';
import { destinationsFor, insertBefore, outermostDepth, placeAtTop } from './destination.ts';
import { extentOfRule, hasLimitingIntroduction } from './extent.ts';

/** The folder or patterns for which a file loads, each in backticks. */
export function scopeNamesOf(workspace: Workspace, { path, owner }: MemoryFile): string[] {
  const folder = owner === workspace.root || !isWithin(workspace.root, owner) ? '' : `${workspace.nameOf(owner)}/`;
  const names = scopeOf(workspace, path)?.patterns.map(({ written }) => written.replace(/^!?/, (not) => not + folder));
  return (names ?? [folder]).map((name) => `\`${name.replace(/[`\r\n]/g, ' ')}\``);
}

/** Bullets that follow each other stay one list. */
function joinNeighbours(document: Document, extents: readonly Range[]): Range[] {
  const withEnding = mergeRanges(extents.map(({ start, end }) => ({ start, end: document.lineAt(end).next })));
  return withEnding.map(({ start, end }) => ({ start, end: start + document.slice({ start, end }).trimEnd().length }));
}

/** The headings of the parts under which nothing else stands. */
function emptiedHeadings(document: Document, parts: readonly Range[]): PlacedLine[] {
  const emptied = new Set(parts.flatMap((part) => headingsOver(document, part)));
  const stays = (line: PlacedLine) => !emptied.has(line) && line.start >= (parts[indexAt(parts, line.start)]?.end ?? 0);
  const needed = new Set(placedLinesOf(document).filter(stays).flatMap(ancestorsOf));
  return [...emptied].filter((heading) => !needed.has(heading));
}

/** A file with nothing left goes, with its mirror or bare stub. */
function planRemoval(
  workspace: Workspace,
  { path, document, owner }: MemoryFile,
  parts: readonly Range[],
): Plan | Refusal {
  const cuts = cutting(document, [...parts, ...emptiedHeadings(document, parts)]);
  const rest = workspace.parse(applySplices(document.text, cuts));
  const isLeft = ({ kind, start }: PlacedLine) => start >= rest.bodyStart && kind !== 'title';
  if (placedLinesOf(rest).some(isLeft)) return splice(path, cuts);

  const { agentsMd, claudeMd } = folderAt(workspace, owner);
  const isStub = claudeMd.role === 'stub' && holdsOnly(claudeMd, linesLeadingTo(workspace, claudeMd, agentsMd));
  const servesIt = path === agentsMd && (isStub || claudeMd.role === 'link');
  const files = [path, ...(servesIt ? [claudeMd.path] : [twinOf(workspace, path) ?? []].flat())];
  if (
    entriesReaching(workspace, files).some((entry) => !files.includes(entry)) ||
    files.some((file) => isReferredTo(workspace, file))
  )
    return {
      refused: `Nothing would be left of ${workspace.nameOf(path)}, to which other files lead. Move its text by hand.`,
    };
  return edit(...files.map((file): Edit => ({ kind: 'remove', path: file })));
}

function planInsertion(
  workspace: Workspace,
  file: MemoryFile,
  parts: readonly Range[],
  target: string,
  scope?: string,
): Plan {
  const { path, document } = file;
  const root = workspace.documentOf(target) ?? workspace.parse('');
  const splices = respell(workspace, path, { folder: dirname(target) });
  const depth = outermostDepth(root);
  const quote = (some: Range[]) =>
    withHeadings(document, some, { splices, eol: '\n', depth: scope ? depth + 1 : depth });
  const bare = scope ? [] : parts.filter((part) => headingsOver(document, part).length === 0);
  const headed = parts.slice(bare.length);
  const scopeHeading = scope ? `${'#'.repeat(depth)} ${scope}` : '';
  const isBullet = bare.length > 0 && placedLineAt(document, bare[0]!.start)!.kind === 'bullet';
  const blocks = [
    { limit: placeAtTop(root, isBullet), text: quote(bare), sharesPlace: isBullet ? 'bullets' : 'paragraphs' },
    { limit: root.text.length, text: `${scopeHeading}\n\n${quote(headed)}`.trimStart(), sharesPlace: 'sections' },
  ].filter(({ text }) => text !== '');

  const edits: Edit[] = workspace.entryAt(target)
    ? blocks.map(({ limit, text, sharesPlace }) => ({
        kind: 'splice',
        path: target,
        ...insertBefore(root, limit, text),
        sharesPlace,
      }))
    : [
        {
          kind: 'write',
          path: target,
          text: `${blocks.map(({ text }) => text).join('\n\n')}\n`.replaceAll('\n', document.eol),
        },
      ];
  const headings = [titleOf(root)?.text ?? [], scope ? `# ${scope}` : []].flat();
  // A heading is copied where the text that stays needs it too.
  const effect = { headings, adds: blocks.map(({ text }) => text.match(/^#.*/gm)?.join('\n') ?? '') };
  return { edits, effect, transfers: [{ from: path, to: target, isCopy: false }] };
}

/** With `isScoped`, the rules go under a heading that names where they hold. Each keeps its own headings below that. */
export function planHoist(
  workspace: Workspace,
  file: MemoryFile,
  rules: readonly CriticalRule[],
  isScoped: boolean,
): Plan | Refusal {
  const { path, document, owner } = file;
  const parts = joinNeighbours(
    document,
    rules.flatMap((rule) => extentOfRule(document, rule) ?? []),
  );
  if (parts.length === 0)
    return {
      refused:
        'Tags or text elsewhere in the file may limit the rule, which would lose its meaning alone. Move it by hand.',
    };
  const removal = planRemoval(workspace, file, parts);
  if (isRefusal(removal)) return removal;

  const isReadByCodex = [path, twinOf(workspace, path)].includes(workspace.realPath(join(owner, 'AGENTS.md')) ?? '');
  const scope = isScoped ? `Rules for ${scopeNamesOf(workspace, file).join(', ')}` : undefined;
  const targets = destinationsFor(workspace, isReadByCodex);
  const limited = targets.find((target) =>
    hasLimitingIntroduction(workspace.documentOf(target) ?? workspace.parse('')),
  );
  if (limited)
    return {
      refused: `The introduction of ${workspace.nameOf(limited)} may limit what stands below it. Move the rule by hand.`,
    };
  const moves = ({ at }: ResolvedImport) => parts.some((part) => contains(part, at.start));
  const loads = resolvedImportsOf(workspace, path)
    .filter(moves)
    .map(({ target }) => target);
  const insertions = targets.map((target) => planInsertion(workspace, file, parts, target, scope));
  const grows = targets.flatMap((target) => [target, twinOf(workspace, target) ?? target]);
  return combine(...insertions, removal, declare({ loads, grows }));
}
