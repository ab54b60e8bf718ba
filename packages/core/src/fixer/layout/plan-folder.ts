import { deliveredIn } from './layouts.ts';
import { memoryTextOf } from '../../loader/walk.ts';
import { settingsFor } from '../../loader/settings.ts';
import type { Document } from '../../markdown/document.ts';
import { bomLength, gapAfter, joinBlocks, type Range, sliceWith, type Splice } from '../../markdown/text.ts';
import { generatedBlocksOf } from '../../prose/generated.ts';
import { isFileNameTitle } from '../../prose/wiring.ts';
import type { Layout } from '../../workspace/config.ts';
import { dirname, join, relative } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { combine, type Edit, type Plan, type Refusal, splice } from '../plan.ts';
import { type Relocation, respell } from '../respell.ts';
import { bridgeIn, isBridge, needsBridge, objectionToBridge, refuseBridge } from './bridge.ts';
import { type Folder, pointsBack } from './folder.ts';
import { mergeInto } from './merge.ts';
import { divide, type Division, wiringIn } from './texts.ts';

const STUB = '@AGENTS.md';

/** Where each layout keeps text that is for Claude Code alone. A rule loads like CLAUDE.md, but hides no AGENTS.md. */
export const OWN_TEXT: Record<Layout, string> = {
  import: 'CLAUDE.md',
  symlink: '.claude/CLAUDE.md',
  native: '.claude/rules/claude-code.md',
};

/** The new targets of links and imports, where several folders' files move at once. */
export type Retargeting = Omit<Relocation, 'folder'>;

function edit(...edits: Edit[]): Plan {
  return { edits, effect: {} };
}

/** The folder's AGENTS.md, if it has text of its own that may begin to load. What is excluded today must stay out. */
export function awaitedIn(workspace: Workspace, { agentsMd, agentsRole, slots }: Folder): string[] {
  const { isExcluded } = settingsFor(workspace, workspace.root);
  const staysOut = slots.some(({ path, role }) => role !== 'absent' && isExcluded(path));
  return (agentsRole === 'text' || agentsRole === 'pointer') && !staysOut ? [agentsMd] : [];
}

