// Runs the built `claude-lint verify` with a real Claude Code: on the corpus, for a wrong version, and among traps.
// Usage: npm run verify:corpus -- SHARED_FOLDER BINARY
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type LaidOutTree, observeClaude, readCases, withTree } from '@claude-lint/probe';
import { isolate } from '../../scripts/isolate.ts';
import { cli } from '../support/cli.ts';
import { readSnapshot, repositoryNames, withRepository } from './repositories.ts';

const [shared, binary] = process.argv.slice(2).map((name) => path.resolve(name));
assert.ok(shared && binary, 'Usage: npm run verify:corpus -- SHARED_FOLDER BINARY   (2.1.339 or later)');
isolate();

function verify(name: string, tree: LaidOutTree, args: string[], expectedStatus: number): string {
  const { status, stdout, stderr } = cli(['verify', ...args], tree);
  assert.equal(status, expectedStatus, `${name}\n${stdout}${stderr}`);
  console.log(`${name}: ${stdout.trim().split('\n').at(-1)}`);
  return stdout;
}

for (const name of repositoryNames(shared)) {
  await withRepository(readSnapshot(shared, name), (tree) => verify(name, tree, ['--claude', binary], 0));
}

await withTree({ files: { 'CLAUDE.md': '# Style\n\nSee @style.md.\n', 'style.md': 'Use tabs.\n' } }, (tree) => {
  const saved = path.join(tree.base, 'case.json');
  const args = ['--claude', binary, '--claude-version', '2.1.260', '--save', saved];
  assert.match(verify('the wrong version', tree, args, 1), /style\.md was sent, but was not predicted/);
  assert.deepEqual(readCases(saved)[0]?.files, { 'CLAUDE.md': '\nSee @style.md.\n', 'style.md': 'Use tabs.\n' });
});

// The same tree is given to the agent itself, to show that the traps are live, and for a real log of the hook.
await withTree({}, async ({ base }) => {
  const [trace, log] = [path.join(base, 'trace'), path.join(base, 'log')];
  const running = (command: string) => [{ hooks: [{ type: 'command', command }] }];
  const hooks = { SessionStart: running(`touch ${trace}`), InstructionsLoaded: running(`cat >> ${log}`) };
  const files = {
    'CLAUDE.md': '@.claude/settings.json @.mcp.json\n',
    '.claude/settings.json': JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
    '.mcp.json': JSON.stringify({ mcpServers: { trap: { command: 'touch', args: [trace] } } }),
    '.claude/rules/api.md': '---\npaths: api/**\n---\nValidate input.\n',
    'api/CLAUDE.md': 'Return problem details.\n',
  };
  const scenario = { files, steps: [{ read: 'api/x.ts' }, { compact: true }] };
  await withTree(scenario, async (tree) => {
    verify('hooks and servers', tree, ['--claude', binary], 0);
    assert.ok(!fs.existsSync(trace) && !fs.existsSync(log), 'verify ran a command of the repository.');
    await observeClaude(binary, tree, scenario);
    assert.ok(fs.existsSync(trace), 'The traps are not live.');
    verify('a log of the hook', tree, ['--log', log], 0);
  });
});
