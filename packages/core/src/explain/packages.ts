// The repository as packages, each with a few files that between them set off everything that can load there.
import { allMemoryFiles } from '../loader/inventory.ts';
import { type RuleScope, scopeOf } from '../loader/rule-paths.ts';
import { cached, groupBy, memoize } from '../memo.ts';
import { instructionFolders, possibleLaunchFolders } from '../workspace/launch-folders.ts';
import { dirname, isWithin, join, relative } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface ScopedRule {
  path: string;
  /** The folder that the patterns are relative to. */
  base: string;
  scope: RuleScope;
}

/** The root, and each folder with instructions or a package manifest. */
export const packagesOf = memoize((workspace: Workspace): string[] =>
  [...new Set([...instructionFolders(workspace), ...possibleLaunchFolders(workspace)])].sort(),
);

export const scopedRulesOf = memoize((workspace: Workspace): ScopedRule[] =>
  [...allMemoryFiles(workspace).values()].flatMap(({ path, entry, owner }) => {
    const scope = entry.includes('/.claude/rules/') && scopeOf(workspace, path);
    return scope ? { path, scope, base: isWithin(workspace.root, owner) ? owner : workspace.root } : [];
  }),
);

/** Each file's name, under the nearest of `packages`. */
export function filesByPackage(workspace: Workspace, packages: readonly string[]): Map<string, string[]> {
  const nearest = new Map(packages.map((folder) => [folder, folder]));
  const packageOf = (folder: string): string => cached(nearest, folder, () => packageOf(dirname(folder)));
  const byFolder = new Map<string, string>();
  return groupBy(workspace.files, (name) => {
    const folder = name.slice(0, name.lastIndexOf('/') + 1);
    return cached(byFolder, folder, () => packageOf(dirname(workspace.pathOf(name))));
  });
}

/** What a path must start with and hold, in lower case, for a pattern to have a chance. It spares most matching. */
function cluesOf({ base, scope }: ScopedRule): { prefix: string; needle: string }[] {
  return scope.patterns
    .flatMap(({ expanded }) => expanded)
    .filter((pattern) => !pattern.startsWith('!'))
    .map((pattern) => {
      const plain = pattern.split(/[[\\]/, 1)[0]!.toLowerCase();
      const literals = plain.split(/[*?/\s]/);
      const lead = pattern.slice(0, -1).includes('/') ? plain.replace(/^\//, '').split(/[*?\s]/, 1)[0]! : '';
      return {
        prefix: join(base.toLowerCase(), lead),
        needle: literals.reduce((longest, literal) => (literal.length > longest.length ? literal : longest)),
      };
    });
}

/** For each package, the rules that match one of its files, each with the first such file. */
export function triggersByPackage(
  workspace: Workspace,
  files: ReadonlyMap<string, readonly string[]>,
  rules: readonly ScopedRule[],
): Map<string, Map<ScopedRule, string>> {
  const clues = rules.flatMap((rule) => cluesOf(rule).map((clue) => ({ rule, ...clue })));
  const triggersIn = (folder: string, names: readonly string[]) => {
    const triggers = new Map<ScopedRule, string>();
    const start = join(folder.toLowerCase(), '');
    let lowered: string[] | undefined;
    for (const { rule, prefix, needle } of clues) {
      if ((!start.startsWith(prefix) && !prefix.startsWith(start)) || triggers.has(rule)) continue;
      lowered ??= names.map((name) => name.toLowerCase());
      const found = names.find((name, index) => {
        if (!lowered![index]!.includes(needle)) return false;
        const path = workspace.pathOf(name);
        return isWithin(rule.base, path) && rule.scope.matches(relative(rule.base, path));
      });
      if (found) triggers.set(rule, workspace.pathOf(found));
    }
    return triggers;
  };
  return new Map([...files].map(([folder, names]) => [folder, triggersIn(folder, names)]));
}

const triggersOf = memoize((workspace: Workspace) => {
  const rules = scopedRulesOf(workspace);
  const files = rules.length > 0 ? filesByPackage(workspace, packagesOf(workspace)) : new Map<string, string[]>();
  return triggersByPackage(workspace, files, rules);
});

/** One existing file of a package for each scoped rule that can load there. */
export function ruleTriggersIn(workspace: Workspace, folder: string): string[] {
  return [...new Set(triggersOf(workspace).get(folder)?.values())];
}
