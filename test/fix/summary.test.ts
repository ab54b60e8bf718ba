// Whole runs of --fix, where several rules and the summary meet.
import { netChanges } from '@claude-lint/core';
import { MIRROR_NOTE } from '@claude-lint/rules';
import { fixSummary } from '../../packages/cli/src/lint/fix-summary.ts';
import { markdown } from '../../packages/cli/src/lint/markdown.ts';
import { summaryLines } from '../../packages/cli/src/lint/summary-lines.ts';
import { sentence } from '../../packages/cli/src/markdown.ts';
import { cli } from '../support/cli.ts';
import { editedTree } from '../support/history.ts';
import { run, type RunOptions } from '@claude-lint/engine';
import type { TreeSpec } from '@claude-lint/probe';
import { describe, expect, test } from 'vitest';
import { snapshotOf, temporaryTree, workspaceOf } from '../support/tree.ts';

const TEXT = 'Use pnpm.\n';

/** With no launch folder below the root, a migration leaves stubs. */
function dryRun(spec: TreeSpec, options: RunOptions = {}) {
  return run({ cwd: editedTree(spec).cwd, fix: 'dry-run', config: { launchFrom: [] }, ...options });
}

async function summaryOf(spec: TreeSpec, options?: RunOptions): Promise<string> {
  const [outcome] = await dryRun(spec, options);
  return summaryLines(fixSummary(outcome!.fixed!, false)).join('\n');
}

/** The summary of given edits, whichever fix made them. */
function summaryOfEdits(spec: TreeSpec, edits: Record<string, string>): string {
  const before = workspaceOf(editedTree(spec));
  const replacements = new Map(Object.entries(edits).map(([name, text]) => [before.pathOf(name), { text }]));
  const [workspace, changes] = [before.with(replacements), netChanges(before, replacements)];
  const outcome = { workspace, changes, problems: [], applied: [], refused: [], withheld: 0 };
  return summaryLines(fixSummary(outcome, false)).join('\n');
}

test('each file stands once, with what happened to it and why', async () => {
  const files = { 'CLAUDE.md': '@a.md\n\n@a.md\n\n@a.md\n', 'a.md': TEXT, '.claude/skills/ship.md': 'Ship it.\n' };
  expect(await summaryOf({ files }, { only: ['no-duplicate-imports', 'no-unloaded-files'], unsafe: true }))
    .toMatchInlineSnapshot(`
      "Made 3 fixes in 2 files:
        renamed .claude/skills/ship.md to .claude/skills/ship/SKILL.md: the agent does not look for it at its old path
        changed CLAUDE.md: Remove the repeated import (no-duplicate-imports), 2 times"
    `);
});

test('a fix counts once in a file, also where that is copied to its mirror', async () => {
  const files = { 'CLAUDE.md': 'Use @.env now.\n', '.env': 'KEY=1\n' };
  const summary = await summaryOf({ files }, { config: {}, unsafe: true });
  expect(summary).toMatch(/AGENTS\.md: .*\(no-secret-imports\)$/m);
  expect(summary).not.toContain('2 times');
});

test('a stub is explained, with what Codex gains and misses', async () => {
  const files = {
    'CLAUDE.md': 'Use pnpm.\n\n<!-- TODO: tidy -->\n\n@docs/a.md\n',
    'docs/a.md': 'Store timestamps in UTC.\n',
    'api/CLAUDE.md': 'Retry jobs.\n',
  };
  const summary = await summaryOf({ files });
  expect(summary).toContain('created api/AGENTS.md: ');
  expect(summary).toContain('name such folders in `launchFrom`');
  expect(summary).toContain('will conflict');
  expect(summary).not.toContain('mirror');
  expect(summary.slice(summary.indexOf('Codex:'))).toMatchInlineSnapshot(`
    "Codex:
      gains about 14 tokens in 2 AGENTS.md files
      will now read 1 comment that Claude Code strips: AGENTS.md:3
      cannot see what is imported: AGENTS.md:5
      cannot see nested files from the root: api/AGENTS.md"
  `);
});

