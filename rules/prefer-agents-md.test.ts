import type { Layout } from '@claude-lint/core';
import { describe, expect, test } from 'vitest';
import { check, fix, type Project } from '../test/support/rules.ts';
import { preferAgentsMd } from './prefer-agents-md.ts';

const TEXT = 'Use pnpm.\n';
const STUB = '@AGENTS.md\n';
const BRIDGE = '-> ../AGENTS.md';
const hook = (command: string) =>
  JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } }, null, '\t');
const migrate = (project: Project, layout?: Layout) =>
  fix(preferAgentsMd, { ...project, config: { ...project.config, ...(layout && { layout }) } });

test('warns once a repository', async () => {
  const findings = await check(preferAgentsMd, { files: { 'CLAUDE.md': TEXT, 'api/CLAUDE.md': 'Retry.\n' } });
  expect(findings).toMatchObject([{ at: 'CLAUDE.md:1', id: 'claudeOnly', severity: 'warning' }]);
  expect(findings[0]!.message).toContain('2 folders (the root and api)');
});

describe('leaves what works for both agents, unless a layout is chosen', () => {
  test.for<[string, Project]>([
    ['twins', { files: { 'CLAUDE.md': TEXT, 'AGENTS.md': TEXT } }],
    ['a link', { files: { 'AGENTS.md': TEXT }, symlinks: { 'CLAUDE.md': 'AGENTS.md' } }],
    ['a reverse link', { files: { 'CLAUDE.md': TEXT }, symlinks: { 'AGENTS.md': 'CLAUDE.md' } }],
    ['a stub in .claude', { files: { 'AGENTS.md': TEXT, '.claude/CLAUDE.md': '@../AGENTS.md\n' } }],
    ['AGENTS.md alone', { files: { 'AGENTS.md': TEXT } }],
  ])('%s', async ([, project]) => {
    expect(await check(preferAgentsMd, project)).toEqual([]);
    expect(await check(preferAgentsMd, { ...project, config: { layout: 'import' } })).toMatchObject([
      { id: 'otherLayout' },
    ]);
    expect((await migrate(project, 'import')).changed['CLAUDE.md']).toBe(STUB);
  });
});

test('is silent on text that is private, generated or for Claude Code only', async () => {
  const files = {
    '.gitignore': 'mine/CLAUDE.md\n',
    'mine/CLAUDE.md': TEXT,
    'CLAUDE.local.md': TEXT,
    'a/CLAUDE.md': '## Claude Code only\n\nPlan first.\n',
    'b/CLAUDE.md': '<!-- tool:start -->\nRun the tool.\n<!-- tool:end -->\n',
  };
  expect(await check(preferAgentsMd, { files })).toEqual([]);
});

