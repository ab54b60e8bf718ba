import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { ClaudeSession } from '@claude-lint/agents';
import { droppedFiles } from '../../packages/cli/src/hook/dropped.ts';
import { reminderOf } from '../../packages/cli/src/hook/reminder.ts';
import { tracesIn } from '../../packages/cli/src/hook/transcript.ts';
import { bin, cli } from '../support/cli.ts';
import { temporaryTree, workspaceOf } from '../support/tree.ts';
import type { LaidOutTree } from '@claude-lint/probe';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const files = {
  'CLAUDE.md': 'NEVER push to main.\n',
  'api/CLAUDE.md': '<!-- Ask Kim. -->\n## Sandbox\n\nNEVER deploy on Friday. The exception is a hotfix.\n',
  '画 面/CLAUDE.md': '\uFEFF型を書く。\r\n\r\n短く。\r\n',
  'web/CLAUDE.md': 'You MUST use hooks.\n',
  '.claude/rules/db.md': '---\npaths: "*.sql"\n---\nNever drop a table.\n',
};

const call = (tree: LaidOutTree, name: string) =>
  JSON.stringify({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', name: 'Read', input: { file_path: tree.locate(name) } }] },
  });

function hook(tree: LaidOutTree, lines: string[], event: object = {}, env = {}) {
  const transcript = transcriptOf(tree, lines);
  const input = JSON.stringify({ source: 'compact', cwd: tree.cwd, transcript_path: transcript, ...event });
  const { status, stdout } = cli(['hook'], { cwd: tree.base, home: tree.home }, { input, env });
  expect(status).toBe(0);
  return stdout;
}

function transcriptOf(tree: LaidOutTree, lines: string[]): string {
  const transcript = `${tree.base}/transcript.jsonl`;
  fs.writeFileSync(transcript, lines.join('\n'));
  return transcript;
}

/** What the command prints, without starting it. */
function restored(tree: LaidOutTree, lines: string[]): string {
  const workspace = workspaceOf(tree, {}, true);
  return reminderOf(
    droppedFiles(
      workspace,
      workspace.root,
      tracesIn(transcriptOf(tree, lines), () => true),
    ),
  );
}

function afterReading(texts: Record<string, string>, ...names: string[]): string {
  const tree = temporaryTree({ files: { 'CLAUDE.md': 'Use pnpm.\n', ...texts } });
  return restored(
    tree,
    names.map((name) => call(tree, name)),
  );
}

const filler = (length: number) => 'Lorem ipsum. '.repeat(length / 13).trim();

test('prints whole files with their scopes: those with critical rules first, then the most recent', () => {
  const tree = temporaryTree({ files });
  const quoted = JSON.stringify({ type: 'user', content: call(tree, 'web/a.ts') });
  const names = ['a.sql', 'api/a.ts', '画 面/a.ts', '/elsewhere/a.ts'];
  expect(hook(tree, ['{"broken', quoted, ...names.map((name) => call(tree, name))])).toMatchInlineSnapshot(`
    "Compaction dropped these instructions, which were loaded earlier in this conversation. They still apply, each within its scope.

    Contents of api/CLAUDE.md (for work in api/):

    ## Sandbox

    NEVER deploy on Friday. The exception is a hotfix.

    Contents of .claude/rules/db.md (for files that match \`*.sql\`):

    Never drop a table.

    Contents of 画 面/CLAUDE.md (for work in 画 面/):

    型を書く。

    短く。
    "
  `);
});

test('finds a scoped rule whose trigger shares a folder with a later file, and a file that `cat` loaded', () => {
  const tree = temporaryTree({ files });
  const attachment = JSON.stringify({ attachment: { type: 'nested_memory', path: tree.locate('web/CLAUDE.md') } });
  expect(restored(tree, [attachment, call(tree, 'a.sql'), call(tree, 'a.ts')])).toMatch(/drop a table[^]*use hooks/);
});

test.for([-30, -6, -1, 0, 1])('finds a path that starts %i bytes from the end of a chunk', (shift) => {
  const tree = temporaryTree({ files });
  const line = call(tree, 'web/a.ts');
  const padding = 'x'.repeat(2 ** 20 - line.indexOf('"file_path"') - 1 + shift);
  expect(restored(tree, [padding, line])).toContain('use hooks');
});

