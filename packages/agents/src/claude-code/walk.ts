import {
  deliveredText,
  type Delivery,
  type Document,
  entryVisit,
  isWithin,
  join,
  memoize,
  memoizeByKey,
  type Omission,
  type OmissionReason,
  relative,
  type Source,
  type Visit,
  type Workspace,
} from '@claude-lint/core';
import { CAPS } from './caps.ts';
import { hasLoadableExtension, resolvedImportsOf } from './imports.ts';
import { type RuleFile, ruleFilesOf } from './rule-files.ts';
import { type RuleIndex, ruleIndexOf } from './rule-index.ts';
import { scopeOf } from './rule-paths.ts';
import { type Settings, settingsFor } from './settings.ts';
import { behaviourOf } from './versions.ts';

export const MEMORY_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

/** Those of some names that a folder has. Every start and read below the folder asks again. */
export const presentIn = (names: readonly string[]) =>
  memoizeByKey((workspace: Workspace, folder: string) =>
    names.map((name) => join(folder, name)).filter((path) => workspace.entryAt(path)),
  );

export const memoryPathsIn = presentIn(MEMORY_NAMES);

const textWithDefinitions = memoize((document: Document) => deliveredText(document, false));
const textWithoutDefinitions = memoize((document: Document) => deliveredText(document, true));

/** What the model gets of a file when Claude Code loads it as memory. Empty if it counts as absent. */
export function memoryTextOf(workspace: Workspace, path: string): string {
  const document = workspace.documentOf(path);
  if (!document) return '';
  return (behaviourOf(workspace).keepsLinkDefinitions ? textWithDefinitions : textWithoutDefinitions)(document);
}

/** One pass of Claude Code over memory files and their imports, in which each real file is taken once. */
export class Walk {
  readonly omitted: Omission[] = [];
  /** The name under which each path was first taken. */
  #taken = new Map<string, string>();
  /** The rule folders that were gone through. */
  readonly #passes: { index: RuleIndex; isUsers: boolean }[] = [];
  readonly #settings: Settings;

  constructor(
    private readonly workspace: Workspace,
    private readonly launchFolder: string,
    /** The user's approval of external imports holds for start files only. */
    private readonly moment: 'start' | 'on-demand' = 'start',
  ) {
    this.#settings = settingsFor(workspace, launchFolder);
  }

  /** A file and what it imports, depth first. Only the user's own files may always import from anywhere. */
  file(path: string, source: Source, isUsers = false): Delivery[] {
    if (!this.workspace.entryAt(path)) return [];
    return this.#visit(entryVisit(path, this.workspace.realPath(path), source), isUsers, []);
  }

  /** The rules of a folder that need no trigger, and whatever any of its rules import. */
  unscopedRules(owner: string, isUsers = false): Delivery[] {
    return this.#rules(owner, isUsers).filter(({ realPath }) => !scopeOf(this.workspace, realPath));
  }

  /** The rules of a folder whose `paths` match a file, taken relative to `base`. */
  scopedRules(owner: string, base: string, touched: string, isUsers = false): Delivery[] {
    if (touched === base || !isWithin(base, touched)) return [];
    const name = relative(base, touched);
    return this.#rules(owner, isUsers, name).flatMap((delivery) => {
      const scope = scopeOf(this.workspace, delivery.realPath);
      return scope?.matches(name) ? { ...delivery, pattern: scope.patternFor(name) } : [];
    });
  }

  /** A nested folder's rules: each of the two kinds is looked for as if the other had not been. */
  nestedRules(owner: string, touched: string): Delivery[] {
    if (ruleFilesOf(this.workspace, owner).length === 0) return [];
    const [before, passes] = [new Map(this.#taken), this.#passes.length];
    const unscoped = this.unscopedRules(owner);
    const afterUnscoped = this.#taken;
    this.#taken = before;
    this.#passes.length = passes;
    const scoped = this.scopedRules(owner, owner, touched);
    this.#taken = new Map([...this.#taken, ...afterUnscoped]);
    return [...unscoped, ...scoped];
  }

  #rules(owner: string, isUsers: boolean, name?: string): Delivery[] {
    if (ruleFilesOf(this.workspace, owner).length === 0) return [];
    const index = ruleIndexOf(this.workspace, owner);
    const delivered = index.toVisit(this.#taken.keys(), name).flatMap((rule) => this.#rule(rule, isUsers));
    this.#passes.push({ index, isUsers });
    return delivered;
  }

  /** A rule that an earlier pass left out counts as taken, as it would be had it been visited. */
  #firstName(realPath: string): string | undefined {
    const wasSkipped = this.#passes.some(
      ({ index, isUsers }) =>
        index.maySkip(realPath) && !this.#settings.isExcluded(realPath) && !this.#isDenied(realPath, isUsers),
    );
    return this.#taken.get(realPath) ?? (wasSkipped ? realPath : undefined);
  }

  #isDenied(path: string, isUsers: boolean): boolean {
    return !isUsers && behaviourOf(this.workspace).skipsDeniedFiles && this.#settings.isDenied(path);
  }

  #rule({ path, realPath }: RuleFile, isUsers: boolean): Delivery[] {
    const visit = { ...entryVisit(realPath, realPath, 'rule'), entry: path };
    if (path !== realPath && this.#isExternal(realPath, isUsers)) return this.#omit(visit, 'external');
    if (path !== realPath && this.#settings.isExcluded(path)) return this.#omit(visit, 'excluded');
    return this.#visit(visit, isUsers, []);
  }

  #isExternal(path: string, isUsers: boolean): boolean {
    const isApproved = this.moment === 'start' && this.#settings.approvesExternalImports;
    return !isUsers && !isApproved && !isWithin(this.launchFolder, path);
  }

  #omit(visit: Visit, reason: OmissionReason, cause?: string): [] {
    this.omitted.push({ ...visit, reason, cause });
    return [];
  }

  #visit(visit: Visit, isUsers: boolean, delivered: Delivery[]): Delivery[] {
    const { workspace } = this;
    const { path, realPath } = visit;
    if (!realPath) return this.#omit(visit, 'dangling');
    if (visit.importedBy && [path, realPath].some((name) => this.#isExternal(name, isUsers)))
      return this.#omit(visit, 'external');
    const firstName = this.#firstName(realPath);
    if (firstName) return this.#omit(visit, 'duplicate', firstName);
    if (visit.hops > CAPS.importHops) return this.#omit(visit, 'too-deep');
    if (this.#settings.isExcluded(path)) return this.#omit(visit, 'excluded');
    if (this.#isDenied(path, isUsers)) return this.#omit(visit, 'denied');
    const isLoadable = hasLoadableExtension(path);
    if (isLoadable || !behaviourOf(workspace).ignoresUnloadableLinks) this.#taken.set(realPath, path);
    if (!isLoadable) return this.#omit(visit, 'extension');

    const document = workspace.documentOf(realPath);
    if (!document) return this.#omit(visit, workspace.contentOf(path) === 'too-large' ? 'too-large' : 'unreadable');
    const text = memoryTextOf(workspace, realPath);
    if (!text) return this.#omit(visit, 'empty');

    const file: Delivery = { ...visit, realPath, document, text, truncated: false };
    delivered.push(file);
    for (const { at, target } of resolvedImportsOf(workspace, realPath)) {
      const imported = { ...entryVisit(target, workspace.realPath(target), 'import'), entry: visit.entry };
      this.#visit({ ...imported, hops: visit.hops + 1, importedBy: { file, at } }, isUsers, delivered);
    }
    return delivered;
  }
}
