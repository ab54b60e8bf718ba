// Links and paths in code spans that name something that is gone.
import { AGENTS_MD_NAMES, MEMORY_NAMES } from '@claude-lint/agents';
import {
  basename,
  dirname,
  entriesNamed,
  foldersDownTo,
  instructionFolders,
  isOutOfSight,
  isOwn,
  isPackageFolder,
  isWithin,
  join,
  linkAt,
  type LinkTarget,
  type MemoryFile,
  ownerOf,
  possibleLinksOf,
  type Range,
  relative,
  renamedTo,
  resolve,
  withCaseMended,
  type Workspace,
} from '@claude-lint/core';
import { isHypothetical, isStandIn } from '../wording/hypothetical.ts';

export interface StalePath extends Range {
  kind: 'link' | 'path';
  written: string;
  /** How to spell the path that is there now, and what shows that it is the same thing. */
  successor?: { spelling: string; evidence: 'case' | 'name' | 'git' };
}

/** A code span with a path, alone or as the program that a command runs, perhaps with a line number or an anchor. */
const PATH_SPAN =
  /`((?:(?:ba|z)?sh|node|python3?|(?:npx )?tsx) )?([^\s`:#/]{1,200}\/[^\s`:#]{0,300})(?:[:#][\w:,#-]{1,80}|(?<=\.(?:sh|py|[cm]?[jt]s)) [^`\n]{1,200})?`/g;
const EXTENSION = /[^./]\.[a-z][a-z\d]{0,7}$/;
/** A file below one of these is a path in the repository even when the whole folder has gone. */
const USUAL_FOLDER =
  /^(?:src|lib|docs?|scripts|tests?|packages|apps|crates|config|tools|backend|frontend|server|services|internal|cmd|pkg|\.github)\//;
/** Below other folders, a name without an extension may be a branch or a module specifier. */
const SOURCE_FOLDER = /^(?:src|packages|apps|crates|services)\//;
/** These names say too little to show that a file is the same one. */
const COMMON_NAME =
  /^(?:index|main|mod|lib|page|layout|route|types?|utils?|common|config|constants|package|readme|claude|agents|skill)\./i;

/** The folders from which a reader would try a path, the nearest first. */
function basesOf(workspace: Workspace, { path, owner, entry }: MemoryFile): string[] {
  const upFrom = (folder: string) => foldersDownTo(folder, workspace.root).reverse();
  return [...new Set([...upFrom(dirname(path)), ...upFrom(owner), ...upFrom(dirname(entry))])];
}

const HAS_SOURCE_EXTENSION = /\.(?:mdx?|[cm]?tsx?|py|go|rs|json|ya?ml|sh)$/;

/** Whether a file is what `written` stands for: its template, its source, or itself with the extension put back. */
function standsFor(name: string, written: string): boolean {
  if (name.startsWith(written) && /\.(?:example|sample|template|dist|tmpl|in)$/.test(name)) return true;
  if (name.replace(/\.(?:example|sample|template)(?=\.)/, '') === written) return true;
  if (name.replace(/\.([cm]?)ts(x?)$/, '.$1js$2').replace(/\.mdx?$/, '.html') === written) return true;
  return name.startsWith(`${written}.`) && !HAS_SOURCE_EXTENSION.test(written);
}

function existsAt(workspace: Workspace, path: string): boolean {
  return (
    workspace.entryAt(path) !== undefined ||
    workspace.list(dirname(path)).some((name) => standsFor(name, basename(path)))
  );
}

/** Whether the path is the end of another, as when it is written from a package's folder or from `src`. */
function endsAnother(workspace: Workspace, written: string): boolean {
  const tail = `/${written.replace(/^(?:\.{1,2}\/)+|\/$/g, '')}`;
  return entriesNamed(workspace, basename(tail)).some((name) => name.endsWith(tail) || name === tail.slice(1));
}

/** `packages/web/cart.ts` is a usual way to say "cart.ts, somewhere deep in packages/web". */
function isShorthand(workspace: Workspace, written: string): boolean {
  const folder = resolve(workspace.root, dirname(written));
  const isDeepInside = (name: string) => foldersDownTo(dirname(workspace.pathOf(name)), folder).length > 2;
  return (
    folder !== workspace.root &&
    isPackageFolder(workspace, folder) &&
    entriesNamed(workspace, basename(written)).some(isDeepInside)
  );
}

function successorOf(workspace: Workspace, written: string, bases: string[]): StalePath['successor'] {
  const find = (evidence: 'case' | 'name' | 'git', look: (old: string, base: string) => string | undefined) => {
    for (const base of bases) {
      const found = look(resolve(base, `./${written}`), base);
      if (!found) continue;
      const name = relative(base, found);
      const lead = name.startsWith('../') ? '' : /^(?:\.?\/)?/.exec(written)![0];
      return { evidence, spelling: lead + name + (written.endsWith('/') ? '/' : '') };
    }
  };
  const byName = (old: string, base: string) => {
    const stem = basename(old).replace(/\.\w+$/, '.');
    if (COMMON_NAME.test(basename(old)) || workspace.list(dirname(old)).some((name) => name.startsWith(stem))) return;
    const [only, ...others] = EXTENSION.test(old) ? entriesNamed(workspace, basename(old)) : [];
    const path = only && others.length === 0 ? workspace.pathOf(only) : undefined;
    return path && isOwn(workspace, path) && (isWithin(base, path) || !isWithin(base, old)) ? path : undefined;
  };
  return (
    find('case', (old) => withCaseMended(workspace, old)) ??
    find('git', (old) => renamedTo(workspace, old)) ??
    find('name', byName)
  );
}