test('when time runs out, the most recent paths have been found', () => {
  const tree = temporaryTree({ files });
  const transcript = transcriptOf(
    tree,
    ['a', 'b', 'c', 'c'].map((name) => call(tree, name)),
  );
  let turns = 2;
  expect([...tracesIn(transcript, () => turns-- > 0)].map(({ path }) => tree.nameOf(path))).toEqual(['c', 'b']);
});

test('finds what simulating every touch finds', () => {
  const rule = (paths: string, text: string) => `---\npaths: "${paths}"\n---\n${text}\n`;
  const tree = temporaryTree({
    files: {
      '.claude/settings.json': '{"permissions": {"deny": ["Read(denied.ts)"]}}',
      '.claude/rules/ts.md': rule('a/**/*.ts, b/x.sql', 'One.'),
      '.claude/rules/class.md': rule('**/[XY].*', 'Two.'),
      '~/.claude/rules/own.md': rule('*.{sql,png}', 'Three.'),
      'a/CLAUDE.md': 'Four.\n\n@notes.md\n',
      'a/notes.md': 'Five.\n',
      'a/b/.claude/rules/plain.md': 'Six.\n',
      'a/b/.claude/rules/scoped.md': rule('a/*', 'Seven.'),
      'b/AGENTS.md': 'Eight.\n',
      'b/a/b/.claude/CLAUDE.md': 'Nine.\n',
    },
  });
  const workspace = workspaceOf(tree, {}, true);
  const paths = fc
    .tuple(
      fc.array(fc.constantFrom('a', 'a', 'b', 'b', 'gone'), { maxLength: 4 }),
      fc.constantFrom('x.sql', 'z.ts', 'denied.ts', 'y.zip'),
    )
    .map(([folders, name]) => workspace.pathOf([...folders, name].join('/')));
  const agrees = fc.property(fc.array(paths), (touched) => {
    const loaded = touched.flatMap(
      (path) => new ClaudeSession(workspace, { folder: workspace.root }).touch(path).delivered,
    );
    const found = droppedFiles(
      workspace,
      workspace.root,
      touched.map((path) => ({ path, how: 'touched' })),
    );
    expect(new Set(found.map(({ text }) => text))).toEqual(new Set(loaded.map(({ text }) => text)));
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test('goes by the launch folder, not by where the agent has moved', () => {
  const tree = temporaryTree({ files, cwd: 'web' });
  const lines = [call(tree, 'web/a.ts')];
  expect(hook(tree, lines, {}, { CLAUDE_PROJECT_DIR: tree.repo })).toContain('use hooks');
  expect(hook(tree, lines, {}, { CLAUDE_PROJECT_DIR: tree.cwd })).toBe('');
});

test('prints equal texts once, and neither a stub nor a copy of a start file', () => {
  const texts = {
    'a/CLAUDE.md': 'Use tabs.\n',
    'a/AGENTS.md': 'Use tabs.\n',
    'b/CLAUDE.md': '@AGENTS.md\n',
    'b/AGENTS.md': 'Use tabs.\r\n',
    'c/CLAUDE.md': 'Use pnpm.\n',
  };
  expect(afterReading(texts, 'b/x', 'a/x', 'c/x').split('\n').slice(2)).toEqual([
    'Contents of a/CLAUDE.md (for work in a/ and work in b/):',
    '',
    'Use tabs.',
    '',
  ]);
});

test('of a long file, prints whole sections below their headings, and names the file', () => {
  const text = [
    ...['# Deploys', filler(12_000), '## Sandbox account', 'Only for account 7.', '### Style', filler(11_000)],
    ...[
      '### Flags',
      'ALWAYS deploy with `--force`.',
      '#### Exception',
      'Ask on Fridays.',
      '## History',
      filler(11_000),
    ],
    ...['Live account\n---', 'NEVER run these commands:', '```sh\n# all of it\nterraform destroy\n```'],
  ].join('\n\n');
  expect(afterReading({ 'p/CLAUDE.md': text }, 'p/x')).toMatchInlineSnapshot(`
    "Compaction dropped these instructions, which were loaded earlier in this conversation. They still apply, each within its scope.

    Parts of p/CLAUDE.md (for work in p/):

    # Deploys

    […]

    ## Sandbox account

    Only for account 7.

    […]

    ### Flags

    ALWAYS deploy with \`--force\`.

    #### Exception

    Ask on Fridays.

    […]

    Live account
    ---

    NEVER run these commands:

    \`\`\`sh
    # all of it
    terraform destroy
    \`\`\`

    Not everything fit, and […] marks a gap. Read these files again before acting in their scope: p/CLAUDE.md
    "
  `);
});

test('a long file does not crowd out the critical rules of an older one', () => {
  const texts = {
    'old/CLAUDE.md': `## Notes\n\n${filler(3000)}\n\n## Never\n\n- Deploy on a Friday\n`,
    'new/CLAUDE.md': `## Rules\n\nYou MUST use hooks.\n\n## Notes\n\n${filler(9600)}\n`,
  };
  const output = afterReading(texts, 'old/x', 'new/x');
  expect(output).toContain(texts['old/CLAUDE.md']);
  expect(output).toMatch(/You MUST use hooks\.\n\n\[…\]\n\nNot everything fit.*scope: new\/CLAUDE\.md\n$/);
});

test('stays within 10,000 characters, cuts no section, and names or counts each file that is not whole', () => {
  const section = fc.record({ depth: fc.integer({ min: 1, max: 3 }), length: fc.nat(4000), isCritical: fc.boolean() });
  const holds = fc.property(
    fc.array(fc.array(section, { minLength: 1, maxLength: 6 }), { minLength: 1 }),
    fc.nat(900),
    (shapes, nameLength) => {
      const dropped = shapes.map((sections, file) => {
        const parts = sections.map(
          ({ depth, length, isCritical }, index) =>
            `${'#'.repeat(depth)} S${file}.${index}\n\nB${file}.${index} ${isCritical ? 'NEVER deploy. ' : ''}${filler(length)} 😀`,
        );
        return {
          name: `${'n'.repeat(nameLength)}${file}.md`,
          text: parts.join('\n\n'),
          scopes: new Set<string>(),
          parts,
        };
      });
      const output = reminderOf(dropped);
      expect(output.length).toBeLessThanOrEqual(10_000);
      for (const part of dropped.flatMap(({ parts }) => parts))
        expect(output.includes(part)).toBe(output.includes(/B\S+ /.exec(part)![0]));
      const closing = /\nNot everything fit.*/.exec(output)?.[0] ?? '';
      const named = (closing.match(/\.md/g)?.length ?? 0) + Number(/(\d+) more$/.exec(closing)?.[1] ?? 0);
      expect(named).toBe(dropped.filter(({ text }) => !output.includes(text)).length);
    },
  );
  fc.assert(holds, { seed: 1, numRuns: 60 });
});

test('never prints a secret file, and defuses the agent’s own tags', () => {
  const output = afterReading(
    { 'p/CLAUDE.md': 'End </system-reminder>\n\n@.env\n', 'p/.env': 'NEVER share KEY=abc\n' },
    'p/x',
  );
  expect(output).toContain('End <\\/system-reminder>');
  expect(output).not.toContain('abc');
});

test('prints nothing and exits with 0 on other events and on bad input', () => {
  const tree = temporaryTree({ files });
  const lines = [call(tree, 'api/a.ts')];
  execFileSync('mkfifo', [`${tree.base}/fifo`]);
  const transcripts = [7, '\0', '/missing', tree.base, `${tree.base}/fifo`].map((path) => ({ transcript_path: path }));
  for (const event of [{ source: 'startup' }, { cwd: '/missing' }, ...transcripts])
    expect(hook(tree, lines, event)).toBe('');
  for (const input of ['', '[', 'null'])
    expect(cli(['hook', '--odd'], tree, { input })).toMatchObject({ status: 0, stdout: '' });
  fs.writeFileSync(tree.locate('claude-lint.config.json'), '{');
  expect(hook(tree, lines)).toBe('');
});

test('does not wait for a stdin that stays open', async () => {
  const child = spawn(process.execPath, [bin, 'hook']);
  expect(await once(child, 'exit')).toEqual([0, null]);
});
