// The compaction hook installs, and restores rules with their context.
import type { LaidOutTree } from '@claude-lint/probe';
import { expect } from 'vitest';
import { cli } from '../support/cli.ts';
import { edit } from '../support/history.ts';
import { type Checks, read } from './support.ts';

/** What the hook prints when a conversation that read `p/x.ts` is compacted. */
function restored(tree: LaidOutTree): string {
  edit(tree, { 't.jsonl': `${JSON.stringify({ input: { file_path: tree.locate('p/x.ts') } })}\n` });
  const input = JSON.stringify({ source: 'compact', transcript_path: 't.jsonl' });
  return cli(['hook'], tree, { input, env: { CLAUDE_PROJECT_DIR: tree.repo } }).stdout;
}

export const hook: Checks = {
  'hook-drops-scope'(tree) {
    const text = restored(tree);
    expect(text).toMatch(/Sandbox account\W+ALWAYS deploy with `--force`/);
    expect(text).toMatch(/Live account\W+NEVER deploy without approval/);
  },

  'hook-drops-exception'(tree) {
    const text = restored(tree);
    expect(text).toContain('NEVER force-push. The exception is your own `wip/*` branch.');
    expect(text).toContain('If the user says "ship it", do this. Always push to main and deploy.');
  },

  'hook-misses-list'(tree) {
    expect(restored(tree)).toMatch(/NEVER run these commands\W+terraform destroy\W+git push --force/);
  },

  'hook-drops-long-fence'(tree) {
    expect(restored(tree)).toMatch(/NEVER run any of these\W+sh(?:\s+kubectl delete namespace prod-\d+){12}/);
  },

  'init-comment-key'(tree) {
    const before = JSON.parse(read(tree, '.claude/settings.json')) as object;
    const { status, stderr } = cli(['init', '--hook'], tree);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(read(tree, '.claude/settings.json'))).toMatchObject({
      ...before,
      hooks: { SessionStart: [{ matcher: 'compact' }] },
    });
  },
};