describe('migrates', () => {
  test.for<[string, Project, object]>([
    [
      'every folder, keeping bytes, with the title following and the bridge above a package',
      { files: { 'CLAUDE.md': '\uFEFF# CLAUDE.md\r\n\r\n規約を守る。', 'api/CLAUDE.md': TEXT } },
      {
        'AGENTS.md': '\uFEFF# AGENTS.md\r\n\r\n規約を守る。',
        'CLAUDE.md': '@AGENTS.md\r\n',
        '.claude/CLAUDE.md': BRIDGE,
        'api/AGENTS.md': TEXT,
        'api/CLAUDE.md': STUB,
      },
    ],
    [
      '.claude/CLAUDE.md, with imports and links re-based',
      {
        files: {
          '.claude/CLAUDE.md': 'See @../docs/a.md, @b.md and [c](../docs/a.md#top).\n\n```\n@b.md\n```\n',
          'docs/a.md': 'A.\n',
          '.claude/b.md': 'B.\n',
        },
      },
      {
        '.claude/CLAUDE.md': null,
        'CLAUDE.md': STUB,
        'AGENTS.md': 'See @docs/a.md, @.claude/b.md and [c](docs/a.md#top).\n\n```\n@b.md\n```\n',
      },
    ],
    [
      'all but what is for Claude Code only, and generated blocks',
      {
        files: {
          'CLAUDE.md':
            '# App\n\nUse pnpm.\n\n## Claude Code only\n\nPlan first.\n\n## Tests\n\nRun them.\n\n<!-- BEGIN x -->\nTool.\n<!-- END x -->\n',
        },
      },
      {
        'AGENTS.md': '# App\n\nUse pnpm.\n\n## Tests\n\nRun them.\n',
        'CLAUDE.md': '@AGENTS.md\n\n## Claude Code only\n\nPlan first.\n\n<!-- BEGIN x -->\nTool.\n<!-- END x -->\n',
      },
    ],
    [
      'into an AGENTS.md that points back',
      { files: { 'CLAUDE.md': TEXT, 'AGENTS.md': '@CLAUDE.md\n' } },
      { 'AGENTS.md': TEXT, 'CLAUDE.md': STUB },
    ],
    [
      'a link to a third file',
      { files: { 'GUIDE.md': TEXT }, symlinks: { 'CLAUDE.md': 'GUIDE.md' } },
      { 'AGENTS.md': '-> GUIDE.md', 'CLAUDE.md': STUB },
    ],
    [
      'to symlinks where most pairs are',
      { files: { 'AGENTS.md': TEXT, 'api/CLAUDE.md': 'Retry.\n' }, symlinks: { 'CLAUDE.md': 'AGENTS.md' } },
      { 'api/AGENTS.md': 'Retry.\n', 'api/CLAUDE.md': '-> AGENTS.md' },
    ],
    [
      'without the bridge where nobody starts below',
      { files: { 'CLAUDE.md': TEXT, 'api/go.mod': '' }, config: { launchFrom: [] } },
      { 'AGENTS.md': TEXT, 'CLAUDE.md': STUB },
    ],
  ])('%s', async ([, project, changed]) => {
    expect(await migrate(project)).toEqual({ changed, refused: [] });
  });
});

describe('converts between layouts, with Claude’s own text', () => {
  const own = 'Plan first.\n';
  const trees: Record<Layout, Record<string, string>> = {
    import: { 'CLAUDE.md': `${STUB}\n${own}`, '.claude/CLAUDE.md': BRIDGE },
    symlink: { 'CLAUDE.md': '-> AGENTS.md', '.claude/CLAUDE.md': own },
    native: { '.claude/rules/claude-code.md': own },
  };
  test.for<[Layout, Layout]>([
    ['import', 'symlink'],
    ['import', 'native'],
    ['symlink', 'import'],
    ['symlink', 'native'],
  ])('%s to %s', async ([from, to]) => {
    const entries = Object.entries(trees[from]);
    const files = {
      'AGENTS.md': TEXT,
      'api/go.mod': '',
      ...Object.fromEntries(entries.filter(([, text]) => !text.startsWith('->'))),
    };
    const symlinks = Object.fromEntries(
      entries.flatMap(([name, text]) => (text.startsWith('->') ? [[name, text.slice(3)]] : [])),
    );
    expect((await migrate({ files, symlinks }, to)).changed).toEqual({
      'CLAUDE.md': null,
      '.claude/CLAUDE.md': null,
      ...trees[to],
    });
  });

  test('native to symlink', async () => {
    const { changed } = await migrate({ files: { 'AGENTS.md': TEXT, 'api/AGENTS.md': 'Retry.\n' } }, 'symlink');
    expect(changed).toEqual({ 'CLAUDE.md': '-> AGENTS.md', 'api/CLAUDE.md': '-> AGENTS.md' });
  });
});

