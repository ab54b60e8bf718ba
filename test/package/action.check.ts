import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { FIXABLE } from '../ecosystem/samples.ts';
import { projectRoot } from '../support/cli.ts';
import { temporaryFolder, temporaryTree } from '../support/tree.ts';
import { attempt, commitAll, freshCheckout, succeed } from './shell.ts';

interface Step {
  run: string;
  'working-directory': string;
  env?: Record<string, string>;
}

const actionText = fs.readFileSync(`${projectRoot}action.yml`, 'utf8');
const action = load(actionText) as { inputs: Record<string, unknown>; runs: { steps: Step[] } };

test("actionlint accepts the action, its steps and the manual's workflows", () => {
  const examples = fs.readFileSync(`${projectRoot}docs/ci.md`, 'utf8').match(/(?<=```yaml\n)name:[^]*?(?=```)/g)!;
  // actionlint looks into the steps of workflows only, so the action's steps are given to it as one.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
  const steps = dump({
    on: { workflow_call: { inputs } },
    jobs: { lint: { 'runs-on': 'ubuntu-latest', steps: action.runs.steps } },
  });
  const workflows = [...examples, steps].map((text, index) => [`.github/workflows/${index}.yml`, text] as const);
  const { repo } = temporaryTree({
    files: { ...Object.fromEntries(workflows), 'tools/claude-lint/action.yml': actionText },
  });
  // Without it, actionlint passes over the scripts in silence.
  succeed(repo, ['shellcheck', '--version']);
  succeed(repo, ['actionlint']);
});

test('in a shallow clone, the steps build the command, write the summary and annotate', () => {
  const origin = temporaryTree({ files: { ...FIXABLE.files, 'CLAUDE.md': FIXABLE.fixed } }).repo;
  commitAll(origin);
  const base = succeed(origin, ['git', 'rev-parse', 'HEAD']).trim();
  fs.writeFileSync(`${origin}/CLAUDE.md`, FIXABLE.text);
  commitAll(origin);
  const clone = temporaryFolder();
  succeed(clone, ['git', 'clone', '--quiet', '--depth=1', pathToFileURL(origin).href, '.']);

  const runner = {
    GITHUB_ACTION_PATH: freshCheckout(temporaryFolder()),
    GITHUB_STEP_SUMMARY: `${temporaryFolder()}/summary.md`,
  };
  const context: Record<string, string> = {
    'github.action_path': runner.GITHUB_ACTION_PATH,
    'inputs.working-directory': clone,
    'inputs.base': base,
    'inputs.args': '--max-warnings\n0',
  };
  const fill = (text: string) => text.replace(/\$\{\{ (.+?) \}\}/g, (_, name: string) => context[name]!);
  const outcomes = action.runs.steps.map((step) => {
    const env = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)]));
    return attempt(fill(step['working-directory']), ['bash', '-eo', 'pipefail', '-c', step.run], { ...runner, ...env });
  });

  expect(outcomes).toMatchObject([{ status: 0 }, { status: 0 }, { status: 1 }]);
  expect(fs.readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8')).toContain('setup.md');
  expect(outcomes[2]!.stdout).toContain('::error file=CLAUDE.md,line=1,');
});
