import {
  applySplices,
  git,
  installsCompactionHook,
  isObject,
  isPrivate,
  type JsonObject,
  objectionTo,
  parseJson,
  type Plan,
  type Refusal,
  type Workspace,
} from '@claude-lint/core';
import { appendToList } from './insert-json.ts';

export const SETTINGS_NAME = '.claude/settings.json';

/** Finds the project's own copy, else a global one. Unlike `npx`, it cannot download anything or wait for an answer. */
const COMMAND = 'cd "$CLAUDE_PROJECT_DIR" && PATH="$PWD/node_modules/.bin:$PATH" claude-lint hook';
const ENTRY = { matcher: 'compact', hooks: [{ type: 'command', command: COMMAND, timeout: 10 }] };

/** JSON has no comments, so generators leave their notice in a key of their own, or in `.gitattributes`. */
function isGeneratedJson(workspace: Workspace, settings: JsonObject): boolean {
  const notices = Object.entries(settings).filter(
    ([key]) => /^(?:\W|_|comment|note|generat)/i.test(key) && key !== '$schema',
  );
  if (/generat|do not (?:edit|modify)|managed by/i.test(JSON.stringify(notices))) return true;
  const attribute = git(workspace.root, ['check-attr', 'linguist-generated', '--', SETTINGS_NAME]);
  return /: (?:set|true)\s*$/.test(attribute?.toString() ?? '');
}

function readSettings(text: string): JsonObject | undefined {
  try {
    const settings = parseJson(text);
    return isObject(settings) ? settings : undefined;
  } catch {
    return undefined;
  }
}

/** Adds the hook to the root's settings by one insertion, so that every other byte stays. */
export function planHook(workspace: Workspace): Plan | Refusal {
  const path = workspace.pathOf(SETTINGS_NAME);
  const refuse = (why: string) => ({ refused: `${SETTINGS_NAME} ${why}.` });
  if (workspace.entryAt(path) === 'link') return refuse('is a symlink; add the hook to its source instead');
  if (workspace.entryAt(path) && isPrivate(workspace, path))
    return refuse('is ignored by git, so others would not get the hook');

  const text = workspace.textOf(path)?.trim() ? workspace.textOf(path)! : '{}\n';
  const settings = readSettings(text);
  if (!settings) return refuse('does not hold a valid JSON object');
  if (isGeneratedJson(workspace, settings)) return refuse('is generated; add the hook to its source instead');
  if (settings.disableAllHooks === true) return refuse('sets "disableAllHooks"');
  const insertion = appendToList(text, ['hooks', 'SessionStart'], ENTRY);
  if (!insertion) return refuse('has "hooks" in a form that Claude Code does not read');

  const edit = { kind: 'write', path, text: applySplices(text, [insertion]) } as const;
  const objection = objectionTo(workspace, { edits: [edit], effect: {} });
  if (objection) return { refused: objection };
  const works = installsCompactionHook(workspace.with(new Map([[path, { text: edit.text }]])));
  return works ? { edits: [edit], effect: {} } : refuse('has a key twice, so the hook would not be read');
}
