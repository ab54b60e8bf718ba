import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import type { Load } from '../../../core/src/agent/delivery.ts';
import { overlay, type Replacement } from '../../../core/src/workspace/tree.ts';
import { Workspace } from '../../../core/src/workspace/workspace.ts';
import { agents } from '../list.ts';
import { ruleFilesOf } from './rule-files.ts';
import { readPatterns, RuleScope } from './rule-paths.ts';
import { ClaudeSession } from './session.ts';
import * as ruleIndex from './rule-index.ts';

test('a name that a pattern matches has its clues', () => {
  const pieces = ['a', 'B', 'ab', '.ts', '/', '/', '*', '**', '?', '[a]', '\\a', '{a,b/}', '!', ' ', 'σ', '.'];
  const patterns = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((all) => all.join(''));
  const parts = ['a', 'b', 'AB', 'a.ts', 'ς'];
  const names = parts.flatMap((a) => [
    a,
    ...parts.flatMap((b) => [`${a}/${b}`, ...parts.map((c) => `${a}/${b}/${c}`)]),
  ]);
  let matches = 0;
  fc.assert(
    fc.property(patterns, (pattern) => {
      const scope = new RuleScope(readPatterns(pattern, true));
      const clues = ruleIndex.cluesOf(scope);
      return names
        .filter((name) => scope.matches(name) && ++matches)
        .map((name) => name.toLowerCase())
        .every((name) => clues.some(({ lead, needle }) => name.startsWith(lead) && name.includes(needle)));
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(matches).toBeGreaterThan(1000);
});

const RULES = ['', 'p/'].flatMap((owner) => ['a', 'b', 'c'].map((name) => `/r/${owner}.claude/rules/${name}.md`));
const FILES = [...RULES, '/r/CLAUDE.md', '/r/CLAUDE.local.md', '/r/p/CLAUDE.md', '/r/p/q/CLAUDE.md', '/r/doc.md'];

const anyFile = fc.constantFrom(...FILES);
const contents: fc.Arbitrary<Replacement> = fc.oneof(
  { weight: 1, arbitrary: anyFile.map((link) => ({ link })) },
  {
    weight: 9,
    arbitrary: fc
      .tuple(fc.constantFrom('', '**/*.ts', 'p/q/**', 'q/*.go', '*.rs'), fc.option(anyFile, { freq: 2 }))
      .map(([paths, target]) => ({
        text: `${paths && `---\npaths: "${paths}"\n---\n`}Text ${target ? `@${target}` : ''}`,
      })),
  },
);

function observe(files: Replacement[], excluded: string): unknown[] {
  const changes = new Map(FILES.map((path, index) => [path, files[index]!]));
  changes.set('/r/.claude/settings.json', { text: JSON.stringify({ claudeMdExcludes: [excluded] }) });
  const tree = overlay(
    { kindOf: () => undefined, list: () => [], read: () => 'unreadable', linkTarget: () => '' },
    changes,
  );
  const workspace = new Workspace({ root: '/r', tree, listFiles: () => [], config: {}, agents });
  const summaryOf = ({ delivered, omitted }: Load) => [
    delivered.map(({ path, entry, pattern }) => [path, entry, pattern]),
    // That an excluded rule was passed over although it did not match is the one thing that goes unsaid.
    omitted
      .filter(({ reason, source }) => reason !== 'excluded' || source !== 'rule')
      .map(({ path, reason, cause }) => [path, reason, cause]),
  ];
  return ['/r', '/r/p'].flatMap((folder) => {
    const conversation = new ClaudeSession(workspace, { folder });
    const touches = ['/r/p/q/x.go', '/r/p/x.ts', '/r/x.rs'].map((path) => conversation.touch(path));
    return [conversation.start, ...touches].map(summaryOf);
  });
}

test('skipping rules changes nothing that a pass finds', () => {
  const visitsAll = (workspace: Workspace, owner: string) =>
    ({ maySkip: () => false, toVisit: () => ruleFilesOf(workspace, owner) }) as unknown as ruleIndex.RuleIndex;
  const trees = fc.array(contents, { minLength: FILES.length, maxLength: FILES.length });
  fc.assert(
    fc.property(trees, anyFile, (files, excluded) => {
      const spy = vi.spyOn(ruleIndex, 'ruleIndexOf').mockImplementation(visitsAll);
      const expected = observe(files, excluded);
      expect(spy).toHaveBeenCalled();
      spy.mockRestore();
      expect(observe(files, excluded)).toEqual(expected);
    }),
    { seed: 1, numRuns: 200 },
  );
});
