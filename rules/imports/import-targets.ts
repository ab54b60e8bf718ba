// Which file a path that leads nowhere was meant to name.
import { hasLoadableExtension, importTarget } from '@claude-lint/agents';
import {
  allMemoryFiles,
  basename,
  belowRoot,
  closestName,
  dirname,
  entriesNamed,
  extname,
  foldersDownTo,
  isLeftOut,
  join,
  memoize,
  memoizeByKey,
  type MemoryFile,
  namesDocument,
  packageFolders,
  resolve,
  type Spelling,
  submodules,
  type Workspace,
} from '@claude-lint/core';

export interface IntendedTarget {
  target: string;
  /** Unset where the path is right as it stands. */
  slip?: 'letterCase' | 'noExtension' | 'base' | 'leadingSlash';
  /** False where another file fits as well. */
  isCertain: boolean;
}

/** Each package has its own, so the one further up is no stand-in. */
const PER_FOLDER_NAME = /^(?:\.\/)?(?:(?:AGENTS|CLAUDE|README)(?:\.md)?|package\.json)$/i;
const ALIASED_MODULE = /^(?!src\/)[^/]+\/[^/]+\.(?:[jt]sx?|vue|svelte|s?css)$/;
const PLACEHOLDER =
  /[<>{}$…]|\.{3}|\]\.\w+$|YYYY|[a-z]-name\.|(?:^|\/)path\/to\/|(?:^|\/)(?:your[-_][^/]*|file(?:name|path)?|path|name|foo|bar|x{3,}|ファイル名|文件名)\.\w+$/i;

