// The copy of a repository in which the real agent runs. Only prose keeps its text, and settings keep only what bears
// on loading, so that nothing in the copy can name a command or hold a secret.
import { AGENTS_MD_NAMES, jsonAt, LOADING_SETTINGS, MEMORY_NAMES, ruleFilesOf } from '@claude-lint/agents';
import {
  basename,
  dig,
  dirname,
  isSecret,
  isWithin,
  join,
  type JsonObject,
  mentionsOf,
  possiblePaths,
  relative,
  resolve,
  toNative,
  withoutTrailingPunctuation,
  type Workspace,
} from '@claude-lint/core';
import type { FileContent, TreeSpec } from '@claude-lint/probe';

const PROSE = /\.(?:md|mdc|txt)$|^\.\w+rules$/i;
const SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'];
const STAND_IN = 'This line stands in for the text of';

function loadingSettingsIn(settings: JsonObject): JsonObject {
  const kept: Record<string, JsonObject> = {};
  const entries = LOADING_SETTINGS.flatMap(([key, inner]) => {
    const value = inner ? dig(settings, key, inner) : dig(settings, key);
    return value === undefined ? [] : [[key, inner ? Object.assign((kept[key] ??= {}), { [inner]: value }) : value]];
  });
  return Object.fromEntries(entries) as JsonObject;
}

/** What any `@` in a file could name. The loader is not asked, so that a file it wrongly leaves out is there too. */
function mentionedIn(workspace: Workspace, path: string): string[] {
  const document = workspace.documentOf(path);
  return (document ? mentionsOf(document) : [])
    .flatMap(possiblePaths)
    .flatMap((written) => [written, withoutTrailingPunctuation(written)])
    .map((written) => resolve(dirname(path), written));
}

/** The instruction files of `folders` with all that they mention, and the links that lead to those or to `reads`. */
export function copyOf(workspace: Workspace, folders: readonly string[], reads: readonly string[]): TreeSpec {
  const files = new Map<string, FileContent>();
  const symlinks = new Map<string, string>();
  const nameOf = (path: string) => relative(workspace.root, path);
  const portable = (text: string) => text.replaceAll(`${toNative(workspace.root)}/`, '$$REPO/');
  const isCopied = (path: string) => isWithin(workspace.root, path) && !/(?:^|\/)\.git(?:\/|$)/i.test(nameOf(path));

  const contentOf = (path: string): FileContent => {
    const content = workspace.contentOf(path);
    if (!PROSE.test(basename(path)) || isSecret(workspace, path)) return `${STAND_IN} ${basename(path)}.\n`;
    if (!Buffer.isBuffer(content)) return '';
    return workspace.isUtf8(path) ? portable(content.toString()) : { base64: content.toString('base64') };
  };

  // A set visits what is added to it on the way.
  const wanted = new Set([
    ...folders.flatMap((folder) => [
      ...[...MEMORY_NAMES, ...AGENTS_MD_NAMES].map((name) => join(folder, name)),
      ...ruleFilesOf(workspace, folder).map(({ path }) => path),
      join(folder, '.claude'),
    ]),
    ...reads.map(dirname),
  ]);
  for (const path of wanted) {
    const [place, realPath] = [workspace.placeOf(path), workspace.realPath(path)];
    if (isWithin(workspace.root, dirname(path))) wanted.add(dirname(path));
    if (!place || !realPath || !isCopied(place) || !isCopied(realPath)) continue;
    const isFile = workspace.isFile(path);
    if (place !== realPath && (!isFile || PROSE.test(basename(place)))) {
      symlinks.set(nameOf(place), relative(dirname(place), realPath) || '.');
      wanted.add(realPath);
    } else if (isFile && !files.has(nameOf(place))) {
      files.set(nameOf(place), contentOf(place));
      for (const other of PROSE.test(basename(place)) ? mentionedIn(workspace, place) : []) wanted.add(other);
    }
  }

  for (const path of folders.flatMap((folder) => SETTINGS.map((name) => join(folder, name)))) {
    const place = workspace.placeOf(path);
    if (!place || !isCopied(place) || !workspace.isFile(path)) continue;
    files.set(nameOf(place), portable(JSON.stringify(loadingSettingsIn(jsonAt(workspace, path)))));
  }
  // A link to a folder needs its folder, even where nothing else in it is copied.
  const linked = [...symlinks.keys()].map((name) => workspace.realPath(workspace.pathOf(name))!);
  const empty = linked.filter((path) => !workspace.isFile(path)).map((folder) => nameOf(join(folder, '.keep')));
  return { files: Object.fromEntries(files), symlinks: Object.fromEntries(symlinks), empty };
}