function isGone(workspace: Workspace, written: string, bases: string[], meant: string[]): boolean {
  const from = (base: string) => resolve(base, `./${written}`);
  return (
    !bases.some((base) => existsAt(workspace, from(base))) && !meant.some((base) => isOutOfSight(workspace, from(base)))
  );
}

function isFileBelowRoot(workspace: Workspace, rooted: string): boolean {
  const [, top = '', ...rest] = rooted.split('/');
  return (
    EXTENSION.test(rooted) && (rest.length === 0 ? top.endsWith('.md') : workspace.list(workspace.root).includes(top))
  );
}

function* staleLinks(workspace: Workspace, file: MemoryFile, bases: string[]): Generator<StalePath> {
  const { document } = file;
  for (const link of possibleLinksOf(document)) {
    const written = link.path.replace(/:\d+(?:-\d+)?$/, '');
    const isRooted = written.startsWith('/');
    // A rooted link may be a page of a site, and a bare word or a host name is no file at all.
    if (
      /^[~@]|^www\.|^[\w-]+\.(?:com|org|io|dev|net)\b/.test(written) ||
      (isRooted && !isFileBelowRoot(workspace, written))
    )
      continue;
    if (!/[./]|^[A-Z]+$/.test(written) || written.includes('\\')) continue;
    const home = isRooted ? workspace.root : dirname(file.path);
    if (document.sectionAt(link.start)?.kind === 'fence' || isStandIn(written)) continue;
    // A label that imports the same path is a broken import.
    if (document.text.endsWith(`[@${written}](`, link.start) || !isGone(workspace, written, bases, [home])) continue;
    const node = linkAt(document, link);
    if (!node || isHypothetical(document, link, 'link')) continue;
    const end = link.end - (link.path.length - written.length);
    yield { kind: 'link', start: link.start, end, written, successor: successorOf(workspace, written, [home]) };
  }
}

function namesFileOrFolder(written: string): boolean {
  // Tools make folders in their own dot folders as they need them.
  return EXTENSION.test(written) || SOURCE_FOLDER.test(written) || (written.endsWith('/') && !/^\.\w/.test(written));
}

/** The bases from which a code span is evidently a path, unlike a package, a branch or a media type. */
function anchorsOf(workspace: Workspace, written: string, owner: string, bases: string[]): string[] {
  // `./name.js` may be an import in any source file, but a page or a shell script is meant from here.
  if (/^(?:\.{1,2}\/)+[^/]+\.(?:md|sh)$/.test(written)) return bases.slice(0, 1);
  const [, up = '', first = ''] = /^((?:\.{1,2}\/)*)([^/]*)\/./.exec(written) ?? [];
  if (/^\.*$/.test(first)) return [];
  const starts = bases.filter((base) => base === bases[0] || base === owner || isPackageFolder(workspace, base));
  const anchors = starts.filter((base) => workspace.kindOf(resolve(base, up + first)) === 'folder');
  const isUsual = EXTENSION.test(written) && USUAL_FOLDER.test(written.replace(/^\.\//, ''));
  return anchors.length === 0 && isUsual ? starts.reverse() : anchors;
}

function* staleSpans(workspace: Workspace, { document, owner }: MemoryFile, bases: string[]): Generator<StalePath> {
  const { text } = document;
  for (const match of text.matchAll(PATH_SPAN)) {
    const written = match[2]!;
    const start = match.index + 1 + (match[1]?.length ?? 0);
    const range = { start, end: start + written.length };
    if (range.start < document.bodyStart || /^[~@-]|[=,;'"\\]|\(\)?$/.test(written)) continue;
    // The label of a link is judged by where the link leads.
    if (text.startsWith('](', match.index + match[0].length)) continue;
    if (!namesFileOrFolder(written) || document.sectionAt(range.start)?.kind === 'fence') continue;
    if (bases.some((base) => workspace.entryAt(resolve(base, written))) || isStandIn(written)) continue;
    const anchors = anchorsOf(workspace, written, owner, bases);
    if (anchors.length === 0 || endsAnother(workspace, written) || isShorthand(workspace, written)) continue;
    if (!isGone(workspace, written, bases, anchors) || isHypothetical(document, range, 'code')) continue;
    if (document.nodesAt(range.start).at(-1)?.type !== 'inlineCode') continue;
    yield { kind: 'path', ...range, written, successor: successorOf(workspace, written, anchors) };
  }
}

export function stalePathsIn(workspace: Workspace, file: MemoryFile): StalePath[] {
  const bases = basesOf(workspace, file);
  return [...staleLinks(workspace, file, bases), ...staleSpans(workspace, file, bases)];
}

export interface DisplacedFile {
  symlink: string;
  real: string;
  /** The links that lead somewhere from the real file's folder, but not from the symlink's. */
  broken: LinkTarget[];
}

/** The instruction files that are symlinks into another folder, and so break relative links. */
export function displacedFiles(workspace: Workspace): DisplacedFile[] {
  const names = [...MEMORY_NAMES, ...AGENTS_MD_NAMES];
  const paths = instructionFolders(workspace).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.flatMap((symlink) => {
    const real = workspace.entryAt(symlink) === 'link' ? workspace.realPath(symlink) : undefined;
    const document = real && dirname(real) !== dirname(symlink) && workspace.documentOf(real);
    if (!document) return [];
    const leadsFrom = (folder: string, { path }: LinkTarget) => workspace.entryAt(resolve(folder, path)) !== undefined;
    const readersFolders = [dirname(symlink), ownerOf(workspace, symlink), workspace.root];
    const broken = possibleLinksOf(document).filter(
      (link) =>
        leadsFrom(dirname(real), link) &&
        !readersFolders.some((folder) => leadsFrom(folder, link)) &&
        linkAt(document, link),
    );
    return broken.length > 0 ? { symlink, real, broken } : [];
  });
}
