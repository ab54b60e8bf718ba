import { describe, expect, test } from 'vitest';
import { check, fix, type Project } from '../test/support/rules.ts';
import { noImportGap } from './no-import-gap.ts';

const GUIDE = '# Guide\n\nStore timestamps in UTC.\n\nKeep amounts in cents.\n';
const beside = (claudeMd: string, more = {}): Project => ({
  files: { 'AGENTS.md': GUIDE, 'CLAUDE.md': claudeMd, ...more },
});

describe('reports', () => {
  test.for<[string, Project, object]>([
    [
      'a link',
      beside('# Notes\n\nAll is in [the guide](./AGENTS.md).\n'),
      { at: 'CLAUDE.md:3', id: 'pointer', severity: 'error', text: '[the guide](./AGENTS.md)' },
    ],
    [
      'a sentence',
      beside('Read `AGENTS.md` before you start.\n'),
      { at: 'CLAUDE.md:1', id: 'pointer', text: 'AGENTS.md' },
    ],
    ['a Japanese sentence', beside('規約はAGENTS.mdを参照してください。\n'), { id: 'pointer' }],
    ['a Chinese sentence', beside('请先阅读 AGENTS.md。\n'), { id: 'pointer' }],
    [
      'a pointer in .claude',
      { files: { 'AGENTS.md': GUIDE, '.claude/CLAUDE.md': 'See AGENTS.md.\n' } },
      { at: '.claude/CLAUDE.md:1', id: 'pointer' },
    ],
    [
      'a nested file',
      beside('@AGENTS.md\n', { 'api/AGENTS.md': 'Retry jobs.\n' }),
      { at: 'api/AGENTS.md:1', id: 'nested', severity: 'error' },
    ],
    [
      'a dangling link',
      { files: { 'AGENTS.md': GUIDE }, symlinks: { 'CLAUDE.md': 'docs/AGENTS.md' } },
      { at: 'CLAUDE.md:1', id: 'dangling', severity: 'error' },
    ],
    [
      'a link in the wrong case',
      { files: { 'AGENTS.md': GUIDE }, symlinks: { 'CLAUDE.md': 'agents.md' } },
      { id: 'wrongCase' },
    ],
    ['a link checked out as text', beside('AGENTS.md'), { at: 'CLAUDE.md:1', id: 'flattened', severity: 'error' }],
    [
      'a drifted copy',
      beside('# Guide\n\nStore timestamps in UTC.\n'),
      { at: 'AGENTS.md:5', id: 'drifted', severity: 'error' },
    ],
    ['an independent text', beside('Use pnpm.\n'), { at: 'AGENTS.md:1', id: 'independent', severity: 'warning' }],
    ['a mention that sends nobody there', beside('You may edit `AGENTS.md` directly.\n'), { id: 'independent' }],
    [
      'a mention that is for another agent',
      beside('Do not read [AGENTS.md](AGENTS.md); it is for Codex.\n'),
      { id: 'independent' },
    ],
    [
      'one personal file, once',
      { files: { 'AGENTS.md': GUIDE, 'api/AGENTS.md': 'Retry.\n', 'CLAUDE.local.md': 'Mine.\n' } },
      { id: 'personal', severity: 'warning' },
    ],
    [
      'only AGENTS.md files, once',
      { files: { 'AGENTS.md': GUIDE, 'api/AGENTS.md': 'Retry.\n' } },
      { at: 'AGENTS.md:1', id: 'nativeOnly', severity: 'warning' },
    ],
    [
      'a version without native loading',
      { files: { 'AGENTS.md': GUIDE }, config: { claudeVersion: '2.1.260' } },
      { id: 'tooOld' },
    ],
    [
      'a root file hidden from a known launch folder',
      { files: { 'AGENTS.md': GUIDE, 'api/CLAUDE.md': 'Retry.\n' }, cwd: 'api' },
      { at: 'AGENTS.md:1', id: 'launch' },
    ],
  ])('%s', async ([, project, finding]) => {
    expect(await check(noImportGap, project)).toMatchObject([finding]);
  });
});

