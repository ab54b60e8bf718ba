// Shows with a real Claude Code that a nested rule is absent after compaction, and present once `init` adds the hook.
// Usage: npx tsx test/agent/compaction-hook.ts PATH/TO/claude   (after `npm run build`)
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { observeClaude, type Scenario, withTree } from '@claude-lint/probe';
import { isolate } from '../../scripts/isolate.ts';
import { bin, cli } from '../support/cli.ts';

const [binary] = process.argv.slice(2);
assert(binary, 'Give the path of the Claude Code binary.');
isolate();

const RULES = ['NEVER deploy the ledger on a Friday.', 'NEVER drop the orders table.'];
const CONVENTION = 'Handlers live in the routes folder.';

const scenario: Scenario = {
  files: {
    'CLAUDE.md': '# Shop\n',
    'api/CLAUDE.md': `${CONVENTION}\n\n${RULES[0]}\n`,
    '.claude/rules/db.md': `---\npaths: "db/**"\n---\n${RULES[1]}\n`,
  },
  steps: [
    { read: 'api/a.ts' },
    { read: 'db/a.sql' },
    // The last few files touched are read again after compaction, which would bring their rules back.
    ...Array.from({ length: 8 }, (_, index) => ({ write: `other/${index}.txt` })),
    { compact: true },
  ],
  probes: [...RULES, CONVENTION],
};

function seenAfterCompaction(withHook: boolean) {
  return withTree(scenario, async (tree) => {
    if (withHook) {
      const shim = tree.locate('node_modules/.bin/claude-lint');
      fs.mkdirSync(path.dirname(shim), { recursive: true });
      fs.writeFileSync(shim, `#!/bin/sh\nexec "${process.execPath}" "${bin}" "$@"\n`, { mode: 0o755 });
      assert.equal(cli(['init', '--hook'], tree).status, 0);
    }
    const { seen, steps } = await observeClaude(path.resolve(binary!), tree, scenario);
    assert.equal(steps!.slice(0, 2).flat().length, 2, 'both files load before compaction');
    return seen;
  });
}

assert.deepEqual(await seenAfterCompaction(false), []);
console.log('Without the hook, neither rule is in the request after compaction.');
assert.deepEqual(await seenAfterCompaction(true), RULES);
console.log('With the hook, both are, and the ordinary convention is not.');
