import { isSecret } from '../workspace/secrets.ts';
import type { Delivery } from '../loader/delivery.ts';
import { settingsFor } from '../loader/settings.ts';
import { cached, memoize } from '../memo.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import { join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { cancel, countLines, meaningfulLines, withPathsResolved } from './lines.ts';
import { changesOf, pathsOf, type Plan } from './plan.ts';
import { entriesReaching } from './reach.ts';
import { type Scenario, scenariosFor } from './scenarios.ts';

/** A change in what an agent receives that the plan did not declare. */
export interface Violation {
  scenario: Scenario;
  change: 'lost' | 'gained';
  line: string;
  file: Delivery;
}

interface Arrival {
  line: string;
  file: Delivery;
}

/** A declared line reaches Codex as written, and Claude Code without its comments. */
function declaredLines(texts: readonly string[] = []): string[] {
  return texts.flatMap((text) => {
    const lines = meaningfulLines(text);
    const bare = text.includes('-->') ? meaningfulLines(text.replace(/<!--(?:(?!<!--)[^])*?-->/g, '')) : [];
    return [...lines, ...bare.filter((line) => !lines.includes(line))];
  });
}

function linesIn({ text, truncated }: Delivery): readonly string[] {
  // A cut leaves half a line.
  return truncated ? meaningfulLines(text).slice(0, -1) : meaningfulLines(text);
}

const lineSetOf = memoize((lines: readonly string[]) => new Set(lines));

function comesThrough(file: Delivery | undefined, paths: ReadonlySet<string>): boolean {
  return file !== undefined && (paths.has(file.realPath) || comesThrough(file.importedBy?.file, paths));
}

class Comparison {
  readonly #textIds = new Map<string, number>();
  readonly #changes = new Map<string, [Arrival[], Arrival[]]>();
  readonly #movedTo: Map<string, string>;
  readonly #added: Map<string, number>;
  readonly #removed: Set<string>;
  readonly #repeated: Set<string>;
  readonly #rewordings = new Map<string, string[][]>();
  readonly #loads: Set<string>;
  readonly #unloads: Set<string>;
  readonly #shared: Set<string>;

  constructor(
    private readonly before: Workspace,
    private readonly after: Workspace,
    { edits, effect }: Plan,
  ) {
    const { rewords = [], renames = [] } = effect;
    const moves = edits.flatMap((edit) => (edit.kind === 'move' ? { from: edit.from, to: edit.path } : []));
    this.#movedTo = new Map([...moves, ...renames].map(({ from, to }) => [from, to]));
    this.#added = countLines(declaredLines([...(effect.adds ?? []), ...rewords.map(({ to }) => to)]));
    this.#removed = new Set(declaredLines(effect.removes));
    this.#repeated = new Set(declaredLines(effect.repeats));
    for (const { from, to } of rewords) {
      for (const line of declaredLines([from])) {
        // A comment that arrived must still arrive: less indentation would have it stripped.
        const heirs = line.includes('-->') ? [...meaningfulLines(to)] : declaredLines([to]);
        cached(this.#rewordings, line, () => []).push(heirs);
      }
    }
    this.#loads = new Set(effect.loads?.map((path) => after.realPath(path) ?? path));
    this.#unloads = new Set(effect.unloads?.map((path) => before.realPath(path) ?? path));
    this.#shared = new Set(effect.shares?.map((path) => after.realPath(path) ?? path));
  }

  violationIn(scenario: Scenario): Violation | undefined {
    const [was, is] = [scenario.deliveries(this.before), scenario.deliveries(this.after)];
    const [goneFiles, newFiles] = cancel(was, is, (file) => file.text);
    const [lost, gained] = this.#lineChanges(goneFiles, newFiles);

    const loss = lost.length > 0 ? this.#undeclaredLoss(lost, was, is) : undefined;
    if (loss) return { scenario, change: 'lost', ...loss };
    const gain = gained.length > 0 ? this.#undeclaredGain(gained, was, newFiles, scenario) : undefined;
    return gain && { scenario, change: 'gained', ...gain };
  }

  /** Most scenarios differ in the same few files, so each such difference is worked out once. */
  #lineChanges(goneFiles: Delivery[], newFiles: Delivery[]): [lost: Arrival[], gained: Arrival[]] {
    const idOf = ({ path, text }: Delivery) => [path, cached(this.#textIds, text, () => this.#textIds.size)];
    return cached(this.#changes, JSON.stringify([goneFiles.map(idOf), newFiles.map(idOf)]), () => {
      const [goneLines, newLines] = cancel(this.#arrivals(goneFiles), this.#arrivals(newFiles), ({ line }) => line);
      return cancel(goneLines, newLines, (arrival, side) => this.#withPathsResolved(arrival, side));
    });
  }

  #undeclaredLoss(lost: Arrival[], was: Delivery[], is: Delivery[]): Arrival | undefined {
    const linesOf = (files: Delivery[]) => ({
      has: (line: string) => files.some((file) => lineSetOf(linesIn(file)).has(line)),
    });
    const present = linesOf(is);
    const unloaded = linesOf(was.filter((file) => comesThrough(file, this.#unloads)));
    return lost.find(({ line }) => {
      if (this.#removed.has(line) || unloaded.has(line) || (this.#repeated.has(line) && present.has(line)))
        return false;
      return !this.#rewordings.get(line)?.some((to) => to.length === 0 || to.some((other) => present.has(other)));
    });
  }

  #undeclaredGain(gained: Arrival[], was: Delivery[], newFiles: Delivery[], scenario: Scenario): Arrival | undefined {
    const loadedBefore = new Set(was.map(({ realPath }) => realPath));
    const mayArrive = (file: Delivery) =>
      scenario.agent === 'codex' && this.#shared.has(file.realPath)
        ? true
        : // Whatever a plan declares, it never starts sending a secret.
          !loadedBefore.has(file.realPath) &&
          comesThrough(file, this.#loads) &&
          !isSecret(this.after, file.path) &&
          !this.#wasExcluded(file, scenario);
    const allowed = countLines(this.#arrivals(newFiles.filter(mayArrive)).map(({ line }) => line));
    const spent = new Map<string, number>();
    return gained.find(({ line }) => {
      spent.set(line, (spent.get(line) ?? 0) + 1);
      return spent.get(line)! > (allowed.get(line) ?? 0) + (this.#added.get(line) ?? 0);
    });
  }

  /** Whether a file is an AGENTS.md whose folder's CLAUDE.md this launch excludes. It must not come in by another name. */
  #wasExcluded({ entry }: Delivery, { agent, launchFolder }: Scenario): boolean {
    const { before, after } = this;
    const inFolder = (name: string) => join(ownerOf(before, entry), name);
    if (agent === 'codex' || after.realPath(entry) !== after.realPath(inFolder('AGENTS.md'))) return false;
    const { isExcluded } = settingsFor(before, launchFolder);
    return ['CLAUDE.md', '.claude/CLAUDE.md'].map(inFolder).some((path) => before.isFile(path) && isExcluded(path));
  }

  #arrivals(files: Delivery[]): Arrival[] {
    return files.flatMap((file) => linesIn(file).map((line) => ({ line, file })));
  }

  /** The line with each import and link replaced by the file that it names, as that file is called afterwards. */
  #withPathsResolved({ line, file }: Arrival, side: 0 | 1): string {
    const workspace = side === 0 ? this.before : this.after;
    return withPathsResolved(workspace, file.realPath, line, (path) => this.#movedTo.get(path) ?? path);
  }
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
