// What the proof needs to know of Claude Code's settings, and what to tell someone whose fix it refused.
import { foldersDownTo, join, ownerOf, type Violation, type Workspace } from '@claude-lint/core';
import { CAPS } from './caps.ts';
import { settingOf, settingsFor } from './settings.ts';

/** Whether an entry carries the text of a folder that this launch excludes. That must not come in by another name. */
export function excludesFolderOf(
  workspace: Workspace,
  launchFolder: string,
  entry: string,
  edited: ReadonlySet<string>,
): boolean {
  const names = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].map((name) => join(ownerOf(workspace, entry), name));
  if (!(names.includes(entry) && edited.has(entry)) && entry !== names[2]) return false;
  const { isExcluded } = settingsFor(workspace, launchFolder);
  return names.some((path) => workspace.isFile(path) && isExcluded(path));
}

export function adviceOn(workspace: Workspace, { situation, change, file }: Violation): string | undefined {
  const { launchFolder } = situation;
  const reads = situation.reads ?? situation.readsIn;
  const settings = settingsFor(workspace, launchFolder);
  if (change === 'doubled') return 'Remove the other import of that AGENTS.md first.';
  if (change === 'gained') {
    return settingOf(settings, 'claudeMdExcludes') === undefined
      ? 'If that is wanted, make the change by hand.'
      : `If claudeMdExcludes keeps it out today, make that match ${workspace.nameOf(file.entry)} too.`;
  }
  if (settings.isExcluded(join(ownerOf(workspace, file.entry), 'AGENTS.md'))) {
    return 'claudeMdExcludes matches AGENTS.md; narrow that pattern first.';
  }
  if (workspace.config.layout === 'native') {
    if (reads && file.text.length > CAPS.onDemandCharactersInSmallWindow) {
      return 'A nested AGENTS.md this long is cut when no CLAUDE.md leads to it; split it, or use --layout import.';
    }
    const personal = foldersDownTo(reads ?? launchFolder, workspace.root)
      .map((folder) => join(folder, 'CLAUDE.local.md'))
      .find((path) => workspace.isFile(path));
    if (personal) return `${workspace.nameOf(personal)} would hide AGENTS.md; remove it, or use --layout import.`;
  }
  if (file.hops === CAPS.importHops)
    return 'It is at the last of four import hops; import it from higher up, or use --layout symlink.';
  if (launchFolder !== workspace.root) return 'If nobody starts there, say where they do with "launchFrom".';
}
