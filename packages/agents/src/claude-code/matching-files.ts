// Which existing files one pattern of a `paths` field matches.
import { candidatesFor, memoizeByKey, type Workspace } from '@claude-lint/core';
import { type PathPattern, readPatterns, RuleScope } from './rule-paths.ts';
import { behaviourOf } from './versions.ts';

function patternsIn(workspace: Workspace, written: string): PathPattern[] {
  return readPatterns(written, behaviourOf(workspace).nestedBraces);
}

export function* filesMatching(workspace: Workspace, base: string, written: string): Generator<string> {
  for (const pattern of patternsIn(workspace, written).flatMap(({ expanded }) => expanded)) {
    const scope = new RuleScope([{ written, expanded: [pattern] }]);
    for (const name of candidatesFor(workspace, base, pattern)) if (scope.matches(name)) yield name;
  }
}

const matchesByKey = memoizeByKey((workspace: Workspace, key: string) => {
  const [base, written] = key.split('\0') as [string, string];
  return !filesMatching(workspace, base, written).next().done;
});

/** Whether one pattern of a `paths` field matches a file below `base`. */
export function matchesSomeFile(workspace: Workspace, base: string, written: string): boolean {
  return matchesByKey(workspace, `${base}\0${written}`);
}