test('a move is told of even if it reworded every line', async () => {
  const files = { 'p/CLAUDE.md': 'Keep CLAUDE.md under 100 lines.\n', 'p/run.sh': 'cat CLAUDE.md | llm\n' };
  const summary = await summaryOf({ files });
  expect(summary).toContain('p/run.sh:1 (configuration or script)');
  expect(summary).toContain('will conflict');
});

test('a fix that falls back on an import says so', async () => {
  const files = {
    '.gitignore': '.claude/\n',
    'api/package.json': '{}',
    'AGENTS.md': TEXT,
    'CLAUDE.md': 'Use plan mode.\n\nSee AGENTS.md.\n',
  };
  const summary = await summaryOf({ files }, { config: { launchFrom: ['api'] } });
  expect(summary).toContain('changed CLAUDE.md: an import of AGENTS.md');
});

test('what tests read is not migrated, but the instructions for writing them are', async () => {
  const folders = [
    'tests',
    'tests/e2e',
    'src/data',
    'test/data/basic',
    'tests/cases/a',
    'src/test/resources',
    'tests/e2e/golden',
  ];
  const files = Object.fromEntries(folders.map((folder) => [`${folder}/CLAUDE.md`, `Keep ${folder} small.\n`]));
  const created = (await summaryOf({ files })).match(/(?<=created )\S+(?=\/AGENTS\.md)/g);
  expect(created).toEqual(['src/data', 'tests', 'tests/e2e']);
});

test('a symlink is named as one, with its cost', async () => {
  const summary = await summaryOf({ files: { 'CLAUDE.md': TEXT } }, { config: { layout: 'symlink' } });
  expect(summary).toContain('changed CLAUDE.md to a symlink to AGENTS.md: ');
  expect(summary).toContain('nothing in a checkout without symlinks');
});

test('the native layout is given its cost', async () => {
  const summary = await summaryOf({ files: { 'CLAUDE.md': TEXT } }, { config: { layout: 'native' } });
  expect(summary).toContain('renamed CLAUDE.md to AGENTS.md: ');
  expect(summary).toContain('for a person who has a CLAUDE.local.md');
  expect(summary).not.toContain('will conflict');
});

describe('a mirror', () => {
  const mirrored = (text: string) => ({ 'CLAUDE.md': text, 'AGENTS.md': text });
  const files = { 'CLAUDE.md': TEXT, 'README.md': 'See CLAUDE.md.\n', 'sync.sh': 'echo hi >> CLAUDE.md\n' };

  test('is explained, and only programs that name it need review', () => {
    expect(summaryOfEdits({ files }, mirrored(`${MIRROR_NOTE}\n\n${TEXT}`))).toMatchInlineSnapshot(`
      "Made 0 fixes in 2 files:
        created AGENTS.md
        changed CLAUDE.md
      Review these files, which may mean a migrated CLAUDE.md:
        sync.sh:1 (may write to it)
      Have what writes to a CLAUDE.md write to AGENTS.md and then run \`claude-lint --fix\`, or agents will get different texts.
      About the layout:
        A mirror is a CLAUDE.md with the same text as AGENTS.md. After editing either, run \`claude-lint --fix\`.
        Why a mirror: Claude Code drops an import that lies outside the folder in which it was started, so a stub gives nothing to an agent started below. A symlink gives nothing in a checkout without symlinks.
        If nobody starts below, \`"launchFrom": []\` gives a plain stub; add \`--layout import\` to convert a mirror that exists.
      To keep history and open branches:
        Commit all this as one commit. \`git blame -C AGENTS.md\` and \`git log --follow AGENTS.md\` then see past it.
        A branch that edits a CLAUDE.md which is now a mirror merges as usual. Then run \`claude-lint --fix\`.
      Codex:
        gains about 3 tokens in 1 AGENTS.md file"
    `);
  });

  test('has what writes to it first in the review, and not what only reads it', async () => {
    const summary = await summaryOf(
      {
        files: {
          'CLAUDE.md': TEXT,
          '.claude/commands/learn.md': 'Read CLAUDE.md.\n\nAdd what you learned to `CLAUDE.md`.\n',
          '.claude/commands/review.md': 'Read CLAUDE.md.\n\nNever edit CLAUDE.md.\n',
          '.claude/a.sh': 'wc CLAUDE.md\n',
        },
      },
      { config: {} },
    );
    expect(summary).toContain(
      ':\n  .claude/commands/learn.md:3 (may write to it)\n  .claude/a.sh:1 (configuration or script)\nHave what writes',
    );
  });

  test('is not explained again when it is brought up to date', () => {
    const text = `${MIRROR_NOTE}\n\n${TEXT}`;
    const drifted = { ...files, 'AGENTS.md': `${text}Be brief.\n`, 'CLAUDE.md': text };
    expect(summaryOfEdits({ files: drifted }, mirrored(`${text}Be brief.\n`))).toMatch(/:\n {2}changed CLAUDE\.md$/);
  });
});

