import {
  dirname,
  extname,
  type Import,
  importsOf,
  memoizeByKey,
  resolve,
  withoutTrailingPunctuation,
  type Workspace,
} from '@claude-lint/core';
import { behaviourOf } from './versions.ts';

const TEXT_EXTENSIONS = new Set(
  `md txt text rst adoc asciidoc org tex latex log diff patch lock env json yaml yml toml xml csv ini cfg conf config
  properties html htm css scss sass less js jsx mjs cjs ts tsx mts cts vue svelte astro ejs hbs pug jade py pyi pyw rb erb
  rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift sh bash zsh fish ps1 bat cmd sql graphql gql proto php pl pm
  lua r dart ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for cmake make makefile gradle sbt`
    .split(/\s+/)
    .map((extension) => `.${extension}`),
);

/** Claude Code loads files with a listed extension, or with none. */
export function hasLoadableExtension(path: string): boolean {
  const extension = extname(path).toLowerCase();
  return extension === '' || TEXT_EXTENSIONS.has(extension);
}

/** Where an import's path points from a file in `folder`. Undefined for `~/` when the home folder is not included. */
export function importTarget(workspace: Workspace, folder: string, path: string): string | undefined {
  const locate = (spelling: string) =>
    spelling.startsWith('~/')
      ? workspace.home && resolve(workspace.home, `./${spelling.slice(2)}`)
      : resolve(folder, spelling);
  const bare = withoutTrailingPunctuation(path);
  // Only a Markdown file's name may have punctuation after it.
  return locate(behaviourOf(workspace).toleratesTrailingPunctuation && /\.md$/i.test(bare) ? bare : path);
}

export interface ResolvedImport {
  at: Import;
  /** As named by the import, which may be a link. */
  target: string;
}

/** A file's imports that name an existing file, in the order in which they are followed. */
export const resolvedImportsOf = memoizeByKey((workspace: Workspace, realPath: string): ResolvedImport[] => {
  const document = workspace.documentOf(realPath);
  const targetOf = (path: string) => importTarget(workspace, dirname(realPath), path);
  const namesFile = (path: string) => workspace.isFile(targetOf(path) ?? '/');
  return document ? importsOf(document, namesFile).map((at) => ({ at, target: targetOf(at.path)! })) : [];
});
