import type { TreeSpec } from '@claude-lint/probe';
import { describe, expect, test } from 'vitest';
import { why } from '../../packages/engine/src/api.ts';
import type { WhyOptions } from '../../packages/engine/src/why/report.ts';
import { cli } from '../support/cli.ts';
import { shop } from '../support/shop.ts';
import { temporaryTree } from '../support/tree.ts';

function ask(spec: TreeSpec, query: string, options: WhyOptions = {}) {
  const { cwd, home } = temporaryTree(spec);
  return why(query, { cwd, user: home, ...options });
}
const placesOf = (files: TreeSpec['files'], query: string) =>
  ask({ files }, query).matches.map(({ places }) => places.map(({ path, line }) => `${path}:${line}`).join());
const fateOf = (spec: TreeSpec, query: string, agent = 'claude', from?: string) =>
  ask(spec, query, { agent, from }).matches[0]!.agents[agent];

describe('finding the sentence', () => {
  test.for(['\n', '\r\n'])('across markup and line breaks of %j', (eol) => {
    const files = { 'CLAUDE.md': ['\uFEFF# Git', '', '- Be brief. **Never**', '  force-push. Ask.'].join(eol) };
    for (const query of ['never force push', 'CLAUDE.md:4']) {
      expect(ask({ files }, query).matches[0]!.text).toContain('**Never** force-push.');
    }
    expect(ask({ files }, 'never force push').matches).toMatchObject([
      { text: '**Never** force-push.', places: [{ path: 'CLAUDE.md', line: 3 }] },
    ]);
  });

  test('in Japanese, and in another order', () => {
    expect(placesOf({ 'CLAUDE.md': '😀 前置き。\n必ずテストを\n書くこと。' }, 'テストを書く')).toEqual(['CLAUDE.md:2']);
    expect(placesOf({ 'CLAUDE.md': 'Push often.\n\nOn main, never push.' }, 'push main')).toEqual(['CLAUDE.md:3']);
  });

  test('in an instruction that has other words between, although a document has them in order', () => {
    const files = { 'CLAUDE.md': 'Read the [guide](guide.md) first.', 'README.md': 'Read the guide first.' };
    expect(placesOf(files, 'read the guide first')).toEqual(['CLAUDE.md:1', 'README.md:1']);
  });

  test('each of those on one line', () => {
    const { matches } = ask({ files: { 'CLAUDE.md': 'Use C++ in the core. Use C# in the tools.' } }, 'use C#');
    expect(matches.map(({ text }) => text)).toContain('Use C# in the tools.');
  });

  test.for(['CLAUDE.md:3-5', 'CLAUDE.md#L3', 'CLAUDE.md#L3-L5'])('at %s', (query) => {
    expect(placesOf({ 'CLAUDE.md': 'One.\n\nTwo.\n\nThree.' }, query)).toEqual(['CLAUDE.md:3']);
  });

  test('not from the middle of a word', () => {
    expect(placesOf({ 'CLAUDE.md': 'Use the latest.\n\nTest it.' }, 'test')).toEqual(['CLAUDE.md:3']);
  });

  test('in other documents only if no instruction has it', () => {
    const files = { 'CLAUDE.md': 'Use tabs.', 'docs/style.md': 'Use tabs.\n\nWrap at 80.' };
    expect(placesOf(files, 'use tabs')).toEqual(['CLAUDE.md:1']);
    expect(fateOf({ files }, 'wrap at 80')).toMatchObject({
      arrives: 'never',
      cure: 'Put the text in CLAUDE.md, or import the whole file there with `@docs/style.md`.',
    });
  });

  test('once for the copies in a folder, each agent by its own', () => {
    const files = { 'CLAUDE.md': 'Use tabs.', 'AGENTS.md': '# Ours\n\nUse tabs.' };
    for (const query of ['use tabs', 'CLAUDE.md:1']) {
      expect(ask({ files }, query, { agent: 'all' }).matches).toMatchObject([
        { agents: { claude: { arrives: 'start', path: 'CLAUDE.md' }, codex: { arrives: 'start', path: 'AGENTS.md' } } },
      ]);
    }
  });
});

