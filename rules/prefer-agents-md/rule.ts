import { count, listSome, type Workspace } from '@claude-lint/core';
import { type Folder, foldersOf } from '../layout/folder.ts';
import { hasTextToShare, isInLayout } from '../layout/layouts.ts';
import { likenessIn, missedLinesIn } from '../layout/likeness.ts';
import { foldersInLockstep, migrationOf, nativeHoldUp } from '../layout/migration.ts';
import { defineRule } from '../rule.ts';

/** Where AGENTS.md has text that Claude Code misses, `no-import-gap` reports the folder. */
function isClaudesAlone(workspace: Workspace, folder: Folder): boolean {
  const { agentsRole, path } = folder;
  if (agentsRole === 'reverse' || agentsRole === 'untouchable') return false;
  if (agentsRole === 'text' && (likenessIn(workspace, folder) === 'same' || missedLinesIn(workspace, path).length > 0))
    return false;
  return hasTextToShare(workspace, folder);
}

/** The one finding stands in the first folder, so ESLint would not apply a disable comment in any other. */
function optsOut({ slots }: Folder): boolean {
  const disabling = /<!--\s*eslint-disable(?:\s*-->|\s[^>]{0,999}?claude-lint\/prefer-agents-md)/;
  return slots.some(({ document }) => disabling.test(document?.text ?? ''));
}

/** The file to put the finding on, preferring one that is no link. */
function fileOf(workspace: Workspace, { slots, agentsMd }: Folder): string {
  const paths = [...slots.filter(({ role }) => role !== 'untouchable').map(({ path }) => path), agentsMd];
  const file = paths.find((path) => workspace.entryAt(path) === 'file');
  return file ? workspace.realPath(file)! : paths.find((path) => workspace.entryAt(path))!;
}

export const preferAgentsMd = defineRule({
  name: 'prefer-agents-md',
  description: 'Keep shared instructions in AGENTS.md, where every agent looks.',
  agents: 'all',
  warnings: {
    claudeOnly:
      'Instructions in {{count}} ({{folders}}) live only in CLAUDE.md, where Codex and other agents do not look. Run `claude-lint --fix` to move them to AGENTS.md.',
    otherLayout:
      'The `{{layout}}` layout is not followed in {{count}} ({{folders}}). Run `claude-lint --fix` to convert.',
  },
  fixes: ['safe', 'unsafe'],

  *check({ workspace }) {
    const { layout } = workspace.config;
    const folders = foldersOf(workspace)
      .filter((folder) => (layout ? !isInLayout(workspace, folder, layout) : isClaudesAlone(workspace, folder)))
      .filter((folder, index) => index === 0 || !optsOut(folder));
    if (folders.length === 0) return;
    const migrating = [...folders, ...foldersInLockstep(workspace)];
    const names = folders.map(({ path }) => (path === workspace.root ? 'the root' : workspace.nameOf(path)));
    const files = folders.map((folder) => fileOf(workspace, folder));
    const isUnshared = (folder: Folder) => folder.agentsRole === 'absent' && isClaudesAlone(workspace, folder);
    yield {
      path: files[0]!,
      causes: files,
      isSummary: true,
      spansFiles: true,
      messageId: !layout || folders.every(isUnshared) ? 'claudeOnly' : 'otherLayout',
      data: { count: count(folders.length, 'folder'), folders: listSome(names), layout: layout ?? '' },
      fixes: [...new Set(migrating.map(({ path }) => migrationOf(workspace, path))), ...nativeHoldUp(workspace)],
    };
  },
});
