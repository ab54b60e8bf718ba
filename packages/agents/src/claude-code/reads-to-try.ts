// Files whose reading would load a scoped rule, for the proof.
import { isInRulesFolder, isWithin, join, ownerOf, relative, type Workspace } from '@claude-lint/core';
import { matchesSomeFile } from './matching-files.ts';
import { RuleScope, scopeOf } from './rule-paths.ts';

/** A name for each pattern of a scope to match. */
function triggersOf(workspace: Workspace, owner: string, scope: RuleScope): string[] {
  const invented = scope.patterns
    .flatMap(({ expanded }) => expanded[0] ?? [])
    .map((pattern) =>
      pattern.replace(
        /\\(.)|\[(\w)[^\]]*\]|([*?]+)/g,
        (_, literal?: string, first?: string) => literal ?? first ?? 'x',
      ),
    )
    .map((name) =>
      name
        .split('/')
        .filter((part) => part !== '' && part !== '.' && part !== '..')
        .join('/'),
    )
    .map((name) => (/\.\w+$/.test(name) ? name : `${name}/x`))
    .filter((name) => !name.startsWith('/') && scope.matches(name));
  if (invented.length > 0) return invented.map((name) => join(owner, name));
  const paths = workspace.files.map((name) => workspace.pathOf(name));
  return [paths.find((path) => isWithin(owner, path) && scope.matches(relative(owner, path))) ?? []].flat();
}

/** A pattern that matches no file may be respelled: nothing is lost by a name that only it would match. */
function scopesToTry(before: Workspace, after: Workspace, rule: string): (RuleScope | undefined)[] {
  const [was, is] = [scopeOf(before, rule), scopeOf(after, rule)];
  if (was === is) return [was];
  if (!was || !is) return [was, is];
  const live = was.patterns.filter(({ written }) => matchesSomeFile(before, ownerOf(before, rule), written));
  return [live.length > 0 ? new RuleScope(live) : undefined, is];
}

export function readsToTry(before: Workspace, after: Workspace, entries: readonly string[]): string[] {
  return entries
    .filter((entry) => isInRulesFolder(before, entry) && isWithin(before.root, entry))
    .flatMap((rule) =>
      scopesToTry(before, after, rule).flatMap((scope) =>
        scope ? triggersOf(before, ownerOf(before, rule), scope) : [],
      ),
    );
}
