// Where a path is meant to be, going by the disk alone: for one that git does not remember, or a clone without history.
import {
  ancestorsOf,
  basename,
  dirname,
  type Document,
  extname,
  groupBy,
  memoize,
  memoizeByKey,
  type PlacedLine,
  isOwn,
  isPackageFolder,
  isWithin,
  join,
  placedLineAt,
  placedLinesOf,
  type Workspace,
} from '@claude-lint/core';
import { isHead, type Place } from '../references/places.ts';
import { says, wordsAround } from '../wording/hypothetical.ts';
import { EXTENSION, pathFrom, pathsEndingIn, tailOf } from './lookup.ts';
import { isGrounded } from './grounded.ts';
import { CODE_FILE } from './name-mentions.ts';
import type { MissingPath } from './missing-paths.ts';

/** What starts with one of these is a path in the repository even when the whole folder has gone. */
const USUAL_FOLDER =
  /^(?:src|lib|docs?|scripts|tests?|packages|apps|crates|config|tools|backend|frontend|server|services|internal|cmd|pkg|public|\.github)\//;
const AGENT_DEFINITION = /(?:^|\/)\.\w+\/(?:agents|commands|rules|skills)\/.*\.mdc?$/;

const isSourceOrWorkflow = (written: string) => CODE_FILE.test(written) || /^\.github\/workflows\/.+ml$/.test(written);

/** The first items of a list show well enough what it is of. */
const MOST_ITEMS = 40;

const nameHeading = ({ words }: PlacedLine) => /^[-*+|] \*{0,2}`([^`\s]+)`/.exec(words)?.[1];

const linesByParent = memoize((document: Document) => groupBy(placedLinesOf(document), ({ parent }) => parent));

/** The folder that a list is said to be of, if another of its items is a file of the same kind in there. */
export function listedFolderOf(workspace: Workspace, { text, start, written }: MissingPath): string | undefined {
  const line = isHead(text.document, start) ? placedLineAt(text.document, start) : undefined;
  if (!line?.parent || nameHeading(line) !== written) return;
  const folders = ancestorsOf(line)
    .slice(-2)
    .flatMap(({ words }) => [...words.slice(0, 600).matchAll(/[\w.-]{1,99}\/[\w./-]*/g)])
    .flatMap(([folder]) => text.bases.map((base) => pathFrom(base, folder)))
    .filter((folder) => workspace.kindOf(folder) === 'folder');
  if (folders.length === 0) return;
  const names = linesByParent(text.document)
    .get(line.parent)!
    .slice(0, MOST_ITEMS)
    .flatMap((item) => nameHeading(item) ?? []);
  const alike = names.filter((name) => extname(name) === extname(written));
  return folders.findLast((folder) => alike.some((name) => workspace.entryAt(pathFrom(folder, name))));
}

/** The one path that differs in its first folder alone, as after that folder was renamed. */
export function underAnotherTop(workspace: Workspace, { text, written }: MissingPath): string | undefined {
  const tail = tailOf(written);
  const [only, ...others] = USUAL_FOLDER.test(tail) ? pathsEndingIn(workspace, tail.replace(USUAL_FOLDER, '')) : [];
  return only && others.length === 0 && isWithin(text.owner, only) && isOwn(workspace, only) ? only : undefined;
}

const FORMATS = [
  ['.json', '.jsonc', '.json5'],
  ['.yml', '.yaml'],
  ['.config.js', '.config.mjs', '.config.cjs', '.config.ts', '.config.mts'],
];

/** The file near a text that has a missing one's name, with another ending for the same format. A text that names both offers a choice. */
export function inAnotherFormat(workspace: Workspace, { text, written }: MissingPath): string | undefined {
  return FORMATS.flatMap((endings) => {
    const own = endings.find((ending) => written.endsWith(ending));
    return own ? endings.map((ending) => written.slice(0, -own.length) + ending) : [];
  })
    .filter((name) => !text.document.text.includes(`${name}\``))
    .flatMap((name) => text.bases.map((base) => pathFrom(base, name)))
    .find((path) => workspace.isFile(path));
}

/** A mark at either end stays: it hides a file, or makes the name the start of others. */
const withoutInnerMarks = (name: string) => name.replace(/(?<!^)[-_.](?!$)/g, '');

const namesByLetters = memoizeByKey((workspace: Workspace, folder: string) =>
  groupBy(workspace.list(folder), withoutInnerMarks),
);

