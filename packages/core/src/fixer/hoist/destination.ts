// Where in the root's instructions a rule goes.
import type { Delivery } from '../../loader/delivery.ts';
import { allMemoryFiles } from '../../loader/inventory.ts';
import { startOf } from '../../loader/survey.ts';
import type { Document } from '../../markdown/document.ts';
import { extentOf, headingsOf } from '../../markdown/structure.ts';
import { contains, type Splice } from '../../markdown/text.ts';
import { generatedBlocksOf } from '../../prose/generated.ts';
import { basename, join } from '../../workspace/paths.ts';
import { isPrivate } from '../../workspace/scope.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { isBridge, needsBridge, planBridge } from '../layout/bridge.ts';
import { isRefusal, type Plan, type Refusal } from '../plan.ts';

export interface Destination {
  /** Real paths, which may not exist yet. There are two where Claude Code and Codex read different files. */
  paths: string[];
  /** What else it takes for an agent started in a package to get the text. */
  wiring?: Plan;
}

/** The AGENTS.md of `folder`, if it is a separate file with the same text as the one at `path`. */
export function twinOf(workspace: Workspace, folder: string, path: string): string[] {
  const other = workspace.realPath(join(folder, 'AGENTS.md'));
  return other && other !== path && workspace.textOf(other) === workspace.textOf(path) ? [other] : [];
}

export function destinationFor(workspace: Workspace, isReadByCodex: boolean): Destination | Refusal {
  const { root } = workspace;
  const agentsMd = workspace.realPath(join(root, 'AGENTS.md'));
  const start = startOf(workspace, root).delivered.filter(({ realPath }) => !isPrivate(workspace, realPath));
  const own = start.find(({ source }) => source === 'memory');
  const shared: Delivery | undefined = start.find(({ realPath }) => realPath === agentsMd);

  if (shared) {
    const isCutOff =
      shared.importedBy && needsBridge(workspace, root) && !isBridge(workspace, join(root, '.claude/CLAUDE.md'));
    const bridge = isCutOff ? planBridge(workspace, root) : undefined;
    if (!bridge || !isRefusal(bridge)) return { paths: [shared.realPath], wiring: bridge };
    if (isReadByCodex) return bridge;
  }
  if (own) {
    const forCodex = isReadByCodex && agentsMd ? [agentsMd] : twinOf(workspace, root, own.realPath);
    return { paths: [own.realPath, ...forCodex] };
  }
  // A CLAUDE.md at the root would hide every AGENTS.md that has none beside it.
  const isNative = [...allMemoryFiles(workspace).values()].some(
    ({ source, path }) => source === 'agents-md' && basename(path) === 'AGENTS.md',
  );
  const path = join(root, isNative ? 'AGENTS.md' : 'CLAUDE.md');
  return { paths: [workspace.realPath(path) ?? path] };
}

/** Puts a block after the last text before `limit`, or after the generated block in which that text stands. */
function insertBefore(document: Document, limit: number, block: string): Splice {
  const { text, eol } = document;
  const lastText = text.slice(0, limit).trimEnd().length;
  const body = block.replaceAll('\n', eol);
  if (lastText <= Math.max(document.bodyStart, document.lines[0]!.start)) {
    return { start: limit, end: limit, text: body + eol + (limit < text.length ? eol : '') };
  }
  const generated = generatedBlocksOf(document).find((range) => contains(range, lastText - 1));
  const start = generated?.end ?? document.lineAt(lastText).next;
  if (!/[\r\n]/.test(text[start - 1]!)) return { start, end: start, text: eol + eol + body };
  const isCrowded = document.slice(document.lineAt(start)).trim() !== '';
  return { start, end: start, text: eol + body + eol + (isCrowded ? eol : '') };
}

/** Before the first section, so that no heading narrows the rule. */
export function insertAtTop(document: Document, block: string): Splice {
  const section = headingsOf(document).find((heading, index) => index > 0 || heading.depth > 1);
  return insertBefore(document, section ? document.lineAt(section.start).start : document.text.length, block);
}

/** Under the heading with this title, which is added at the end if the file lacks it. */
export function insertUnder(document: Document, title: string, block: string): Splice {
  const heading = headingsOf(document).find((candidate) => candidate.title === title);
  if (!heading) return insertBefore(document, document.text.length, `## ${title}\n\n${block}`);
  const firstInner = headingsOf(document).find(({ parent }) => parent === heading);
  const limit = firstInner && !block.startsWith('#') ? firstInner.start : extentOf(document, heading).end;
  return insertBefore(document, limit, block);
}
