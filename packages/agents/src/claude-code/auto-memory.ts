import { type Delivery, entryVisit, join, resolve, toNative, type Workspace } from '@claude-lint/core';
import { CAPS } from './caps.ts';
import { settingOf, settingsFor } from './settings.ts';
import { behaviourOf } from './versions.ts';
import { memoryTextOf } from './walk.ts';

export function memoryIndexPath(workspace: Workspace, launchFolder: string): string | undefined {
  const { home } = workspace;
  if (!home) return;
  const chosen = settingOf(settingsFor(workspace, launchFolder), 'autoMemoryDirectory');
  if (typeof chosen === 'string' && /^~?\//.test(chosen))
    return resolve(home, `${chosen.replace(/^~/, '.')}/MEMORY.md`);
  const project = toNative(workspace.parts.gitRoot ?? launchFolder).replace(/[^a-zA-Z0-9]/g, '-');
  return join(home, `.claude/projects/${project}/memory/MEMORY.md`);
}

function cutIndex(whole: string): string {
  const text = whole.split('\n', CAPS.memoryIndexLines).join('\n');
  if (text.length <= CAPS.memoryIndexCharacters) return text;
  const lastBreak = text.lastIndexOf('\n', CAPS.memoryIndexCharacters);
  return text.slice(0, lastBreak > 0 ? lastBreak : CAPS.memoryIndexCharacters);
}

/** The index of the notes that Claude Code keeps for itself. Its imports are not followed. */
export function loadMemoryIndex(workspace: Workspace, launchFolder: string): Delivery[] {
  const path = memoryIndexPath(workspace, launchFolder);
  if (!path || !settingsFor(workspace, launchFolder).loadsAutoMemory) return [];
  const whole = memoryTextOf(workspace, path);
  if (!whole) return [];
  const kept = cutIndex(whole).trim();
  const { quotesMemoryIndex } = behaviourOf(workspace);
  const tagEscape = quotesMemoryIndex ? 'backslash' : undefined;
  const text = quotesMemoryIndex ? kept.replaceAll('\r\n', '\n') : kept;
  const realPath = workspace.realPath(path)!;
  const document = workspace.documentOf(path)!;
  return [
    { ...entryVisit(path, realPath, 'auto-memory'), realPath, document, text, truncated: kept !== whole, tagEscape },
  ];
}