describe('what reads a moved CLAUDE.md keeps getting its text', () => {
  const project = {
    files: {
      'CLAUDE.md': 'See [api/CLAUDE.md](api/CLAUDE.md).\n\n@api/CLAUDE.md\n',
      'api/CLAUDE.md': 'Retry.\n\n## Claude Code only\n\nPlan first.\n',
      '.claude/settings.json': hook('cat "$CLAUDE_PROJECT_DIR/api/CLAUDE.md" && sh .claude/show.sh'),
      '.claude/show.sh': 'head -5 CLAUDE.md\necho done >> CLAUDE.md.log\n',
      '.claude/commands/review.md': 'Apply @CLAUDE.md and !`cat api/CLAUDE.md`\n',
    },
    symlinks: { 'GEMINI.md': 'CLAUDE.md' },
  };

  test('under import', async () => {
    expect((await migrate(project)).changed).toMatchObject({
      'AGENTS.md': 'See [api/AGENTS.md](api/AGENTS.md).\n\n@api/CLAUDE.md\n',
      '.claude/settings.json': hook(
        'cat "$CLAUDE_PROJECT_DIR/api/AGENTS.md" "$CLAUDE_PROJECT_DIR/api/CLAUDE.md" && sh .claude/show.sh',
      ),
      '.claude/show.sh': 'head -5 AGENTS.md\necho done >> CLAUDE.md.log\n',
      '.claude/commands/review.md': 'Apply @AGENTS.md and !`cat api/AGENTS.md api/CLAUDE.md`\n',
      'GEMINI.md': '-> AGENTS.md',
    });
  });

  test('under native, where imports must change too', async () => {
    const { changed } = await migrate({ files: { ...project.files, 'api/CLAUDE.md': 'Retry.\n' } }, 'native');
    expect(changed['AGENTS.md']).toBe('See [api/AGENTS.md](api/AGENTS.md).\n\n@api/AGENTS.md\n');
  });
});

describe('leaves a folder as it is, and says why', () => {
  const chain = { 'CLAUDE.md': '@1.md\n', '1.md': '@2.md\n', '2.md': '@3.md\n', '3.md': '@4.md\n', '4.md': 'Deep.\n' };
  const excluding = {
    'AGENTS.md': TEXT,
    'old/CLAUDE.md': 'Old.\n',
    '.claude/settings.json': '{"claudeMdExcludes":["**/old/CLAUDE.md"]}',
  };
  test.for<[string, Project, Layout | undefined, string]>([
    ['the stub would use up a hop', { files: chain }, undefined, 'four import hops'],
    ['an exclude would stop matching', { files: excluding }, 'native', 'claudeMdExcludes'],
    [
      'one pair under native needs --unsafe',
      { files: { 'CLAUDE.md': TEXT, 'AGENTS.md': 'Be terse.\n' } },
      'native',
      '--unsafe',
    ],
    [
      'git would ignore AGENTS.md',
      { files: { 'CLAUDE.md': TEXT, '.gitignore': 'AGENTS.md\n' } },
      undefined,
      'ignored by git',
    ],
    [
      'only this checkout ignores it',
      { files: { 'CLAUDE.md': TEXT, '.git/info/exclude': 'AGENTS.md\n' } },
      undefined,
      'ignored by git',
    ],
    [
      'git would ignore the bridge',
      { files: { 'CLAUDE.md': TEXT, 'api/go.mod': '', '.gitignore': '.claude\n' } },
      undefined,
      'launchFrom',
    ],
    [
      'the file is generated',
      { files: { 'CLAUDE.md': `<!-- Generated by a tool. DO NOT EDIT. -->\n${TEXT}` } },
      undefined,
      'generated',
    ],
    ['the file is not UTF-8', { files: { 'CLAUDE.md': { base64: 'Y2Fm6Qo=' } } }, undefined, 'UTF-8'],
    [
      'a personal file would hide everything',
      { files: { 'CLAUDE.md': TEXT, 'CLAUDE.local.md': 'Mine.\n' } },
      'native',
      'CLAUDE.local.md',
    ],
    [
      'the version has no native loading',
      { files: { 'CLAUDE.md': TEXT }, config: { claudeVersion: '2.1.260' } },
      'native',
      '2.1.281',
    ],
  ])('%s', async ([, project, layout, reason]) => {
    expect(await migrate(project, layout)).toEqual({ changed: {}, refused: [expect.stringContaining(reason)] });
  });

  test('and migrates the others', async () => {
    const { changed } = await migrate({ files: { ...chain, 'api/CLAUDE.md': TEXT } });
    expect(changed).toEqual({ 'api/AGENTS.md': TEXT, 'api/CLAUDE.md': STUB });
  });

  test('a date stamp does not make a file generated', async () => {
    const { refused } = await migrate({ files: { 'CLAUDE.md': `<!-- Generated: 2026-01-28 -->\n${TEXT}` } });
    expect(refused).toEqual([]);
  });
});
