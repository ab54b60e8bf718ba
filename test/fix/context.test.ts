// No fix takes a block out of its context or puts it into a new one. Nothing here is shared with the fixer's proof.
import type { Config } from '@claude-lint/core';
import { run } from '@claude-lint/engine';
import { type LaidOutTree, withTree } from '@claude-lint/probe';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../support/fuzz.ts';
import { commit, edit } from '../support/history.ts';
import { restore, snapshotOf } from '../support/snapshot.ts';
import { workspaceOf } from '../support/tree.ts';
import { type Arranged, ARRANGEMENTS, type Effect, FOLDERS, SKELETON } from './context-arrangements.ts';
import { type Arrivals, arrivalsIn, CLAUDE_AT_ROOT, CODEX_AT_ROOT, faultsBetween, keyOf } from './context-oracle.ts';

const configs: fc.Arbitrary<Config> = fc
  .boolean()
  .map((eachEmphasised) => ({ rules: { 'no-compaction-loss': ['warn', { eachEmphasised }] } }));

/** The arrangements share the time that one property gets. */
function parameters() {
  const { interruptAfterTimeLimit: limit, ...rest } = fuzzing(12);
  return {
    ...rest,
    unbiased: true,
    includeErrorInReport: true,
    ...(limit && { interruptAfterTimeLimit: limit / ARRANGEMENTS.length }),
  };
}

function effectsBetween(before: Arrivals, after: Arrivals): Effect[] {
  const gains = (situation: string) => {
    const had = new Set(before[situation]!.map(keyOf));
    return after[situation]!.some((block) => !had.has(keyOf(block)));
  };
  const repeatsIn = ({ [CLAUDE_AT_ROOT]: blocks = [] }: Arrivals) => blocks.length - new Set(blocks.map(keyOf)).size;
  const effects: (Effect | false)[] = [
    gains(CLAUDE_AT_ROOT) && 'Claude Code gains',
    gains(CODEX_AT_ROOT) && 'Codex gains',
    repeatsIn(after) < repeatsIn(before) && 'repeats go',
  ];
  return effects.filter((effect) => effect !== false);
}

/** Fixes the same tree without and with `--unsafe`, and returns what each achieved. */
async function judge(tree: LaidOutTree, { files, base }: Arranged, config: Config) {
  if (base !== undefined) {
    edit(tree, { 'CLAUDE.md': base, 'AGENTS.md': base });
    commit(tree);
  }
  edit(tree, files);
  commit(tree);
  const original = snapshotOf(tree.repo);
  const before = arrivalsIn(workspaceOf(tree), FOLDERS);

  const fix = async (unsafe: boolean) => {
    await run({ cwd: tree.repo, config, fix: true, unsafe });
    const after = arrivalsIn(workspaceOf(tree), FOLDERS);
    const faults = faultsBetween(before, after, { files, base, unsafe });
    if (faults.length > 0) {
      const written = Object.entries(snapshotOf(tree.repo)).filter(([name, text]) => text !== original[name]);
      const shown = written.map(([name, text]) => `==> ${name}\n${text}`);
      expect.fail([unsafe ? 'After --fix --unsafe:' : 'After --fix:', ...faults, ...shown].join('\n'));
    }
    restore(tree.repo, original);
    return after;
  };
  const [safe, unsafe] = [await fix(false), await fix(true)];
  return { safe: effectsBetween(before, safe), unsafe: effectsBetween(safe, unsafe) };
}

test.for(ARRANGEMENTS)('every block keeps its context: $name', async ({ arbitrary, shows }) => {
  const seen = { safe: new Set<Effect>(), unsafe: new Set<Effect>(), either: new Set<Effect>() };
  await fc.assert(
    fc.asyncProperty(arbitrary, configs, async (arranged, config) => {
      const { safe, unsafe } = await withTree({ files: SKELETON }, (tree) => judge(tree, arranged, config));
      for (const effect of safe) seen.safe.add(effect);
      for (const effect of unsafe) seen.unsafe.add(effect);
      for (const effect of [...safe, ...unsafe]) seen.either.add(effect);
    }),
    parameters(),
  );
  for (const mode of ['safe', 'unsafe', 'either'] as const) {
    expect([...seen[mode]], `what fixes achieved (${mode})`).toEqual(expect.arrayContaining(shows[mode] ?? []));
  }
});