function retitle(document: Document): Splice[] {
  const title = document.lines.find((line) => line.start >= document.bodyStart && /^#/.test(document.slice(line)));
  const at = title && isFileNameTitle(document.slice(title)) ? document.slice(title).search(/CLAUDE/i) : -1;
  return at === -1 ? [] : [{ start: title!.start + at, end: title!.start + at + 'CLAUDE'.length, text: 'AGENTS' }];
}

function pointerLinesOf(document: Document): Range[] {
  const lines = document.lines.filter(
    (line) => pointsBack(document.slice(line)) && !document.isInCodeBlock(line.start),
  );
  return lines.map(({ start, next }) => ({ start, end: next }));
}

class FolderPlanner {
  readonly #divisions: Division[];
  readonly #sources: Division[];
  readonly #eol: string;

  constructor(
    private readonly workspace: Workspace,
    private readonly folder: Folder,
    private readonly layout: Layout,
    private readonly retargeting: Retargeting,
  ) {
    this.#divisions = divide(workspace, folder, layout);
    this.#sources = this.#divisions.filter(({ shared }) => shared.length > 0);
    this.#eol = (this.#divisions[0]?.document ?? workspace.documentOf(folder.agentsMd))?.eol ?? '\n';
  }

  plan(): Plan | Refusal {
    const { workspace, folder } = this;
    const objection = this.#objection();
    if (objection) return { refused: objection };
    const claudes = { import: () => this.#stub(), symlink: () => this.#link(), native: () => this.#vacate() }[
      this.layout
    ]();
    if ('refused' in claudes) return claudes;

    const plan = combine(this.#share(), claudes);
    const moved = new Set(plan.edits.flatMap((one) => (one.kind === 'move' ? one.from : [])));
    return {
      edits: plan.edits.filter(({ kind, path }) => kind !== 'remove' || !moved.has(path)),
      effect: {
        shares: [folder.agentsMd],
        loads: awaitedIn(workspace, folder),
        repeats: [folder.agentsMd, ...folder.slots.map(({ path }) => path)].map((path) =>
          memoryTextOf(workspace, path),
        ),
      },
    };
  }

  #objection(): string | undefined {
    const { workspace, folder, layout } = this;
    const fixed = folder.slots.find(
      (slot) => slot.role === 'untouchable' && (slot === folder.claudeMd || layout === 'native'),
    );
    const name = fixed ? fixed.path : folder.agentsRole === 'untouchable' && folder.agentsMd;
    if (name)
      return `${workspace.nameOf(name)} is ignored, unreadable or leads outside the repository. Remove it, or track it in git.`;
    for (const { slot, document, own } of this.#divisions) {
      const block = generatedBlocksOf(document).find(({ start }) =>
        own.some((range) => range.start <= start && start < range.end),
      );
      if (!block) continue;
      const place = `${workspace.nameOf(slot.path)}:${document.positionAt(block.start).line}`;
      if (slot.path !== join(folder.path, OWN_TEXT[layout]))
        return `The generated block at ${place} would have to move. Point its generator at AGENTS.md first.`;
      if (workspace.textOf(folder.agentsMd)?.includes(document.slice(block).trim())) {
        return `The generated block at ${place} stands in AGENTS.md too, and would arrive twice. Use --layout symlink, or generate it into AGENTS.md only.`;
      }
    }
  }

  /** Parts of a file as they must read in `destination`. */
  #textOf({ slot, document }: Division, ranges: readonly Range[], destination: string, more: Splice[] = []): string {
    const splices = [
      ...respell(this.workspace, slot.path, { ...this.retargeting, folder: dirname(destination) }),
      ...more,
    ];
    return joinBlocks(
      ranges.map((range) => sliceWith(document.text, range, splices)),
      this.#eol,
    );
  }

  #sharedText(sources: Division[]): string {
    return joinBlocks(
      sources.map((source) => this.#textOf(source, source.shared, this.folder.agentsMd, retitle(source.document))),
      this.#eol,
    );
  }

  #ownText(divisions: Division[]): string {
    const destination = join(this.folder.path, OWN_TEXT[this.layout]);
    return joinBlocks(
      divisions.map((division) => this.#textOf(division, division.own, destination)),
      this.#eol,
    );
  }

  /** Brings the shared text into AGENTS.md. */
  #share(): Plan {
    const { workspace, folder } = this;
    const { agentsMd, agentsRole } = folder;
    const [first, ...others] = this.#sources;
    if (!first) {
      const foreign = agentsRole === 'text' ? undefined : folder.slots.find(({ role }) => role === 'foreign');
      return foreign
        ? edit({ kind: 'link', path: agentsMd, target: relative(folder.path, workspace.realPath(foreign.path)!) })
        : edit();
    }
    const existing = agentsRole === 'text' || agentsRole === 'pointer' ? workspace.documentOf(agentsMd)! : undefined;
    const unpoint = existing ? pointerLinesOf(existing).map((line) => ({ ...line, text: '' })) : [];
    if (existing && agentsRole === 'text') {
      const insertions = mergeInto(existing, workspace.parse(this.#sharedText(this.#sources)));
      return splice(agentsMd, [...unpoint, ...insertions]);
    }

    const { slot, document, shared, own } = first;
    const rest = existing
      ? sliceWith(existing.text, { start: bomLength(existing.text), end: existing.text.length }, unpoint)
      : '';
    const title = rest
      .split('\n')
      .filter((line) => !isFileNameTitle(line))
      .join('\n')
      .trim();
    const start = Math.max(document.bodyStart, bomLength(document.text));
    const appended = this.#sharedText(others);
    const lastShared = { start: shared.at(-1)!.start, end: shared.at(-1)!.end };
    const isKept = (part: Splice) => shared.some((range) => range.start <= part.start && part.end <= range.end);
    const splices = [
      ...(title ? [{ start, end: start, text: title + this.#eol.repeat(2) }] : []),
      ...[...respell(workspace, slot.path, { ...this.retargeting, folder: folder.path }), ...retitle(document)].filter(
        isKept,
      ),
      ...own.map((range) => ({ ...range, text: '' })),
      ...(appended
        ? [
            {
              start: document.text.length,
              end: document.text.length,
              text: gapAfter(document.slice(lastShared), this.#eol) + appended,
            },
          ]
        : []),
    ];
    return combine(splice(slot.path, splices), edit({ kind: 'move', from: slot.path, path: agentsMd }));
  }

  /** A link to a third file stays a source of Claude's text unless AGENTS.md has taken it over. */
  #foreignImports(destination: string): string[] {
    const { workspace, folder } = this;
    const foreign = folder.slots.filter(({ role }) => role === 'foreign');
    const kept = folder.agentsRole === 'text' || this.#sources.length > 0 ? foreign : foreign.slice(1);
    return kept.map(
      ({ path }) =>
        `@${relative(dirname(destination), workspace.realPath(path)!)
          .replace(/^(?!\.)/, './')
          .replaceAll(' ', '\\ ')}`,
    );
  }

  /** Adds to a CLAUDE.md whose text all stays. */
  #extend(division: Division, appended: string): Plan {
    const { slot, document } = division;
    const eol = this.#eol;
    const end = document.text.length;
    const splices = respell(this.workspace, slot.path, { ...this.retargeting, folder: this.folder.path });
    if (appended) splices.push({ start: end, end, text: gapAfter(document.text, eol) + appended });
    if (slot.role === 'stub') return splice(slot.path, splices);
    const [line] = wiringIn(this.workspace, this.folder, slot).filter(
      ({ start }) => document.nodesAt(start)[0]?.type === 'paragraph',
    );
    const top = Math.max(document.bodyStart, bomLength(document.text));
    const stub = line
      ? { start: line.start, end: document.lineAt(line.start).end, text: STUB }
      : { start: top, end: top, text: STUB + eol + eol };
    return splice(slot.path, [...splices.filter(({ start }) => start < stub.start || start >= stub.end), stub]);
  }

  #stub(): Plan | Refusal {
    const { workspace, folder } = this;
    const { claudeMd, dotClaudeMd } = folder;
    const bridge = this.#bridge();
    if ('refused' in bridge) return bridge;
    const staying = this.#divisions.find(({ slot, shared }) => slot === claudeMd && shared.length === 0);
    const clearsDot =
      dotClaudeMd.role !== 'untouchable' &&
      workspace.entryAt(dotClaudeMd.path) &&
      !isBridge(workspace, dotClaudeMd.path);
    const dot = bridge.edits.length === 0 && clearsDot ? edit({ kind: 'remove', path: dotClaudeMd.path }) : bridge;
    const moving = this.#divisions.filter((division) => division !== staying);
    const own = joinBlocks([...this.#foreignImports(claudeMd.path), this.#ownText(moving)], this.#eol);
    if (staying) return combine(this.#extend(staying, own), dot);
    // Front matter counts as such only at the top.
    const frontMatter = own.slice(0, workspace.parse(own).bodyStart);
    const text = joinBlocks([frontMatter, STUB, own.slice(frontMatter.length)], this.#eol);
    return combine(edit({ kind: 'write', path: claudeMd.path, text }), dot);
  }

  #bridge(): Plan | Refusal {
    const { workspace, folder } = this;
    const { path, role } = folder.dotClaudeMd;
    if (!needsBridge(workspace, folder.path) || isBridge(workspace, path)) return edit();
    const objection =
      role === 'untouchable' ? `${workspace.nameOf(path)} is in its place.` : objectionToBridge(workspace, folder.path);
    if (!objection) return edit(bridgeIn(folder.path));
    // An AGENTS.md that did not arrive has nothing to lose in the folders below; the proof checks that.
    const onlyAdds =
      this.#sources.length === 0 && folder.slots.every((slot) => slot.role !== 'link' && slot.role !== 'foreign');
    const arrives = deliveredIn(workspace, folder.path).some(
      ({ realPath }) => realPath === workspace.realPath(folder.agentsMd),
    );
    return onlyAdds && !arrives ? edit() : refuseBridge(objection);
  }

  #link(): Plan | Refusal {
    const { workspace, folder } = this;
    const { claudeMd, dotClaudeMd } = folder;
    const link =
      claudeMd.role === 'link' && folder.agentsRole === 'text'
        ? edit()
        : edit({ kind: 'link', path: claudeMd.path, target: 'AGENTS.md' });
    const imports = this.#foreignImports(dotClaudeMd.path);
    const holders = this.#divisions.filter(({ own }) => own.length > 0);
    const isInPlace =
      imports.length === 0 &&
      holders.length === 1 &&
      holders[0]!.slot === dotClaudeMd &&
      dotClaudeMd.role === 'text' &&
      holders[0]!.shared.length === 0;
    const text = joinBlocks([...imports, this.#ownText(holders)], this.#eol);
    if (isInPlace) return link;
    if (dotClaudeMd.role === 'untouchable')
      return text
        ? {
            refused: `Claude's own text has no place, since ${workspace.nameOf(dotClaudeMd.path)} is taken. Use --layout import.`,
          }
        : link;
    if (text) return combine(link, edit({ kind: 'write', path: dotClaudeMd.path, text }));
    return workspace.entryAt(dotClaudeMd.path) && workspace.placeOf(dotClaudeMd.path) === dotClaudeMd.path
      ? combine(link, edit({ kind: 'remove', path: dotClaudeMd.path }))
      : link;
  }

  #vacate(): Plan | Refusal {
    const { workspace, folder } = this;
    const path = join(folder.path, OWN_TEXT.native);
    const text = joinBlocks([...this.#foreignImports(path), this.#ownText(this.#divisions)], this.#eol);
    if (text && workspace.entryAt(path))
      return { refused: `Claude's own text would go to ${workspace.nameOf(path)}, which is taken. Rename that rule.` };
    const present = folder.slots.filter((slot) => workspace.entryAt(slot.path));
    return edit(
      ...present.map((slot): Edit => ({ kind: 'remove', path: slot.path })),
      ...(text ? [{ kind: 'write', path, text } as const] : []),
    );
  }
}

/** The edits that put one folder into a layout, whatever state it is in. References from other files are not among them. */
export function planFolder(
  workspace: Workspace,
  folder: Folder,
  layout: Layout,
  retargeting: Retargeting = {},
): Plan | Refusal {
  return new FolderPlanner(workspace, folder, layout, retargeting).plan();
}
