import {
  basename,
  cached,
  cancel,
  groupBy,
  isConfidential,
  ownerOf,
  withPathsResolved,
  type Workspace,
} from '@claude-lint/core';
import { asMigrated, meaningfulLines } from '@claude-lint/rules';
import { isRewrapped, relabelled } from './lines.ts';

export type When = 'start' | 'read';

/** A text that the model receives, and the file that holds it. */
export interface Received {
  path: string;
  realPath: string;
  text: string;
  when: When;
}

/** Lines of one file that the model now gets, no longer gets, or gets at the other moment. */
export interface TextChange {
  kind: 'gained' | 'lost' | 'moved';
  path: string;
  /** For `lost`, when they used to arrive; otherwise when they arrive now. */
  when: When;
  lines: string[];
  /** Whether the same lines arrive on the other side too, so that only their number changed. */
  isRepeat: boolean;
  isConfidential: boolean;
}

interface Arrival {
  line: string;
  file: Received;
}

/** The lines that one file has on one side only, and those that went `from` one of its headings `to` another. */
type Edits = Record<'removed' | 'added' | 'from' | 'to', Arrival[]>;

function inOrder(all: Arrival[], some: Arrival[]): Arrival[] {
  const chosen = new Set(some);
  return all.filter((arrival) => chosen.has(arrival));
}

/** What a file's text is known by, whether or not it was migrated: for an agent's main file, its folder. */
export function homeOf(workspace: Workspace, path: string): string {
  return workspace.fileNames.main.includes(basename(path)) ? `${ownerOf(workspace, path)}/` : path;
}

/** Compares what is received in two workspaces by lines. Imports, pointers, the spelling of paths and a migration's rewording do not count. */
export class TextComparison {
  readonly #lineSets = new Map<string, Set<string>>();
  readonly #textIds = new Map<string, number>();
  readonly #edits = new Map<string, Edits>();
  readonly #results = new Map<string, TextChange[]>();
  readonly #resolvedLines = new Map<Arrival, string>();

  constructor(private readonly sides: readonly [before: Workspace, after: Workspace]) {}

  changes(was: Received[], is: Received[]): TextChange[] {
    const [gone, added] = cancel(was, is, (file) => this.#idOf(file));
    if (gone.length + added.length === 0) return [];
    // A change near the root is the same for every package.
    return cached(this.#results, this.#keyOf(gone, added), () => this.#compare(gone, added)).map((change) => {
      const others = change.kind === 'moved' ? [] : change.kind === 'lost' ? is : was;
      const isRepeat = change.lines.every((line) => others.some(({ text }) => this.#holds(text, line)));
      return isRepeat ? { ...change, isRepeat } : change;
    });
  }

  #idOf({ when, text }: Received): string {
    return when + cached(this.#textIds, text, () => this.#textIds.size);
  }

  #keyOf(...sides: Received[][]): string {
    return sides.map((files) => files.map((file) => this.#idOf(file) + file.path).join('\0')).join('\0\0');
  }

  #holds(text: string, line: string): boolean {
    return cached(this.#lineSets, text, () => new Set(meaningfulLines(text))).has(line);
  }

  readonly #resolved = (arrival: Arrival, side: 0 | 1): string =>
    cached(this.#resolvedLines, arrival, () => {
      const workspace = this.sides[side];
      const nameOf = (path: string) => homeOf(workspace, path);
      return asMigrated(withPathsResolved(workspace, arrival.file.realPath, arrival.line, nameOf));
    });

  /** A line is paired within its own file first, so that a common one such as a fence is not taken from another. */
  #editsTo(gone: Received[], added: Received[]): Edits[] {
    const homeIn = ({ when, realPath }: Received) => when + homeOf(this.sides[0], realPath);
    const [earlier, now] = [groupBy(gone, homeIn), groupBy(added, homeIn)];
    const linesOf = ({ text }: Received) => meaningfulLines(text);
    const arrivalsOf = (files: Received[]) => files.flatMap((file) => linesOf(file).map((line) => ({ line, file })));
    return [...new Set([...earlier.keys(), ...now.keys()])].map((home) => {
      const sides = [earlier.get(home) ?? [], now.get(home) ?? []] as const;
      // The root's edit is the same beside each package's own.
      return cached(this.#edits, this.#keyOf(...sides), () => {
        const [was, is] = [arrivalsOf(sides[0]), arrivalsOf(sides[1])];
        const [removed, unpaired] = cancel(...cancel(was, is, ({ line }) => line), this.#resolved);
        const [from, to] = relabelled(sides, linesOf);
        return { removed, added: inOrder(is, unpaired), from, to };
      });
    });
  }

  #compare(gone: Received[], added: Received[]): TextChange[] {
    const edits = this.#editsTo(gone, added);
    const all = (part: keyof Edits) => edits.flatMap((edit) => edit[part]);
    const is = all('added');
    const [left, came] = cancel(all('removed'), is, (one, side) => one.file.when + this.#resolved(one, side));
    const [lost, unmatched] = cancel(left, came, this.#resolved);
    const gained = inOrder(is, unmatched);
    const isGained = new Set(gained);
    const moved = inOrder(is, came).filter((arrival) => !isGained.has(arrival));

    const linesOf = (arrivals: Arrival[]) => arrivals.map(({ line }) => line);
    const isSame = lost[0]?.file.when === gained[0]?.file.when && isRewrapped(linesOf(lost), linesOf(gained));
    return [
      ...this.#byFile('lost', [...(isSame ? [] : lost), ...all('from')]),
      ...this.#byFile('gained', [...(isSame ? [] : gained), ...all('to')]),
      ...this.#byFile('moved', moved),
    ];
  }

  #byFile(kind: TextChange['kind'], arrivals: Arrival[]): TextChange[] {
    return [...groupBy(arrivals, ({ file }) => file)].map(([{ path, realPath, when }, inFile]) => ({
      kind,
      path: realPath,
      when,
      lines: inFile.map(({ line }) => line),
      isRepeat: false,
      isConfidential: isConfidential(this.sides[kind === 'lost' ? 0 : 1], path),
    }));
  }
}
