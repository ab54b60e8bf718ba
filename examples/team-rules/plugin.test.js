// node --test examples/team-rules
import { test } from 'node:test';
import { testRule } from 'claude-lint';
import plugin from './plugin.js';

const manifest = JSON.stringify({ scripts: { test: 'vitest run' } });

test('names-test-command', () =>
  testRule(plugin.rules['names-test-command'], {
    valid: [
      { name: 'a package without tests', files: { 'CLAUDE.md': 'Use tabs.', 'api/package.json': '{}' } },
      {
        name: 'a command that comes by an import',
        files: { 'CLAUDE.md': '@testing.md', 'testing.md': 'Run `npm test`.', 'package.json': manifest },
      },
    ],
    invalid: [
      {
        name: 'a command in a comment, which the agent removes',
        files: { 'CLAUDE.md': 'Use tabs.\n\n<!-- Run `npm test`. -->\n', 'package.json': manifest },
        errors: [{ file: 'CLAUDE.md', line: 1, messageId: 'missing' }],
      },
      {
        name: 'a command that only a sibling gets',
        files: {
          'api/CLAUDE.md': 'Run `pnpm test`.',
          'api/package.json': manifest,
          'web/CLAUDE.md': 'Use hooks.',
          'web/package.json': manifest,
        },
        errors: [{ file: 'web/CLAUDE.md' }],
      },
      {
        name: 'a command that one of two agents misses',
        config: { agents: ['claude', 'codex'] },
        files: { 'CLAUDE.md': 'Run `npm test`.', 'AGENTS.md': 'Use tabs.', 'package.json': manifest },
        errors: [{ file: 'AGENTS.md' }],
      },
    ],
  }));
