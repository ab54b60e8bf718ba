import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { readablePatch } from '../../packages/cli/src/lint/patch.ts';
import manifest from '../../package.json' with { type: 'json' };
import { bin, cli } from '../support/cli.ts';
import { temporaryTree } from '../support/tree.ts';
import { FIXABLE, NATIVE } from './samples.ts';

const ESCAPE = '\u001B';
const warns = { ...NATIVE, 'AGENTS.md': 'See @.env first.\n', '.env': 'KEY=hush\n' };
const fails = { ...NATIVE, ...FIXABLE.files, 'AGENTS.md': FIXABLE.text };

describe('what cannot run gets one line and exit 2', () => {
  test.for([
    [['--fxi'], 'Unknown option --fxi. Did you mean "--fix"?'],
    [['-x'], 'Unknown option -x.'],
    [['--fix=yes'], '--fix takes no value.'],
    [['--format'], '--format needs a value.'],
    [['--format', 'jsno'], 'Did you mean "json"?'],
    [['--layout', 'flat'], '--layout must be one of import, symlink, native'],
    [['--claude-version', 'new'], '--claude-version must be a version'],
    [['--max-warnings', 'few'], '--max-warnings must be a whole number'],
    [['--unsafe'], '--unsafe goes with --fix or --diff.'],
    [['--diff', '--format', 'json'], 'takes no --format'],
    [['docs/gone.md'], 'docs/gone.md does not exist.'],
    [['AGENTS.md/below'], 'AGENTS.md/below does not exist.'],
    [['explian'], 'explian does not exist. Did you mean "explain"?'],
  ] as const)('%j', ([args, expected]) => {
    const { status, stdout, stderr } = cli([...args], temporaryTree({ files: warns }));
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^claude-lint: .*\n$/);
    expect(stderr).toContain(expected);
  });

  test.for([
    ['{ "rules": ', 'is not valid JSON'],
    ['[]', 'must hold an object'],
    ['{ "ignore": [] }', 'Did you mean "ignores"?'],
    ['{ "ignores": "docs" }', 'must be a list of patterns'],
    ['{ "rules": { "no-secret-import": "off" } }', 'Did you mean "no-secret-imports"?'],
    ['{ "rules": { "no-secret-imports": true } }', 'must be "off", "warn" or "error"'],
    ['{ "rules": { "no-secret-imports": ["warn", { "most": 1 }] } }', 'has no option "most"'],
  ] as const)('the configuration %s', ([text, expected]) => {
    const { status, stdout, stderr } = cli([], temporaryTree({ files: { 'claude-lint.config.json': text } }));
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^claude-lint: claude-lint\.config\.json.*\n$/);
    expect(stderr).toContain(expected);
  });
});

test('the exit code follows errors and --max-warnings', () => {
  const tree = temporaryTree({ files: warns });
  expect(cli([], tree).status).toBe(0);
  expect(cli(['--max-warnings', '1'], tree).status).toBe(0);
  expect(cli(['--max-warnings', '0'], tree).status).toBe(1);
  expect(cli(['--quiet'], tree)).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(cli([], temporaryTree({ files: fails })).status).toBe(1);
});

test('a clean run says so on stderr', () => {
  const clean = temporaryTree({ files: { ...NATIVE, 'AGENTS.md': 'Use tabs.\n' } });
  expect(cli([], clean)).toEqual({ status: 0, stdout: '', stderr: 'No problems in 1 memory file.\n' });
  expect(cli(['--format', 'json'], clean)).toEqual({ status: 0, stdout: '[]\n', stderr: '' });
});

describe('a setting that checks less than it seems to', () => {
  const treeWith = (config: object) =>
    temporaryTree({
      files: {
        'claude-lint.config.json': JSON.stringify(config),
        '.gitmodules': '[submodule "engine"]\n\tpath = libs/engine\n',
        'CLAUDE.md': '@notes.md\n',
        'notes.md': 'Use pnpm.\n',
        'apps/web/index.ts': '',
      },
    });

  test.for([
    [{ agents: [] }, '"agents" is empty'],
    [{ launchFrom: ['apps/*', 'aps/*', 'aps/*'] }, 'gets no folder from "aps/*". '],
    [{ launchFrom: ['a', 'b', 'c', 'd', 'e'] }, 'gets no folder from "a", "b", "c" and 2 more. '],
    [{ launchFrom: ['!legacy'] }, 'gets no folder from "!legacy". '],
    [{ launchFrom: ['apps/*', '!/apps/web'] }, 'gets no folder from "apps/*". '],
    [{ launchFrom: ['workspaces'] }, 'write "workspaces" without the brackets.'],
  ] as const)('%j is pointed out', ([config, expected]) => {
    const { stderr } = cli([], treeWith(config));
    expect(stderr).toMatch(/^claude-lint\.config\.json: .*\n$/);
    expect(stderr).toContain(expected);
  });

  test('its file is named from the working folder', () => {
    const { repo } = treeWith({ agents: [] });
    expect(cli([], { cwd: `${repo}/apps` }).stderr).toContain('\n../claude-lint.config.json: ');
  });

  test.for([
    [['apps/*', '!gone'], true],
    [['/apps/*'], true],
    [['./apps/web/'], true],
    [['libs/engine'], true],
    [['.'], false],
    [[], false],
  ] as const)('launchFrom %j is not, and has an agent started below the root: %s', ([launchFrom, isStarted]) => {
    const { stdout, stderr } = cli([], treeWith({ launchFrom }));
    expect(stderr).toBe('');
    expect(stdout.includes('no-external-imports')).toBe(isStarted);
  });
});

test('--help has examples, and each command that it lists has its own', () => {
  const tree = temporaryTree({});
  const { stdout } = cli(['--help'], tree);
  expect(stdout).toContain('Examples');
  const commands = new Set(stdout.match(/(?<=^ {2}claude-lint )[a-z]+(?= )/gm));
  expect(commands).toEqual(new Set(['explain', 'why', 'diff', 'verify', 'init', 'hook']));
  for (const name of commands)
    expect(cli([name, '--help'], tree).stdout).toMatch(new RegExp(`Usage:?\\s+claude-lint ${name}`));
  for (const flag of stdout.match(/(?<=^ {2}(?:-\w, )?)--[a-z-]+/gm)!) {
    expect(cli([flag], tree).stderr).not.toContain('Unknown option');
  }
  expect(cli(['--version'], tree).stdout).toBe(`${manifest.version}\n`);
});

test('colour is off in a pipe and under NO_COLOR', () => {
  const tree = temporaryTree({ files: warns });
  expect(cli([], tree).stdout).not.toContain(ESCAPE);
  expect(cli([], tree, { env: { FORCE_COLOR: '1' } }).stdout).toContain(ESCAPE);
  expect(cli([], tree, { env: { FORCE_COLOR: '1', NO_COLOR: '1' } }).stdout).not.toContain(ESCAPE);
});

test('a closed pipe is no error', async () => {
  const child = spawn(process.execPath, [bin], { cwd: temporaryTree({ files: warns }).cwd });
  child.stdout.destroy();
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(stderr).toBe('');
});

test('--diff passes no control character to a terminal', () => {
  expect(readablePatch(` ${ESCAPE}[2J\r\n`)).toBe(' \uFFFD[2J\n');
});