test('instructions and likely readers come first in the review, and history last', () => {
  const names = ['CHANGELOG.md', 'README.md', 'docs/plans/old.md', '.claude/commands/a.md', 'src/a.ts', 'tox.ini'];
  const files = {
    ...Object.fromEntries([...names, 'scripts/changelog.ts'].map((name) => [name, 'See CLAUDE.md\n'])),
    'CLAUDE.md': TEXT,
    'check.sh': 'set -e\nwc "$TOP/CLAUDE.md"\n',
    'own.sh': 'wc "$HOME/CLAUDE.md"\n',
  };
  const summary = summaryOfEdits({ files }, { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': TEXT });
  expect(/migrated CLAUDE\.md:\n((?: .*\n)+)/.exec(summary)![1]).toMatchInlineSnapshot(`
    "  .claude/commands/a.md:1 (instructions)
      check.sh:2 (configuration or script)
      scripts/changelog.ts:1 (configuration or script)
      tox.ini:1 (configuration or script)
      src/a.ts:1 (source)
      README.md:1 (docs)
      CHANGELOG.md:1 (history)
      docs/plans/old.md:1 (history)
    "
  `);
});

test('the review has each mention that may lead to a stub, and none that is still true', async () => {
  const files = {
    'CLAUDE.md': 'Create in each app its\nown `CLAUDE.md`.\n\nBe brief.\n\nClaude gets the nearest CLAUDE.md.\n',
    'apps/api/CLAUDE.md': 'The root `CLAUDE.md` has the rest.\n',
    'apps/api/_static/build.py': 'rules = top / "_static" / "CLAUDE.md"\n',
    '.clinerules/a.md': 'Read [`CLAUDE.md`](../CLAUDE.md).\n\nThen copy the `CLAUDE.md` of the package.\n',
    'README.md': 'Agents read CLAUDE.md.\n',
    'MAP.md': 'Start with the closest CLAUDE.md.\n',
    'scripts/a.mjs': '// See CLAUDE.md.\nrun(); // See api/CLAUDE.md.\n',
  };
  const summary = await summaryOf({ files }, { config: {} });
  expect(/migrated CLAUDE\.md:\n((?: .*\n)+)/.exec(summary)![1]!.trim().split('\n  ')).toEqual([
    '.clinerules/a.md:3 (instructions)',
    'AGENTS.md:4 (instructions): also line 8',
    'MAP.md:1 (docs)',
    'scripts/a.mjs:2 (comment)',
  ]);
});

test('an edit is credited to the file that ends up with it, and a rewording is told', async () => {
  const files = {
    'a/CLAUDE.md':
      '# CLAUDE.md\n\nThis file provides guidance to Claude Code when working in this repository.\n\nGo.\n',
    'b/CLAUDE.md': 'Follow `a/CLAUDE.md` and `c/CLAUDE.md`.\n',
    'c/CLAUDE.md': TEXT,
  };
  const lines = (await summaryOf({ files })).split('\n  ');
  expect(lines).toEqual(
    expect.arrayContaining([
      'created a/AGENTS.md: the text of a/CLAUDE.md, for every agent, with its title and opening sentence reworded',
      'created b/AGENTS.md: the text of b/CLAUDE.md, for every agent; references to moved text now lead to AGENTS.md',
      'changed b/CLAUDE.md: a stub that imports AGENTS.md',
    ]),
  );
});

test('where no text moved, nothing is said of history or of scripts', async () => {
  const files = { 'AGENTS.md': TEXT, 'CLAUDE.md': 'See AGENTS.md.\n', 'size.sh': 'wc CLAUDE.md\n' };
  const summary = await summaryOf({ files }, { config: {} });
  expect(summary).toContain('a mirror of AGENTS.md');
  expect(summary).not.toMatch(/history|Review/);
});

test.for<Record<string, string>>([
  { 'CLAUDE.md': TEXT, '.gitignore': 'AGENTS.md\n' },
  {
    'CLAUDE.md': '@AGENTS.md\n',
    'AGENTS.md': TEXT,
    'a/AGENTS.md': 'Retry jobs.\n',
    'a/up.sh': 'cp AGENTS.md CLAUDE.md\n',
  },
])('a problem whose fix was refused does not ask for --fix again: %j', async (files) => {
  const [outcome] = await dryRun({ files });
  expect(outcome!.fixed!.problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(
      /(?:do not look|once it finds CLAUDE\.md)\. The fix was refused; see the reason in the summary\.$/,
    ),
  ]);
});

test('Codex gains nothing from a file that an override hides', async () => {
  const summary = await summaryOf({ files: { 'CLAUDE.md': TEXT, 'AGENTS.override.md': 'Be terse.\n' } });
  expect(summary).toContain('what AGENTS.override.md hides: AGENTS.md');
  expect(summary).not.toContain('gains');
});

test('a fix that reaches beyond the paths is named', async () => {
  const files = { 'api/CLAUDE.md': TEXT, 'web/CLAUDE.md': 'Copy [the API](../api/CLAUDE.md).\n' };
  expect(await summaryOf({ files }, { paths: ['api'] })).toContain('It would also change web/CLAUDE.md.');
});

test('an ignore file above the root counts', async () => {
  const files = { '.gitignore': 'AGENTS.md\n', 'app/claude-lint.config.json': '{}', 'app/CLAUDE.md': TEXT };
  expect(await summaryOf({ files }, { paths: ['app'] })).toMatch(/Refused 1 fix:\n.*AGENTS\.md.* ignore/);
});

describe('Markdown', () => {
  test('has in full what the terminal cuts', async () => {
    const files = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`p${at}/CLAUDE.md`, `Use port ${at}.\n`]));
    const runs = await dryRun({ files });
    const lines = summaryLines(fixSummary(runs[0]!.fixed!, true));
    expect(lines).toContain('  and 9 more');
    expect(lines.at(-1)).toContain('--format markdown');
    expect(markdown(runs, { diff: true }).match(/^- (?:created|changed) `p\d+\//gm)).toHaveLength(24);
  });

  test('sets a path with spaces as one piece', async () => {
    const files = { 'my app/web site/CLAUDE.md': TEXT, 'read me.md': 'See `my app/web site/CLAUDE.md`.\n' };
    const text = markdown(await dryRun({ files }), {});
    expect(text).toContain('- created `my app/web site/AGENTS.md`: the text of `my app/web site/CLAUDE.md`, for');
    expect(text).toContain('- `read me.md:1` (docs)');
  });

  test('lists the findings, or with --diff stands in place of the patch', () => {
    const tree = temporaryTree({ files: { 'CLAUDE.md': `${TEXT}\n@docs/gone.md\n` } });
    const before = snapshotOf(tree.repo);
    expect(cli(['-f', 'markdown', '--only', 'no-broken-imports'], tree).stdout).toMatchInlineSnapshot(`
      "### 1 problem

      - \`CLAUDE.md:3\` error: \`@docs/gone.md\` names no file, so nothing is imported. Correct the path, or remove the import. (\`claude-lint/no-broken-imports\`)
      "
    `);
    const { stdout, stderr } = cli(['--diff', '-f', 'markdown'], tree);
    expect(stdout).toMatch(
      /^These .*`claude-lint --fix`, so that every coding agent .*\n\n### Would make 1 fix in 2 files\n\n- created `AGENTS\.md`: [^]*### 1 problem left\n/,
    );
    expect([stderr, snapshotOf(tree.repo)]).toEqual(['', before]);
  });

  test.for([
    ['Ask @octocat, or see #12 and GH-3.', 'Ask `@octocat`, or see `#12` and `GH-3`.'],
    ['sees "<img src=x> [a](b)" at www.example.com', 'sees "`<img src=x> [a](b)`" at `www.example.com`'],
    ['from "Run `a b` or `c…". See "Plain words, too".', 'from "``Run `a b` or `c…``". See "Plain words, too".'],
    ['Write `@a b` or ``@c`` and ` @d', 'Write `@a b` or ``` ``@c`` ``` and `` ` `` `@d`'],
    ['1. one\n# two :tada: \\`@e`', '`1`. `one\uFFFD#` two `:tada`: `` \\`@e` ``'],
  ])('keeps %j as text', ([text, expected]) => {
    expect(sentence(text!)).toBe(expected);
  });
});

