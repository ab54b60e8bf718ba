import { settingsFor } from '@claude-lint/agents';
import { isPrivate, join, listSome, type MemoryFile, ownerOf, type Workspace } from '@claude-lint/core';
import { importFrom, repairImport } from '../edits/import-edits.ts';
import { folderAt } from '../layout/folder.ts';
import { migrationOf } from '../layout/migration.ts';
import { defineRule, type Finding } from '../rule.ts';
import { outsideImportsOf, ruleLinksLeavingRoot, type Withheld, withheldFiles } from './external-imports.ts';

function* withheld(
  workspace: Workspace,
  { visit, path, launchFolders }: Withheld,
): Iterable<Finding<'stub' | 'import' | 'rule'>> {
  const data = {
    target: workspace.nameOf(visit.importedBy ? visit.path : workspace.realPath(path)!),
    folders: listSome([...launchFolders].map((folder) => workspace.nameOf(folder))),
  };
  if (!visit.importedBy) {
    yield { path, messageId: 'rule', data };
    return;
  }
  const { at: range, file } = visit.importedBy;
  const folder = ownerOf(workspace, file.path);
  if (visit.hops > 1 || visit.path !== join(folder, 'AGENTS.md') || file.source !== 'memory') {
    yield { path, range, messageId: 'import', data };
    return;
  }
  // A link that was checked out as text is the cause, and no-import-gap names it.
  if (folderAt(workspace, folder).dotClaudeMd.role === 'flattened') return;
  const fixes = isPrivate(workspace, path) ? [] : [migrationOf(workspace, folder)];
  yield { path, range, messageId: 'stub', data, fixes, spansFiles: true };
}

function* outside(workspace: Workspace, file: MemoryFile) {
  const { path, document } = file;
  const isPersonal = isPrivate(workspace, path);
  const isApproved = settingsFor(workspace, workspace.root).approvesExternalImports;
  for (const { at, kind, target } of outsideImportsOf(workspace, file)) {
    const isHere = at.path === target;
    if (isPersonal && (isHere || isApproved)) continue;
    const advice = target ? `Write \`${importFrom(workspace, path, target)}\`.` : 'Move the file into the repository.';
    const plan = () => repairImport(workspace, path, at, [target!]);
    const fixes = target ? [{ title: 'Use a relative path', safe: isHere, plan }] : [];
    const messageId = isPersonal && !target ? ('unapproved' as const) : kind;
    yield { path, range: at, messageId, data: { written: document.slice(at), advice }, fixes };
  }
}

export const noExternalImports = defineRule({
  name: 'no-external-imports',
  description: 'Disallow imports and linked rules that some launch folders or some machines do not get.',
  agents: ['claude'],
  warnings: {
    stub: 'Started in {{folders}}, Claude Code leaves out {{target}}, which lies outside the launch folder, unless external imports have been approved. Run `claude-lint --fix` to make CLAUDE.md a copy that is kept in step.',
    import:
      'Started in {{folders}}, Claude Code leaves out {{target}}, which lies outside the launch folder, unless external imports have been approved. Move its text into this file or into `.claude/rules`.',
    rule: 'Started in {{folders}}, Claude Code leaves out this linked rule unless external imports have been approved, since {{target}} lies outside the launch folder. Keep the real file here, and link to it from there.',
    outsideRule:
      'This link leads out of the repository, so other machines lack its rules, and Claude Code leaves them out unless external imports have been approved. Keep the real files here.',
    home: '`{{written}}` lies in one person’s home folder, so other machines lack it, and it is left out unless external imports have been approved. Move the file into the repository, or the import into `~/.claude/CLAUDE.md`.',
    absolute: '`{{written}}` is a path on one machine, so it loads nothing on others. {{advice}}',
    outside:
      '`{{written}}` leads out of the repository, so a fresh clone lacks it, and it is left out unless external imports have been approved. {{advice}}',
    unapproved:
      '`{{written}}` lies outside the launch folder, so it is left out unless you have approved external imports, which `claude -p` never asks about. From `~/.claude/CLAUDE.md` it needs no approval.',
  },
  fixes: ['safe', 'unsafe'],

  *check({ workspace, files }) {
    for (const found of withheldFiles(workspace)) yield* withheld(workspace, found);
    for (const path of ruleLinksLeavingRoot(workspace)) yield { path, messageId: 'outsideRule' };
    for (const file of files) yield* outside(workspace, file);
  },
});
