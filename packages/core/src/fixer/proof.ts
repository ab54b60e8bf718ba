// Compares what the agents receive before and after a plan, line by line and each line in its context.
import type { Delivery } from '../loader/delivery.ts';
import { settingsFor } from '../loader/settings.ts';
import { memoryTextOf } from '../loader/walk.ts';
import { cached, memoize } from '../memo.ts';
import { ContextNumbers, type PlacedLine, placedLinesOf } from '../prose/context.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import { twinOf } from '../workspace/mirror.ts';
import { join } from '../workspace/paths.ts';
import { isSecret } from '../workspace/secrets.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Declarations } from './declarations.ts';
import { cancel, countLines, withPathsResolved } from './lines.ts';
import { changesOf, pathsOf, type Plan } from './plan.ts';
import { entriesReaching } from './reach.ts';
import { type Scenario, scenariosFor } from './scenarios.ts';

/** A change in what an agent receives that the plan did not declare. */
export interface Violation {
  scenario: Scenario;
  /** A `displaced` line still arrives, but in another context. */
  change: 'lost' | 'gained' | 'displaced' | 'doubled';
  line: string;
  file: Delivery;
}

/** A line in its context, numbered as it is written and with each path replaced by the file that it leads to. */
interface Line {
  words: string;
  written: number;
  resolved: () => number;
}

interface Arrival extends Line {
  file: Delivery;
}

/** The proof's only exemptions. */
const saysSomething = ({ kind }: PlacedLine) => kind !== 'import' && kind !== 'title';

const withoutContext = ({ start, end, kind, words }: PlacedLine): PlacedLine => ({
  start,
  end,
  kind,
  words,
  text: words,
});

const wordsAmong = memoize((lines: readonly Line[]) => new Set(lines.map(({ words }) => words)));
const writtenAmong = memoize((lines: readonly Line[]) => new Set(lines.map(({ written }) => written)));
const resolvedAmong = memoize((lines: readonly Line[]) => new Set(lines.map(({ resolved }) => resolved())));

function standsIn(texts: readonly (readonly Line[])[], { written, resolved }: Line): boolean {
  return (
    texts.some((lines) => writtenAmong(lines).has(written)) ||
    texts.some((lines) => resolvedAmong(lines).has(resolved()))
  );
}

function comesThrough(file: Delivery | undefined, paths: ReadonlySet<string>): boolean {
  return file !== undefined && (paths.has(file.realPath) || comesThrough(file.importedBy?.file, paths));
}

class Comparison {
  readonly #declared: Declarations;
  readonly #edited: Set<string>;
  readonly #numbers = new ContextNumbers();
  readonly #textIds = new Map<string, number>();
  readonly #lines = new Map<string, Line[]>();
  readonly #changes = new Map<string, [Arrival[], Arrival[]]>();
  #sourceLines?: Line[];

  constructor(
    private readonly before: Workspace,
    private readonly after: Workspace,
    plan: Plan,
  ) {
    this.#declared = new Declarations(before, after, plan);
    this.#edited = new Set(pathsOf(plan));
  }