test('a file that becomes both halves of a mirror is renamed once', async () => {
  const summary = await summaryOf({ files: { '.claude/CLAUDE.md': TEXT } }, { config: {} });
  expect(summary.split('\n').slice(1, 3)).toEqual([
    '  renamed .claude/CLAUDE.md to AGENTS.md: the text of .claude/CLAUDE.md, for every agent',
    '  created CLAUDE.md: a mirror of AGENTS.md',
  ]);
});

test('an order to update a CLAUDE.md is listed where one became a stub', async () => {
  const files = {
    'AGENTS.md': 'Then update the README and CLAUDE.md.\n',
    'CLAUDE.md': '@AGENTS.md\n',
    'api/CLAUDE.md': 'Retry.\n',
  };
  expect(await summaryOf({ files })).toContain('AGENTS.md:1 (may write to it)');
});

test('a file that gains an import is not also said to be left alone', async () => {
  const pointer = 'See AGENTS.md for the build commands.\n';
  const summary = await summaryOf(
    { files: { 'AGENTS.md': TEXT, 'CLAUDE.md': pointer, 'GEMINI.md': pointer } },
    { config: {} },
  );
  expect(summary).toContain('changed GEMINI.md');
  expect(summary).not.toContain('Left alone');
});

test('where a team links its files, a refused link is not made a stub', async () => {
  const files = {
    'AGENTS.md': TEXT,
    'site/AGENTS.md': 'Retry jobs.\n',
    'site/package.json': '{"scripts":{"a":"prettier -c ."}}',
  };
  const listed = { 'package.json': files['site/package.json'], '.prettierignore': '/CLAUDE.md\n' };
  const summary = await summaryOf(
    { files: { ...files, ...listed }, symlinks: { 'CLAUDE.md': 'AGENTS.md' } },
    { config: {} },
  );
  expect(summary).toMatch(/^Nothing was fixed[^]*Add `site\/CLAUDE\.md` to \.prettierignore first/);
});

test('the Markdown list has the errors first', async () => {
  const files = { 'CLAUDE.md': TEXT, 'web/CLAUDE.md': '@docs/gone.md\n' };
  const list = markdown(await run({ cwd: editedTree({ files }).cwd }), {});
  expect(list.match(/ (?:error|warning):/g)).toEqual([' error:', ' warning:']);
});

test('the title of a stub is not listed for review', async () => {
  const summary = await summaryOf({ files: { '.markdownlint.json': '{}', 'api/CLAUDE.md': TEXT } });
  expect(summary).toContain('a stub that imports AGENTS.md');
  expect(summary).not.toContain('Review');
});