describe('is silent on', () => {
  test.for<[string, Project]>([
    ['a stub', beside('Also see @AGENTS.md\n')],
    ['twins', beside(GUIDE.replaceAll('\n', '\r\n'))],
    ['a CLAUDE.md that holds all of it', beside(`${GUIDE}\nUse pnpm.\n`)],
    ['a link', { files: { 'AGENTS.md': GUIDE }, symlinks: { 'CLAUDE.md': 'AGENTS.md' } }],
    ['a reverse link', { files: { 'CLAUDE.md': GUIDE }, symlinks: { 'AGENTS.md': 'CLAUDE.md' } }],
    [
      'a pointer back',
      { files: { 'CLAUDE.md': GUIDE, 'AGENTS.md': '# Agents\n\nSee [CLAUDE.md](CLAUDE.md) for the commit format.\n' } },
    ],
    ['a flattened bridge', beside('@AGENTS.md\n', { '.claude/CLAUDE.md': '../AGENTS.md' })],
    ['a nested file that the root imports', { files: { 'CLAUDE.md': '@api/AGENTS.md\n', 'api/AGENTS.md': GUIDE } }],
    [
      'an excluded file',
      beside('@AGENTS.md\n', {
        'old/AGENTS.md': 'Old.\n',
        '.claude/settings.json': '{"claudeMdExcludes":["**/old/**"]}',
      }),
    ],
    [
      'samples',
      beside('@AGENTS.md\n', {
        'test/fixtures/a/AGENTS.md': 'A.\n',
        'skills/a/SKILL.md': 'S.\n',
        'skills/a/AGENTS.md': 'B.\n',
      }),
    ],
    ['the native layout', { files: { 'AGENTS.md': GUIDE }, config: { layout: 'native' } }],
    ['a repository that ignores CLAUDE.md', { files: { 'AGENTS.md': GUIDE, '.gitignore': 'CLAUDE.md\n' } }],
  ])('%s', async ([, project]) => {
    expect(await check(noImportGap, project)).toEqual([]);
  });
});

describe('--fix', () => {
  test.for<[string, Project, object]>([
    [
      'turns a pointer into an import',
      beside('# CLAUDE.md\r\n\r\nSee [AGENTS.md](AGENTS.md).\r\n'),
      { 'CLAUDE.md': '# CLAUDE.md\r\n\r\n@AGENTS.md\r\n' },
    ],
    [
      'keeps a pointer that is part of a wrapped sentence',
      beside('Before you touch billing,\nsee AGENTS.md.\n'),
      { 'CLAUDE.md': '@AGENTS.md\n\nBefore you touch billing,\nsee AGENTS.md.\n' },
    ],
    [
      'keeps a pointer that says more',
      beside('\uFEFFFollow AGENTS.md, but commit in French.'),
      { 'CLAUDE.md': '\uFEFF@AGENTS.md\n\nFollow AGENTS.md, but commit in French.' },
    ],
    [
      'adds a stub, with the bridge above a package',
      beside('@AGENTS.md\n', { 'api/AGENTS.md': 'Retry.\n', 'api/jobs/go.mod': '' }),
      { 'api/CLAUDE.md': '@AGENTS.md\n', 'api/.claude/CLAUDE.md': '-> ../AGENTS.md' },
    ],
    [
      'repoints a link',
      { files: { 'AGENTS.md': GUIDE }, symlinks: { 'CLAUDE.md': 'agents.md' } },
      { 'CLAUDE.md': '-> AGENTS.md' },
    ],
    ['restores a flattened link', beside('AGENTS.md'), { 'CLAUDE.md': '-> AGENTS.md' }],
    [
      'merges a drifted copy',
      beside('# Guide\n\nStore timestamps in UTC.\n\nUse pnpm.\n'),
      {
        'CLAUDE.md': '@AGENTS.md\n',
        'AGENTS.md': '# Guide\n\nStore timestamps in UTC.\n\nUse pnpm.\n\nKeep amounts in cents.\n',
      },
    ],
    ['leaves independent texts apart', beside('Use pnpm.\n'), {}],
    [
      'adds every stub at once where there was none',
      { files: { 'AGENTS.md': GUIDE, 'api/AGENTS.md': 'Retry.\n' } },
      { 'CLAUDE.md': '@AGENTS.md\n', '.claude/CLAUDE.md': '-> ../AGENTS.md', 'api/CLAUDE.md': '@AGENTS.md\n' },
    ],
  ])('%s', async ([, project, changed]) => {
    expect(await fix(noImportGap, project)).toEqual({ changed, refused: [] });
  });

  test('does not start sending a secret', async () => {
    const project = beside('@AGENTS.md\n', { 'api/AGENTS.md': 'Keys: @.env\n', 'api/.env': 'KEY=abc\n' });
    const { changed, refused } = await fix(noImportGap, project);
    expect(changed).toEqual({});
    expect(refused).toEqual([expect.stringContaining('secret')]);
    expect(refused[0]).not.toContain('abc');
  });
});