const packageScopes = memoize((workspace: Workspace) => {
  const manifests = packageFolders(workspace).flatMap((folder) =>
    ['package.json', 'tsconfig.json'].map((name) => workspace.textOf(join(folder, name)) ?? ''),
  );
  return new Set(manifests.flatMap((text) => text.match(/(?<="@)[\w.-]+\//g) ?? []));
});

/** Whether a path starts with an npm scope or a path alias that the repository uses. */
export function namesPackage(workspace: Workspace, path: string): boolean {
  return path.includes('/') && packageScopes(workspace).has(path.slice(0, path.indexOf('/') + 1));
}

const fold = (name: string) => name.normalize().toLowerCase();

const namesByFold = memoizeByKey(
  (workspace: Workspace, folder: string) => new Map(workspace.list(folder).map((name) => [fold(name), name])),
);

function inAnyCase(workspace: Workspace, path: string): string | undefined {
  if (workspace.realPath(path)) return path;
  const folder = inAnyCase(workspace, dirname(path));
  const name = folder && namesByFold(workspace, folder).get(fold(basename(path)));
  return name && join(folder, name);
}

/** The folders from which people believe that a path is taken, the nearest first. */
function otherBases(workspace: Workspace, { owner, entry }: MemoryFile, path: string): string[] {
  const above = PER_FOLDER_NAME.test(path) ? [] : foldersDownTo(owner, workspace.root).reverse();
  return [owner, dirname(entry), ...above];
}

/** Whether nothing but a file could be meant, were there one of this name. `@license` and `@types` are other things. */
function mayNameFile({ path, standsAlone }: Spelling): boolean {
  return standsAlone || /[./]|^(?:README|AGENTS|CLAUDE|CONTRIBUTING)$/.test(path);
}

/** The names, in any case, with which a path from one of a memory file's bases can start. */
const startsFor = memoizeByKey((workspace: Workspace, path: string) => {
  const file = allMemoryFiles(workspace).get(path)!;
  return [...new Set([dirname(path), ...otherBases(workspace, file, '')])].map((base) => namesByFold(workspace, base));
});

/** Most `@` in real files are npm scopes, such as `@acme/ui`. This tells so cheaply where no folder has the scope's name. */
export function isOnlyScope(workspace: Workspace, { path, document }: MemoryFile, offset: number): boolean {
  const [, scope, rest] = /^@([\w-]+)\/(\S*)/.exec(document.text.slice(offset, offset + 300)) ?? [];
  if (!scope || /\.(?:m|txt|rst|adoc|json|ya?ml|toml)/i.test(rest!)) return false;
  return !startsFor(workspace, path).some((names) => names.has(scope.toLowerCase()));
}

/** The existing file that a spelling names, or would name but for a slip. */
export function intendedTarget(workspace: Workspace, file: MemoryFile, spelling: Spelling): IntendedTarget | undefined {
  const { path } = spelling;
  const literal = importTarget(workspace, dirname(file.path), path);
  if (!literal || !mayNameFile(spelling)) return;
  const near = (exact: string) =>
    [exact, `${exact}.md`]
      .map((name) => inAnyCase(workspace, name))
      .find(
        (name) =>
          name && workspace.isFile(name) && (name === literal || namesDocument(path) || !namesPackage(workspace, path)),
      );

  const here = near(literal);
  if (here) {
    const slip = here === literal ? undefined : fold(here) === fold(literal) ? 'letterCase' : 'noExtension';
    return { target: here, slip, isCertain: true };
  }
  const isRooted = path.startsWith('/');
  // `@/lib/db.ts` is a bundler's alias, and what lies outside the root may well exist.
  if (isRooted ? !namesDocument(path) && !spelling.standsAlone : !workspace.canSee(literal)) return;
  if (mayBeAbsentOnPurpose(workspace, literal) && !path.includes('/')) return;
  const tail = path.replace(/^(?:\.{0,2}\/)+/, '');
  const found = otherBases(workspace, file, path)
    .flatMap((base) => [resolve(base, isRooted ? tail : path), resolve(base, tail)])
    .flatMap((exact) => near(exact) ?? [])
    .filter((target) => workspace.realPath(target) !== file.path);
  const isCertain = new Set(found.map((target) => workspace.realPath(target))).size === 1;
  return found[0] ? { target: found[0], slip: isRooted ? 'leadingSlash' : 'base', isCertain } : undefined;
}

/** Whether a path that names no file was still evidently meant as one, unlike a package, handle or placeholder. */
export function looksLikeFile(workspace: Workspace, folder: string, { path, standsAlone }: Spelling): boolean {
  if (PLACEHOLDER.test(path)) return false;
  const extension = extname(path);
  if (/^\.\.?\//.test(path)) return extension !== '' || standsAlone;
  const first = /^[^/]+(?=\/)/.exec(path)?.[0];
  const isInFolder = first !== undefined && workspace.kindOf(join(folder, first)) === 'folder';
  if (namesDocument(path)) return !path.includes(':') && !namesPackage(workspace, path);
  if (!standsAlone && ALIASED_MODULE.test(path)) return false;
  const isData = /\.(?:json|ya?ml|toml)$/.test(path) && (standsAlone || !first);
  const isLoadable = extension === '' ? standsAlone : hasLoadableExtension(path);
  return isLoadable && (isInFolder || isData) && !namesPackage(workspace, path);
}

/** Whether a file may be there on another machine: it is personal, built, installed, in a submodule or not checked out. */
export function mayBeAbsentOnPurpose(workspace: Workspace, path: string): boolean {
  return (
    /\.local\.\w+$|\/node_modules\//.test(belowRoot(workspace, path)) ||
    workspace.gitIgnores.matches(path) ||
    isLeftOut(workspace, path) ||
    foldersDownTo(path, workspace.root).some((folder) => submodules(workspace).has(folder))
  );
}

/** A guess at a missing file: the only one of that name, or a neighbour with nearly that name. */
export function guessTarget(workspace: Workspace, missing: string): string | undefined {
  const name = basename(missing);
  if (PER_FOLDER_NAME.test(name)) return;
  const namesakes = entriesNamed(workspace, name).map((other) => workspace.pathOf(other));
  const stemOf = (other: string) => other.slice(0, other.length - extname(other).length);
  const neighbours = workspace.list(dirname(missing)).filter((other) => extname(other) === extname(name));
  const stem = stemOf(name).length > 3 ? closestName(stemOf(name), neighbours.map(stemOf)) : undefined;
  const guess = namesakes.length === 1 ? namesakes[0] : stem && join(dirname(missing), stem + extname(name));
  return guess && workspace.isFile(guess) ? guess : undefined;
}