  violationIn(scenario: Scenario): Violation | undefined {
    const [was, is] = [scenario.deliveries(this.before), scenario.deliveries(this.after)];
    const [goneFiles, newFiles] = cancel(was, is, (file) => file.text);
    const [lost, gained] = this.#lineChanges(goneFiles, newFiles);

    const loss = lost.length > 0 ? this.#undeclaredLoss(lost, was, is) : undefined;
    if (loss) {
      const isDisplaced = is.some((file) => wordsAmong(this.#linesIn(this.after, file)).has(loss.words));
      return { scenario, change: isDisplaced ? 'displaced' : 'lost', line: loss.words, file: loss.file };
    }
    if (gained.length === 0) return;
    const double = gained.find(
      ({ file }) => hasTwinAmong(this.after, file, is) && !hasTwinAmong(this.before, file, was),
    );
    const gain = double ?? this.#undeclaredGain(gained, was, newFiles, scenario);
    return gain && { scenario, change: double ? 'doubled' : 'gained', line: gain.words, file: gain.file };
  }

  #idOf({ realPath, text }: Pick<Delivery, 'realPath' | 'text'>): string {
    return `${cached(this.#textIds, text, () => this.#textIds.size)} ${realPath}`;
  }

  #linesIn(side: Workspace, file: Pick<Delivery, 'realPath' | 'text' | 'truncated'>): Line[] {
    return cached(this.#lines, `${side === this.before} ${this.#idOf(file)}`, () => {
      const declared = this.#declared;
      const written = this.#numbers.numbering((line) => declared.nameOf(line) ?? line.text);
      const resolved = this.#numbers.numbering(
        (line) =>
          declared.nameOf(line) ??
          (line.kind === 'code'
            ? line.text
            : declared.withRenames(
                withPathsResolved(side, file.realPath, line.text, (path) => declared.placeOf(path)),
              )),
      );
      const placed = placedLinesOf(side.parse(file.text)).filter(saysSomething);
      const lines = declared.restores.has(file.realPath) ? placed.map(withoutContext) : placed;
      // A cut leaves half a line, and takes from the one before it what that leaned on.
      return (file.truncated ? lines.slice(0, -2) : lines).map((line) => ({
        words: line.words,
        written: written(line),
        resolved: () => resolved(line),
      }));
    });
  }

  #arrivals(side: Workspace, files: Delivery[]): Arrival[] {
    return files.flatMap((file) => this.#linesIn(side, file).map((line) => ({ ...line, file })));
  }

  /** Most scenarios differ in the same few files, so each such difference is worked out once. */
  #lineChanges(goneFiles: Delivery[], newFiles: Delivery[]): [lost: Arrival[], gained: Arrival[]] {
    const key = JSON.stringify(
      [goneFiles, newFiles].map((files) => files.map((file) => this.#idOf(file) + file.entry)),
    );
    return cached(this.#changes, key, () => {
      const [gone, added] = [this.#arrivals(this.before, goneFiles), this.#arrivals(this.after, newFiles)];
      return cancel(...cancel(gone, added, ({ written }) => written), ({ resolved }) => resolved());
    });
  }

  #undeclaredLoss(lost: Arrival[], was: Delivery[], is: Delivery[]): Arrival | undefined {
    const { removed, repeated, heirs, unloads } = this.#declared;
    const present = is.map((file) => this.#linesIn(this.after, file));
    const unloaded = was.filter((file) => comesThrough(file, unloads)).map((file) => this.#linesIn(this.before, file));
    const isPresent = (words: string) => present.some((lines) => wordsAmong(lines).has(words));
    return lost.find((line) => {
      if (removed.has(line.words) || standsIn(unloaded, line)) return false;
      if (repeated.has(line.words) && standsIn(present, line)) return false;
      return !heirs.get(line.words)?.some((to) => to.length === 0 || to.some(isPresent));
    });
  }

  #undeclaredGain(gained: Arrival[], was: Delivery[], newFiles: Delivery[], scenario: Scenario): Arrival | undefined {
    const { added, loads, grows, shares } = this.#declared;
    const loadedBefore = new Set(was.map(({ realPath }) => realPath));
    const mayArrive = (file: Delivery) => {
      if (scenario.agent === 'codex' && shares.has(file.realPath)) return true;
      const isDeclared = grows.has(file.realPath) || (!loadedBefore.has(file.realPath) && comesThrough(file, loads));
      // Whatever a plan declares, it never starts sending a secret.
      return isDeclared && !isSecret(this.after, file.path) && !this.#wasExcluded(file, scenario);
    };
    const allowed = countLines(
      newFiles.filter(mayArrive).flatMap((file) => {
        const lines = this.#linesIn(this.after, file);
        return this.#edited.has(file.realPath) ? this.#inOldContext(lines) : lines.map(({ written }) => written);
      }),
    );
    const spare = new Map<string, number>();
    return gained.find(({ written, words }) => {
      if (allowed.get(written)) return !allowed.set(written, allowed.get(written)! - 1);
      spare.set(words, (spare.get(words) ?? added.get(words) ?? 0) - 1);
      return spare.get(words)! < 0;
    });
  }

  /** The numbers of those lines that stood in the same context before, in one of the files that the plan edits. */
  readonly #inOldContext = memoize((lines: Line[]): number[] =>
    lines.filter((line) => standsIn([this.#sources()], line)).map(({ written }) => written),
  );

  #sources(): Line[] {
    const { before } = this;
    return (this.#sourceLines ??= [...this.#edited].flatMap((path) => {
      const texts = before.isFile(path) ? [before.textOf(path)?.trim() ?? '', memoryTextOf(before, path)] : [];
      return texts.flatMap((text) =>
        this.#linesIn(before, { realPath: before.realPath(path)!, text, truncated: false }),
      );
    }));
  }

  /** Whether a file carries the text of a folder that this launch excludes. That must not come in by another name. */
  #wasExcluded({ entry }: Delivery, { agent, launchFolder }: Scenario): boolean {
    const { before } = this;
    const names = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].map((name) => join(ownerOf(before, entry), name));
    if (agent === 'codex' || (!names.some((path) => path === entry && this.#edited.has(path)) && entry !== names[2]))
      return false;
    const { isExcluded } = settingsFor(before, launchFolder);
    return names.some((path) => before.isFile(path) && isExcluded(path));
  }
}

function hasTwinAmong(workspace: Workspace, file: Delivery, files: readonly Delivery[]): boolean {
  const twin = twinOf(workspace, file.realPath);
  return twin !== undefined && files.some(({ realPath }) => realPath === twin);
}

/** Simulates both agents before and after a plan. Yields at most one violation a scenario; none means proven. */
export function* violationsOf(before: Workspace, plan: Plan): Generator<Violation> {
  const after = before.with(changesOf(before, plan));
  const comparison = new Comparison(before, after, plan);
  for (const scenario of scenariosFor(before, after, entriesReaching(before, pathsOf(plan)))) {
    const violation = comparison.violationIn(scenario);
    if (violation) yield violation;
  }
}
