import { ClaudeSession, loadCodex } from '@claude-lint/agents';
import {
  dirname,
  importsOf,
  LAYOUTS,
  memoryFiles,
  possibleLaunchFolders,
  resolve,
  type Workspace,
} from '@claude-lint/core';
import { rules as allRules } from '@claude-lint/rules';
import { lostBlocks } from '../support/blocks.ts';
import { fixAndCheck } from '../support/fix-properties.ts';
import { fuzzing } from '../support/fuzz.ts';
import { FOLDERS, monorepos } from './random-monorepo.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapshotOf, temporaryTree, workspaceOf } from '../support/tree.ts';

/** What each agent has for each launch folder, and what Claude Code has after a first read in each folder. */
function deliveries(workspace: Workspace, launchFolders: string[]): Map<string, string[]> {
  const moments = launchFolders.flatMap((folder) => [
    [`Codex in ${folder}`, loadCodex(workspace, folder).delivered] as const,
    ...FOLDERS.map((read) => {
      const conversation = new ClaudeSession(workspace, { folder });
      const { delivered } = conversation.touch(resolve(workspace.root, `${read}/x.ts`));
      return [`Claude Code in ${folder} reading ${read}`, [...conversation.start.delivered, ...delivered]] as const;
    }),
  ]);
  return new Map(moments.map(([moment, files]) => [moment, files.map(({ text }) => text)]));
}

/** Such an import may be reported only once the file that it could have meant is gone. */
function hasDeadImport(workspace: Workspace): boolean {
  return memoryFiles(workspace).some(({ path, document }) => {
    const isDead = (name: string) => name.endsWith('CLAUDE.md') && !workspace.isFile(resolve(dirname(path), name));
    return importsOf(document, isDead).length > 0;
  });
}

function textsIn(folder: string): string[] {
  const files = Object.values(snapshotOf(folder)).filter((content) => !content.startsWith('-> '));
  return files.map((bytes) => Buffer.from(bytes, 'latin1').toString());
}

const LAYOUT_RULES_ONLY = Object.fromEntries(
  allRules
    .filter(({ name }) => name !== 'no-import-gap' && name !== 'prefer-agents-md')
    .map(({ name }) => [name, 'off']),
);

test.for([undefined, ...LAYOUTS])(
  'with layout %s, --fix loses nothing, settles, and equals --diff',
  { timeout: 3_600_000 },
  async (layout) => {
    let fixes = 0;
    const property = fc.asyncProperty(monorepos, fc.boolean(), async (spec, unsafe) => {
      const tree = temporaryTree(spec);
      const launchFolders = possibleLaunchFolders(workspaceOf(tree));
      const before = deliveries(workspaceOf(tree), launchFolders);
      const written = textsIn(tree.repo);
      // Other rules' unsafe fixes take text away on purpose.
      const rules = unsafe ? LAYOUT_RULES_ONLY : {};
      // A chain of imports can prove too deep once its first file loads, and an import that a fence hid
      // is reported once its target exists.
      const hidden = hasDeadImport(workspaceOf(tree))
        ? / (?:tooDeep|markBeforeFence|missing)$/
        : / (?:tooDeep|markBeforeFence)$/;
      fixes += (await fixAndCheck(tree.repo, { ...(layout && { layout }), rules }, unsafe, hidden)).applied.length;

      for (const [moment, texts] of deliveries(workspaceOf(tree), launchFolders))
        expect(lostBlocks(before.get(moment)!, texts), moment).toEqual([]);
      expect(lostBlocks(written, textsIn(tree.repo)), 'on disk').toEqual([]);
      const shared = Object.entries(snapshotOf(tree.repo)).filter(([name]) => !name.endsWith('CLAUDE.local.md'));
      expect(shared.filter(([, text]) => text.includes('Private habit'))).toEqual([]);
    });
    await fc.assert(property, fuzzing(25));
    expect(fixes).toBeGreaterThan(0);
  },
);
