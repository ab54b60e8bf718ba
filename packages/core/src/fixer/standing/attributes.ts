// Read here and not asked of `git check-attr`, which would take a process a plan and cannot name the line.
import { memoize, memoizeByKey } from '../../memo.ts';
import { dirname, foldersDownTo, join, relative } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Line, linesOf, pathMatcher } from './pattern-lines.ts';

export interface Attribute {
  /** As written: `filter=crypt` or `export-ignore`. */
  setting: string;
  line: Line;
}

export interface AttributeFile {
  /** What its patterns are relative to. */
  folder: string;
  lines: Line[];
}

const ruleOf = memoize(({ text }: Line) => {
  const [, quoted, plain, rest = ''] = /^(?:"([^"]*)"|(\S+))\s*(.*)/.exec(text)!;
  const pattern = quoted ?? plain!;
  return { pattern, settings: rest.split(/\s+/) };
});

const matcherOf = memoize((line: Line) => pathMatcher(ruleOf(line).pattern.replace(/\/$/, '')));

const macrosIn = memoize(
  (lines: Line[]) =>
    new Map(
      lines
        .map(ruleOf)
        .flatMap(({ pattern, settings }) => (/^\[attr\]/.test(pattern) ? [[pattern.slice(6), settings]] : [])),
    ),
);

/** The `.gitattributes` files of the root and the folders down to this one. */
export const attributeFilesAt = memoizeByKey((workspace: Workspace, folder: string): AttributeFile[] =>
  foldersDownTo(folder, workspace.root)
    .map((above) => ({ folder: above, lines: linesOf(workspace, join(above, '.gitattributes')) }))
    .filter(({ lines }) => lines.length > 0),
);

/** An attribute of a file or folder, unless it is unset. Later files outrank earlier ones. */
export function attributeOf(
  files: AttributeFile[],
  path: string,
  name: string,
  isFolder = false,
): Attribute | undefined {
  const expand = (setting: string) => files.flatMap(({ lines }) => macrosIn(lines).get(setting) ?? []).concat(setting);
  for (const { folder, lines } of files.toReversed()) {
    if (!path.startsWith(`${folder}/`)) continue;
    for (const line of lines.toReversed()) {
      const { pattern, settings } = ruleOf(line);
      const setting = settings.flatMap(expand).findLast((word) => word.replace(/^[-!]|=.*/g, '') === name);
      if (!setting || (pattern.endsWith('/') && !isFolder) || !matcherOf(line)(relative(folder, path))) continue;
      return /^[-!]|=false$/.test(setting) ? undefined : { setting, line };
    }
  }
}

/** Going by the repository's own files alone, so that no process is started. */
export function isMarkedGenerated(workspace: Workspace, path: string): boolean {
  return attributeOf(attributeFilesAt(workspace, dirname(path)), path, 'linguist-generated') !== undefined;
}
