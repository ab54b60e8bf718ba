// Read here and not asked of `git check-attr`, which would take a process a plan and cannot name the line.
import {
  dirname,
  foldersDownTo,
  isPrivate,
  join,
  memoizeByKey,
  relative,
  type Transfer,
  type Workspace,
} from '@claude-lint/core';
import { personalFilesOf } from './checkout.ts';
import { type Line, linesOf, patternOf, placeOf, wordsOf } from './pattern-lines.ts';

/** Those that change what is stored, merged or shown. Line endings and diff drivers do no harm. */
const MUST_BE_EQUAL = ['filter', 'working-tree-encoding', 'merge', 'linguist-generated'];

/** Settings that say what holds anyway. */
const AS_IF_UNSET = /^[-!]|=false$|^merge(?:=text)?$|^working-tree-encoding=utf-?8$/i;

interface Attribute {
  /** As written: `filter=crypt` or `export-ignore`. */
  setting: string;
  line: Line;
  /** What the line's pattern is relative to. */
  folder: string;
}

interface AttributeFile {
  folder: string;
  lines: Line[];
}

const patternIn = memoizeByKey((line: Line, folder: string) => patternOf(line, folder, wordsOf(line)[0]));

const linesHolding = memoizeByKey((lines: Line[], word: string) => lines.filter(({ text }) => text.includes(word)));

const repositoryFilesAt = memoizeByKey((workspace: Workspace, folder: string): AttributeFile[] =>
  foldersDownTo(folder, workspace.parts.gitRoot ?? workspace.root)
    .map((above) => ({ folder: above, lines: linesOf(workspace, join(above, '.gitattributes')) }))
    .filter(({ lines }) => lines.length > 0),
);

function allFilesAt(workspace: Workspace, folder: string): AttributeFile[] {
  const { userAttributes, cloneAttributes } = personalFilesOf(workspace);
  const personal = (file: string) => ({
    folder: workspace.parts.gitRoot ?? workspace.root,
    lines: linesOf(workspace, file),
  });
  return [personal(userAttributes), ...repositoryFilesAt(workspace, folder), personal(cloneAttributes)];
}

/** An attribute of a file or folder, unless it is unset. Later files outrank earlier ones. */
function attributeIn(files: AttributeFile[], path: string, name: string, isFolder = false): Attribute | undefined {
  const macros = new Map(
    files.flatMap(({ lines }) => linesHolding(lines, '[attr]')).map((line) => [wordsOf(line)[0], wordsOf(line)]),
  );
  const expand = (word: string) => [...(macros.get(`[attr]${word}`) ?? []), word];
  for (const { folder, lines } of files.toReversed()) {
    for (const line of (macros.size > 0 ? lines : linesHolding(lines, name)).toReversed()) {
      if (!patternIn(line, folder).matches(path, isFolder)) continue;
      const settings = wordsOf(line).slice(1).flatMap(expand);
      const setting = settings.findLast((word) => word.replace(/^[-!]|=.*/g, '') === name);
      if (!setting) continue;
      return AS_IF_UNSET.test(setting) ? undefined : { setting: setting.replace(/=true$/, ''), line, folder };
    }
  }
}

/** Going by the repository's own files alone, so that no process is started. */
export function isMarkedGenerated(workspace: Workspace, path: string): boolean {
  return attributeIn(repositoryFilesAt(workspace, dirname(path)), path, 'linguist-generated') !== undefined;
}

export function objectionByAttributes(workspace: Workspace, { from, to }: Transfer): string | undefined {
  if (isPrivate(workspace, from)) return;
  const attributeOf = (path: string, name: string, isFolder?: boolean) =>
    attributeIn(allFilesAt(workspace, dirname(path)), path, name, isFolder);
  // Unlike the others, it passes from a folder to what lies in it.
  const exportIgnoreOf = (path: string) =>
    foldersDownTo(path, workspace.root)
      .map((part) => attributeOf(part, 'export-ignore', part !== path))
      .find(Boolean);
  const refusal = ({ setting, line, folder }: Attribute, holder: string, other: string, wanted: string) => {
    const fact = `${placeOf(workspace, line)} gives ${workspace.nameOf(holder)} \`${setting}\`, but not ${workspace.nameOf(other)}.`;
    return to.startsWith(`${folder}/`)
      ? `${fact} Add \`/${relative(folder, to)} ${wanted}\` at the end of that file first.`
      : `${fact} Add \`/${workspace.nameOf(to)} ${wanted}\` to .gitattributes first.`;
  };

  for (const name of MUST_BE_EQUAL) {
    const [before, after] = [attributeOf(from, name), attributeOf(to, name)];
    if (before?.setting === after?.setting) continue;
    return before ? refusal(before, from, to, before.setting) : refusal(after!, to, from, `!${name}`);
  }
  const kept = exportIgnoreOf(from);
  if (kept && !exportIgnoreOf(to)) return refusal(kept, from, to, kept.setting);
}
