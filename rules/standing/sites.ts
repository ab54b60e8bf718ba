// No fix adds a page to a site, or puts text into one. A configuration is often code, so it is read as words.
import {
  dirname,
  foldersDownTo,
  groupBy,
  hasMarkdownExtension,
  join,
  memoize,
  relative,
  resolve,
  type Transfer,
  type Workspace,
} from '@claude-lint/core';
import {
  lastCovering,
  type Line,
  linesOf,
  type Pattern,
  patternOf,
  patternsOf,
  placeOf,
  possiblePatternsIn,
} from './pattern-lines.ts';
import { MAY_BE_SITE_CONFIG, SITE_BUILDERS, type SiteBuilder } from './site-builders.ts';

/** One folder of a site's pages. */
interface Pages {
  builder: SiteBuilder;
  /** Its files of configuration. */
  configs: string[];
  site: string;
  folder: string;
}

export const USE_A_RULE = 'scoped rule in .claude/rules with `paths` for this folder would serve';

function foldersOf(workspace: Workspace, builder: SiteBuilder, configs: string[], site: string): string[] {
  const setting =
    builder.pagesKey &&
    new RegExp(String.raw`(?<![\w.-])${builder.pagesKey}["']? *[:=] *["']?([\w./-]+)["']?(?: *[,}#]|$)`);
  // In YAML and TOML, an indented key of that name belongs to something else.
  const isTopLevel = (line: Line) => !/\.(?:ya?ml|toml)$/.test(line.file) || indentOf(workspace, line) === 0;
  const lines = configs.flatMap((config) => linesOf(workspace, config)).filter(isTopLevel);
  const named = setting ? lines.flatMap(({ text }) => setting.exec(text)?.[1] ?? []) : [];
  const names = builder.hasManyFolders || named.length === 0 ? [...builder.pages, ...named] : named;
  return [...new Set(names.map((name) => resolve(site, name)))];
}

const pagesByFolder = memoize((workspace: Workspace) => {
  const files = workspace.files.filter((name) => MAY_BE_SITE_CONFIG.test(name)).map((name) => workspace.pathOf(name));
  const taken = new Set<string>();
  const all = SITE_BUILDERS.flatMap((builder) => {
    const { config, sign } = builder;
    const found = files.filter(
      (file) => config.test(file) && !taken.has(file) && (sign?.test(workspace.textOf(file) ?? '') ?? true),
    );
    for (const file of found) taken.add(file);
    return [...groupBy(found, (file) => file.replace(config, ''))].flatMap(([site, configs]) =>
      foldersOf(workspace, builder, configs, site).map((folder): Pages => ({ builder, configs, site, folder })),
    );
  });
  return groupBy(all, ({ folder }) => folder);
});

function indentOf(workspace: Workspace, { file, number }: Line): number {
  const document = workspace.documentOf(file)!;
  return /^[ \t]*/.exec(document.slice(document.lines[number - 1]!))![0].length;
}

/** The lines that name a key, each with the lines of its value. */
function linesUnder(workspace: Workspace, file: string, key: string): Line[] {
  let indent: number | undefined;
  return linesOf(workspace, file).filter((line) => {
    const own = indentOf(workspace, line);
    if (indent !== undefined && (own > indent || (own === indent && line.text.startsWith('-')))) return true;
    indent = possiblePatternsIn(line).some((word) => word.split('.').includes(key)) ? own : undefined;
    return indent !== undefined;
  });
}

const exclusionsOf = memoize((workspace: Workspace) =>
  memoize(({ builder, configs, site, folder }: Pages): { setting?: Line; patterns: Pattern[] } => {
    const { excludeKey, excludesAtAnyDepth, ignoreFile } = builder;
    if (!excludeKey) return { patterns: [] };
    const under = configs.flatMap((config) => linesUnder(workspace, config, excludeKey));
    // The list may stand in a constant, or belong to a plugin.
    const naming = configs
      .flatMap((config) => linesOf(workspace, config))
      .filter(({ text }) => /CLAUDE|AGENTS/.test(text));
    const patterns = [...under, ...naming].flatMap((line) =>
      possiblePatternsIn(line)
        // VuePress lists what it takes and what it leaves in one setting.
        .filter(
          (word) => !/^(?:\*\*\/)?\*+(?:\.md)?$/.test(word) && (under.includes(line) || /CLAUDE|AGENTS/.test(word)),
        )
        .flatMap((word) =>
          [folder, site].map((base) =>
            patternOf(line, base, excludesAtAnyDepth ? word : word.replace(/^(?:\.?\/)?/, '/')),
          ),
        ),
    );
    const ignored = ignoreFile ? patternsOf(workspace, join(site, ignoreFile), site) : [];
    return { setting: under[0], patterns: [...patterns, ...ignored] };
  }),
);

/** The folders of pages of which a file is, or would be, a page. */
function pagesWith(workspace: Workspace, path: string): Pages[] {
  if (!hasMarkdownExtension(path)) return [];
  const { origin } = workspace;
  return foldersDownTo(dirname(path), workspace.root)
    .flatMap((folder) => pagesByFolder(origin).get(folder) ?? [])
    .filter((pages) => {
      const skipped = pages.builder.skipsUnderscore ? /(?:^|\/)[._]/ : /(?:^|\/)\./;
      if (skipped.test(relative(pages.folder, path))) return false;
      return lastCovering(exclusionsOf(origin)(pages).patterns, path)?.isNegated ?? true;
    });
}

function refusal(workspace: Workspace, pages: Pages, path: string): string {
  const { builder, configs, folder } = pages;
  const { setting, patterns } = exclusionsOf(workspace.origin)(pages);
  const config = workspace.nameOf(configs[0]!);
  const fact = `${workspace.nameOf(path)} would become a page of the ${builder.name} site`;
  if (!builder.excludeKey) return `${fact} that ${config} builds. A ${USE_A_RULE}.`;
  const siblings = ['CLAUDE.md', 'AGENTS.md'].map((name) => lastCovering(patterns, join(dirname(path), name)));
  const line = siblings.find(Boolean)?.line ?? setting;
  const name = relative(folder, path);
  const where = line ? `at ${placeOf(workspace, line)}` : `in ${config}`;
  return `${fact}. Add \`${builder.spell?.(name) ?? name}\` to \`${builder.excludeKey}\` ${where} first, or a ${USE_A_RULE}.`;
}

export function objectionToNewPage(workspace: Workspace, path: string): string | undefined {
  const [pages] = pagesWith(workspace, path);
  return pages && refusal(workspace, pages, path);
}

export function objectionBySites(workspace: Workspace, { from, to }: Transfer): string | undefined {
  const pages = pagesWith(workspace, to).find((other) => !pagesWith(workspace, from).includes(other));
  return pages && refusal(workspace, pages, to);
}