describe('its fate', () => {
  test.for([
    ['never npm', { arrives: 'start', compaction: 'survives' }],
    ['db:check', { arrives: 'never', cure: 'Take it out of the comment.' }],
    ['use 422', { when: 'on reading a file in packages/api', compaction: 'dropped' }],
    ['indexes concurrently', { when: 'on reading a file that matches **/*.sql' }],
    ['rate limits', { arrives: 'never', cure: 'Add the line `@AGENTS.md` to packages/api/CLAUDE.md.' }],
    ['cut a release', { arrives: 'start', reason: 'it describes the skill release' }],
    ['changeset version', { when: 'only when the skill release is used' }],
  ] as const)('%s', ([query, fate]) => {
    expect(fateOf(shop, query)).toMatchObject(fate);
  });

  test('text past a cut, and text that needs another launch folder', () => {
    const files = { 'AGENTS.md': 'Root.', 'a/AGENTS.md': `First.\n\n${'More.\n\n'.repeat(5000)}Last words.` };
    expect(fateOf({ files }, 'first', 'codex')).toMatchObject({ when: 'only when started in a' });
    expect(fateOf({ files }, 'first', 'codex', 'a')).toMatchObject({ arrives: 'start' });
    expect(fateOf({ files }, 'last words', 'codex')).toMatchObject({
      arrives: 'never',
      reason: 'the file is cut off before it ends',
    });
  });

  test('an import that is lost to a start further down', () => {
    const files = { 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': '@b.md', 'b.md': 'Use tabs.', 'a/package.json': '{}' };
    const { arrives, except } = fateOf({ files }, 'use tabs')!;
    expect([arrives, except?.folders]).toEqual(['start', ['a']]);
    expect(except!.reason).toContain('outside the launch folder');
  });

  test('a misplaced file has its finding', () => {
    const [match] = ask({ files: { '.claude/rules/go.mdc': 'Run gofmt.' } }, 'gofmt').matches;
    expect(match!.agents.claude!.arrives).toBe('never');
    expect(match!.findings.map(({ ruleId }) => ruleId)).toEqual(['claude-lint/no-unloaded-files']);
  });

  test('skills and subagents', () => {
    const files = {
      '.claude/agents/a.md': '---\nname: a\n---\nAlpha.',
      '.claude/skills/b/SKILL.md': `---\ndescription: ${'word '.repeat(400)}. Beta.\n---\nBody`,
      '.claude/skills/b/more.md': 'Gamma.',
      '.claude/commands/e.md': 'Follow @docs/e.md now.',
      'docs/e.md': 'Epsilon.',
      '.agents/skills/c/SKILL.md': '---\ndescription: d\n---\nDelta.',
    };
    expect(fateOf({ files }, 'alpha')).toMatchObject({ cure: 'Give its front matter a description.' });
    expect(fateOf({ files }, 'beta')).toMatchObject({ reason: 'the skill listing has no room for it' });
    expect(fateOf({ files }, 'gamma')).toMatchObject({ when: 'only if the model opens this file of the skill b' });
    expect(fateOf({ files }, 'epsilon')).toMatchObject({ when: 'only when the command e is used' });
    expect(['claude', 'codex', 'gemini'].map((agent) => fateOf({ files }, 'delta', agent)!.arrives)).toEqual([
      'never',
      'use',
      'unknown',
    ]);
  });
});

describe('the command', () => {
  const files = {
    'CLAUDE.md': '@.env\n',
    '.env': 'TOKEN=hunter2\n',
    'CLAUDE.local.md': 'My nickname is hunter3.\n',
    '~/.claude/rules/mine.md': '---\npaths: ["**/*.{md,hunter4}"]\n---\nMy nickname is hunter5.\n',
  };

  test.for(['text', 'json'])('shows no secret, and personal text only with --user, as %s', (format) => {
    const tree = temporaryTree({ files });
    const run = (...args: string[]) => cli(['why', '-f', format, ...args], tree);
    expect(run('token', '--user').status).toBe(1);
    const shown = [run('.env:1', '--user'), run('nickname'), run('CLAUDE.local.md:1')].map(({ stdout }) => stdout);
    expect(shown.join()).toMatch(/\.env.*mine\.md/s);
    expect(shown.join()).not.toContain('hunter');
    expect(run('nickname', '--user').stdout).toMatch(/hunter3.*hunter5/s);
  });

  test.for([
    [[], 'Give a few words'],
    [['gone.md:1'], 'gone.md does not exist.'],
    [['CLAUDE.md:9'], 'CLAUDE.md has 1 line.'],
    [['CLAUDE.md:2'], 'CLAUDE.md:2 is blank.'],
  ] as const)('%j gets one line', ([args, message]) => {
    const { status, stderr } = cli(['why', ...args], temporaryTree({ files }));
    expect([status, stderr.trim().split('\n').length]).toEqual([2, 1]);
    expect(stderr).toContain(message);
  });
});

describe('a cure', () => {
  test('names no file that is hidden itself', () => {
    const files = { 'CLAUDE.md': 'Root', 'api/AGENTS.md': 'Api', 'api/notes.md': 'Wrap at 80.' };
    expect(fateOf({ files }, 'wrap at 80')!.cure).toContain('Put the text in api/CLAUDE.md');
    for (const agent of ['codex', 'cursor'])
      expect(fateOf({ files }, 'wrap at 80', agent)!.cure).toBe('Put the text in api/AGENTS.md.');
  });

  test.for(['@.env', 'Root'])('is never to share a secret, where CLAUDE.md holds %j', (text) => {
    const files = { 'CLAUDE.md': text, '.env': 'KEY=1', 'api/package.json': '{}' };
    expect(fateOf({ files }, '.env:1')!.cure).toBeUndefined();
  });
});
