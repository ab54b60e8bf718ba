// A repository gives the same findings and fixes wherever it lies.
import fs from 'node:fs';
import { findRoot, openWorkspace, scopedRulesOf } from '@claude-lint/agents';
import { isInstructionFile } from '../../packages/eslint-plugin/src/instruction-files.ts';
import { projectRoot } from '../support/cli.ts';
import { editedTree, git } from '../support/history.ts';
import { findingsIn } from '../support/hosts.ts';
import { run, toResults } from '@claude-lint/engine';
import { layOut, type TreeSpec } from '@claude-lint/probe';
import { expect, onTestFinished, test, vi } from 'vitest';
import { snapshotOf, temporaryFolder } from '../support/tree.ts';

const HOOK = { type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR/tools/start.sh"' };

/** Added to the example: what is judged by the name of a folder. */
const spec: TreeSpec = {
  files: {
    'lib/CLAUDE.md': 'Keep it small.\n\n@scoped.md\n\n@notes/gone.md\n\n@dangling.md\n',
    'lib/scoped.md': '---\npaths: "*.ts"\n---\nName exports.\n',
    'lib/.claude/settings.json': JSON.stringify({ hooks: { Stop: [{ hooks: [HOOK] }] } }),
    'lib/tools/start.sh': 'cat "$(dirname "$0")/../CLAUDE.md"\n',
    '.agents/skills/triage/SKILL.md': '---\nname: triage\ndescription: Sorts issues.\n---\nSort them.\n',
    'rules/plain.md': 'No agent reads this, wherever the repository lies.\n',
  },
  symlinks: { 'lib/dangling.md': 'nothing.md' },
};

async function outcomeIn(place: string) {
  const base = temporaryFolder();
  const root = `${base}/outer/${place}`;
  fs.mkdirSync(root, { recursive: true });
  fs.renameSync(layOut(spec, base).repo, root);
  fs.cpSync(`${projectRoot}examples/monorepo`, root, { recursive: true });
  const { workspace, problems } = (await run({ cwd: root }))[0]!;
  const seen = {
    findings: findingsIn(toResults(problems), root),
    scopedRules: scopedRulesOf(workspace).map(({ path }) => workspace.nameOf(path)),
    forESLint: workspace.files.filter((name) => isInstructionFile(workspace.pathOf(name))),
  };
  await run({ cwd: root, fix: true, unsafe: true });
  return { ...seen, fixed: snapshotOf(root) };
}

let inPlainPlace: ReturnType<typeof outcomeIn> | undefined;

test.for([
  '.claude/worktrees/name',
  '.claude/rules/x',
  '.claude/skills/x/.claude/agents/.agents/skills/y',
  '.claude',
  'node_modules/vendor/templates/docs/.codex',
  'a [b] {c,d} *? (e) $f & !é/#g',
])('a repository in %s', async (place) => {
  const expected = await (inPlainPlace ??= outcomeIn('plain'));
  expect(expected.findings.length).toBeGreaterThan(15);
  expect(await outcomeIn(place)).toEqual(expected);
});

function withWorktree() {
  const tree = editedTree({ files: { 'app/CLAUDE.md': 'Use pnpm.\n' } }, { 'claude-lint.config.json': '{}' });
  git(tree, 'worktree', 'add', '--quiet', '.claude/worktrees/name');
  return { repo: tree.repo, worktree: tree.locate('.claude/worktrees/name') };
}

test('a worktree is its own root below a checkout with a configuration, unless seen from that checkout', () => {
  const { repo, worktree } = withWorktree();
  expect(findRoot(`${worktree}/app`)).toBe(worktree);
  expect(findRoot(`${worktree}/app/CLAUDE.md`, repo)).toBe(repo);
});

test('the GIT_DIR that a hook gets in a worktree does not move the top of the work tree', () => {
  const { repo, worktree } = withWorktree();
  vi.stubEnv('GIT_DIR', `${repo}/.git/worktrees/name`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(openWorkspace(`${worktree}/app`).files).toEqual(['CLAUDE.md']);
});