/** What stands in the folder that a path names, under a name that differs in punctuation alone. */
export function withOtherPunctuation(workspace: Workspace, { text, written }: MissingPath): string | undefined {
  const [, folder, name] = /^(.+)\/([^/]+)$/.exec(tailOf(written)) ?? [];
  if (!folder || !name) return;
  const below = pathsEndingIn(workspace, folder).filter((path) => isWithin(text.owner, path));
  const folders = [...text.bases.map((base) => dirname(pathFrom(base, written))), ...(below.length === 1 ? below : [])];
  return folders
    .flatMap((place) =>
      (namesByLetters(workspace, place).get(withoutInnerMarks(name)) ?? []).map((twin) => join(place, twin)),
    )
    .find((path) => basename(path) !== name);
}

/** Whether the one file of this name lies in a folder that is called as the written one is, or just below it. */
function hasMovedNearby(workspace: Workspace, written: string): boolean {
  const [name, folder, ...above] = tailOf(written).split('/').reverse();
  const [only, ...others] = above.length > 0 && EXTENSION.test(written) ? pathsEndingIn(workspace, name!) : [];
  if (!only || others.length > 0 || !isOwn(workspace, only)) return false;
  return [dirname(only), dirname(dirname(only))].map(basename).includes(folder!);
}

export const isPointedAt = (missing: MissingPath) =>
  says('pointer', wordsAround(missing.text.document, missing).before);

/** Where a path that git does not remember is evidently meant to be. A package, a branch or a media type is no path. */
export function evidentTarget(workspace: Workspace, missing: MissingPath, place: Place): string | undefined {
  const { text, written, form } = missing;
  const { document, owner, bases } = text;
  if (missing.target) return form === 'link' || missing.fit! >= 0.5 ? missing.target : undefined;
  if (form === 'attachment' && document.slice(document.lineAt(missing.start)).trim() === `@${written}`)
    return pathFrom(owner, written);
  if (!tailOf(written).includes('/')) {
    const twin = text.kind !== 'task' && place === 'span' && inAnotherFormat(workspace, missing);
    const folder = twin ? dirname(twin) : listedFolderOf(workspace, missing);
    if (folder) return pathFrom(folder, written);
    const isMeant = /^\.\/.*\.sh$/.test(written)
      ? place === 'span'
      : /^[A-Z_]+\.(?:.*\.)?md$/.test(written) && isPointedAt(missing);
    return isMeant && text.kind !== 'task' ? pathFrom(owner, written) : undefined;
  }
  const respelt = place === 'span' && withOtherPunctuation(workspace, missing);
  if (respelt) return join(dirname(respelt), basename(tailOf(written)));
  const isFileOrFolder =
    EXTENSION.test(written) ||
    (place === 'span' && /^(?:\w|\.github\/).*\/$|^(?:src|packages|apps|crates)\//.test(written));
  const hasMoved = hasMovedNearby(workspace, written);
  if (!isFileOrFolder || (place === 'command' && !isRun(missing) && !(hasMoved && isGrounded(workspace, text)))) return;
  const starts = bases.filter((base) => base === bases[0] || base === owner || isPackageFolder(workspace, base));
  const targets = starts.map((base) => pathFrom(base, written));
  const beside = targets.find((target) => workspace.kindOf(dirname(target)) === 'folder');
  // A skill's paths are often those of its author's project, or of files that it writes.
  if (text.kind === 'task' && !hasMoved && !(isSourceOrWorkflow(written) && isGrounded(workspace, text)))
    return beside && AGENT_DEFINITION.test(workspace.nameOf(beside)) ? beside : undefined;
  if (beside) return beside;
  const top = /^(?:\.{0,2}\/)*[^/]+/.exec(written)![0];
  const anchor = starts.find((base) => workspace.kindOf(pathFrom(base, top)) === 'folder');
  if (anchor) return pathFrom(anchor, written);
  const isUsual = EXTENSION.test(written) && USUAL_FOLDER.test(tailOf(written)) && !/\/index\.\w+$/.test(written);
  return isUsual || underAnotherTop(workspace, missing) ? pathFrom(owner, written) : undefined;
}

/** Whether a path in a command is the program or its script. Any other argument may be a file to write. */
function isRun({ text: { document }, start, written }: MissingPath): boolean {
  const before = document.text.slice(document.lineAt(start).start, start);
  return (
    /(?:^|`|\$ |&& )\s*(?:(?:(?:ba|z)?sh|node|python3?|ruby|(?:npx )?tsx|source|uv run) )?$/.test(before) &&
    /\.(?:sh|py|rb|[cm]?[jt]s)$/.test(written)
  );
}