describe('--fix --unsafe', () => {
  test('joins independent texts, each block once and under its heading', async () => {
    const files = {
      'AGENTS.md': '## Style\n\n- Tabs\n- Short names\n\n## Tests\n\nRun them.\nAll of them.\nEach time.\n',
      'CLAUDE.md': '## Style\n\n- Tabs\n- No classes\n\n## Releases\n\nTag on main.\nSign the tag.\n',
    };
    expect((await fix(noImportGap, { files }, { unsafe: true })).changed).toEqual({
      'AGENTS.md':
        '## Style\n\n- Tabs\n- No classes\n- Short names\n\n## Releases\n\nTag on main.\nSign the tag.\n\n## Tests\n\nRun them.\nAll of them.\nEach time.\n',
      'CLAUDE.md': '@AGENTS.md\n',
    });
  });

  test('only imports an AGENTS.md that is generated', async () => {
    const files = { 'AGENTS.md': `<!-- Generated by a tool. Do not edit. -->\n${GUIDE}`, 'CLAUDE.md': 'Use pnpm.\n' };
    expect((await fix(noImportGap, { files }, { unsafe: true })).changed).toEqual({
      'CLAUDE.md': '@AGENTS.md\n\nUse pnpm.\n',
    });
  });

  test('serves AGENTS.md through the bridge where CLAUDE.md links to a third file', async () => {
    const project = {
      files: { 'AGENTS.md': GUIDE, 'CONTRIBUTING.md': 'Be kind.\n' },
      symlinks: { 'CLAUDE.md': 'CONTRIBUTING.md' },
    };
    expect((await fix(noImportGap, project, { unsafe: true })).changed).toEqual({
      '.claude/CLAUDE.md': '-> ../AGENTS.md',
    });
  });
});

describe('an AGENTS.md with nothing that Claude Code lacks', () => {
  const pair = (claudeMd: string, agentsMd: string) => ({ files: { 'CLAUDE.md': claudeMd, 'AGENTS.md': agentsMd } });

  test.for<[string, Project]>([
    [
      'a referral',
      pair(GUIDE, '# Agents\n\nOur guide is [CLAUDE.md](CLAUDE.md). Read it first;\nthis file leads there.\n'),
    ],
    ['a Japanese referral', pair(GUIDE, '指示は CLAUDE.md に集約しています。作業前に必ず読んでください。\n')],
    [
      'a referral upwards',
      { files: { 'CLAUDE.md': GUIDE, 'api/AGENTS.md': '请参阅根目录的 [CLAUDE.md](../CLAUDE.md)。\n' } },
    ],
    ['a placeholder', { files: { 'CLAUDE.md': GUIDE, 'api/AGENTS.md': '# API\n\nTBD\n' } }],
    ['a copy for another reader', pair(`${GUIDE}\nClaude asks first.\n`, `${GUIDE}\nCodex asks first.\n`)],
    ['a copy with an introduction', pair(GUIDE, `This file gives guidance to agents in this repository.\n\n${GUIDE}`)],
    ['a reformatted copy', pair(`${GUIDE}\n* Round\n  down.\n`, `${GUIDE}\n- Round down.\n`)],
    ["another agent's folder", { files: { 'CLAUDE.md': GUIDE, '.codex/AGENTS.md': 'Review only.\n' } }],
  ])('is silent on %s', async ([, project]) => {
    expect(await check(noImportGap, project)).toEqual([]);
  });

  test.for<[string, Project, string]>([
    ['a referral with a rule', pair(GUIDE, 'Our guide is CLAUDE.md.\n\n- Round down.\n'), 'independent'],
    ['a referral that adds an order', pair(GUIDE, 'Go by CLAUDE.md, but never round.\n'), 'independent'],
    ['a changed word', pair(`${GUIDE}\nClaude asks first.\n`, `${GUIDE}\nCodex asks last.\n`), 'drifted'],
    [
      'a package named after an agent',
      { files: { 'CLAUDE.md': GUIDE, 'codex/AGENTS.md': 'Retry.\n', 'codex/package.json': '{}' } },
      'nested',
    ],
  ])('still reports %s', async ([, project, id]) => {
    expect(await check(noImportGap, project)).toMatchObject([{ id }]);
  });

  test("a tool's block in both files does not make them copies", async () => {
    const block = `\n<!-- tool:start -->\n${GUIDE}<!-- tool:end -->\n`;
    const project = pair(`Use tabs.\n${block}`, `You only review.\n${block}`);
    expect(await check(noImportGap, project)).toMatchObject([{ id: 'independent', severity: 'warning' }]);
  });
});

test.for([
  ['startup', 'cat "$CLAUDE_PROJECT_DIR/AGENTS.md"', ['api/AGENTS.md:1']],
  ['', 'find . -name AGENTS.md -exec cat {} +', []],
  ['compact', 'cat AGENTS.md', ['AGENTS.md:1', 'api/AGENTS.md:1']],
] as const)('a SessionStart hook on "%s" that runs %s', async ([matcher, command, places]) => {
  const hooks = { SessionStart: [{ matcher, hooks: [{ type: 'command', command }] }] };
  const more = { 'api/AGENTS.md': 'Retry.\n', '.claude/settings.json': JSON.stringify({ hooks }) };
  expect((await check(noImportGap, beside('Use pnpm.\n', more))).map(({ at }) => at)).toEqual(places);
});
