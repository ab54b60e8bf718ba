// The half of a folder's plan that makes its CLAUDE.md files what the layout wants, and houses Claude's own text.
import { bomLength, contains, gapAfter, joinBlocks } from '../../markdown/text.ts';
import { withoutFileNameTitle } from '../../prose/wiring.ts';
import type { Layout } from '../../workspace/config.ts';
import { join } from '../../workspace/paths.ts';
import { combine, edit, isRefusal, type Plan, type Refusal, splice } from '../plan.ts';
import { importFrom } from '../import-edits.ts';
import { bridgeIn, isBridge, needsBridge, objectionToBridge, refuseBridge } from './bridge.ts';
import type { Slot } from './folder.ts';
import { insertion, type Job, respellFor, textOf } from './job.ts';
import { deliveredIn } from './layouts.ts';
import { type Division, wiringIn } from './texts.ts';

const STUB = '@AGENTS.md';

/** Where each layout keeps text that is for Claude Code alone. A rule loads like CLAUDE.md, but hides no AGENTS.md. */
export const OWN_TEXT: Record<Layout, string> = {
  import: 'CLAUDE.md',
  symlink: '.claude/CLAUDE.md',
  native: '.claude/rules/claude-code.md',
};

function ownText(job: Job, divisions: Division[]): string {
  const { workspace, folder } = job;
  const destination = join(folder.path, OWN_TEXT[job.layout]);
  // A link to a third file becomes an import, unless AGENTS.md takes that link over.
  const isTakenOver = folder.agentsRole !== 'text' && job.sources.length === 0;
  const imports = folder.slots
    .filter(({ role }) => role === 'foreign')
    .slice(isTakenOver ? 1 : 0)
    .map(({ path }) => importFrom(workspace, destination, workspace.realPath(path)!));
  const texts = divisions.map((division) =>
    textOf(job, division, division.own, respellFor(job, division, destination)),
  );
  return joinBlocks([...imports, ...texts], job.eol);
}

function removal({ workspace }: Job, { path, role }: Slot): Plan {
  const isThere = workspace.entryAt(path) && workspace.placeOf(path) === path;
  return isThere && role !== 'untouchable' ? edit({ kind: 'remove', path }) : edit();
}

/** Adds the import to a CLAUDE.md whose text all stays, in place of a line that only pointed. */
function extend(job: Job, division: Division, appended: string): Plan {
  const { slot, document } = division;
  const { text, bodyStart } = document;
  const splices = [
    ...respellFor(job, division, slot.path),
    ...insertion(text.length, appended && gapAfter(text, job.eol) + appended),
  ];
  if (slot.role === 'stub') return splice(slot.path, splices);
  const pointer = wiringIn(job.workspace, job.folder, slot).find(
    ({ start }) => document.nodesAt(start)[0]?.type === 'paragraph',
  );
  if (!pointer)
    return splice(slot.path, [
      ...insertion(Math.max(bodyStart, bomLength(text)), STUB + job.eol.repeat(2)),
      ...splices,
    ]);
  const line = document.lineAt(pointer.start);
  return splice(slot.path, [{ ...line, text: STUB }, ...splices.filter(({ start }) => !contains(line, start))]);
}

/** What becomes of `.claude/CLAUDE.md` beside a stub. */
function bridge(job: Job): Plan | Refusal {
  const { workspace, folder } = job;
  const { path, role } = folder.dotClaudeMd;
  if (isBridge(workspace, path)) return edit();
  if (!needsBridge(workspace, folder.path)) return removal(job, folder.dotClaudeMd);
  const objection =
    role === 'untouchable' ? `${workspace.nameOf(path)} is in its place.` : objectionToBridge(workspace, folder.path);
  if (!objection) return edit(bridgeIn(folder.path));
  // An AGENTS.md that did not arrive has nothing to lose in the folders below.
  const real = workspace.realPath(folder.agentsMd);
  const mayLose =
    job.sources.length > 0 || !real || deliveredIn(workspace, folder.path).some(({ realPath }) => realPath === real);
  return mayLose ? refuseBridge(objection) : removal(job, folder.dotClaudeMd);
}

function stub(job: Job): Plan | Refusal {
  const { claudeMd } = job.folder;
  const beside = bridge(job);
  if (isRefusal(beside)) return beside;
  const staying = job.divisions.find(({ slot, shared }) => slot === claudeMd && shared.length === 0);
  const own = ownText(
    job,
    job.divisions.filter((division) => division !== staying),
  );
  if (staying) return combine(extend(job, staying, own), beside);
  // Front matter counts as such only at the top.
  const { bodyStart } = job.workspace.parse(own);
  const text = joinBlocks([own.slice(0, bodyStart), STUB, own.slice(bodyStart)], job.eol);
  return combine(edit({ kind: 'write', path: claudeMd.path, text }), beside);
}

function symlink(job: Job): Plan | Refusal {
  const { claudeMd, dotClaudeMd, agentsRole } = job.folder;
  const isLinked = claudeMd.role === 'link' && agentsRole === 'text';
  const link = isLinked ? edit() : edit({ kind: 'link', path: claudeMd.path, target: 'AGENTS.md' });
  const text = ownText(job, job.divisions);
  if (!text) return combine(link, removal(job, dotClaudeMd));
  if (dotClaudeMd.role === 'untouchable') {
    return {
      refused: `Claude's own text belongs in ${job.workspace.nameOf(dotClaudeMd.path)}, which is taken. Use --layout import.`,
    };
  }
  const isInPlace = job.workspace.textOf(dotClaudeMd.path)?.trim() === text.trim();
  return isInPlace ? link : combine(link, edit({ kind: 'write', path: dotClaudeMd.path, text }));
}

function native(job: Job): Plan | Refusal {
  const { workspace, folder } = job;
  const path = join(folder.path, OWN_TEXT.native);
  const text = withoutFileNameTitle(ownText(job, job.divisions));
  if (text && workspace.entryAt(path)) {
    return { refused: `Claude's own text belongs in ${workspace.nameOf(path)}, which is taken. Rename that rule.` };
  }
  return combine(
    ...folder.slots.map((slot) => removal(job, slot)),
    text ? edit({ kind: 'write', path, text }) : edit(),
  );
}

export function wire(job: Job): Plan | Refusal {
  return { import: stub, symlink, native }[job.layout](job);
}
