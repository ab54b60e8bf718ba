// Which Markdown files each site builder makes pages of.

export interface SiteBuilder {
  name: string;
  /** Its configuration. What comes before the match is the site's folder. */
  config: RegExp;
  /** What the configuration must hold, where its name alone does not tell. */
  sign?: RegExp;
  /** The folders of pages. */
  pages: string[];
  /** The setting that names another folder of pages. */
  pagesKey?: string;
  /** Whether that folder comes beside the usual ones, and not in their place. */
  hasManyFolders?: boolean;
  /** The setting that lists what is no page. */
  excludeKey?: string;
  /** How that list names a file, given relative to its folder of pages. */
  spell?: (name: string) => string;
  /** Whether a bare name in that list holds in every folder. */
  excludesAtAnyDepth?: boolean;
  /** A file beside the configuration, with more to leave out. */
  ignoreFile?: string;
  /** Whether it passes over names that start with an underscore, as all do over those that start with a dot. */
  skipsUnderscore?: boolean;
}

export const SITE_BUILDERS: SiteBuilder[] = [
  {
    name: 'VitePress',
    config: /\/\.vitepress\/config(?:\/\w+)?\.m?[jt]s$/,
    pages: ['.'],
    pagesKey: 'srcDir',
    excludeKey: 'srcExclude',
  },
  {
    name: 'VuePress',
    config: /\/\.vuepress\/config\.m?[jt]s$/,
    pages: ['.'],
    excludeKey: 'pagePatterns',
    spell: (name) => `!${name}`,
  },
  {
    name: 'Docusaurus',
    config: /\/docusaurus\.config\.[cm]?[jt]s$/,
    pages: ['docs', 'blog', 'src/pages', 'versioned_docs'],
    pagesKey: 'path',
    hasManyFolders: true,
    excludeKey: 'exclude',
    skipsUnderscore: true,
  },
  { name: 'Rspress', config: /\/rspress\.config\.m?[jt]s$/, pages: ['docs'], pagesKey: 'root', excludeKey: 'exclude' },
  {
    name: 'MkDocs',
    config: /\/mkdocs\.ya?ml$/,
    pages: ['docs'],
    pagesKey: 'docs_dir',
    excludeKey: 'exclude_docs',
    excludesAtAnyDepth: true,
  },
  {
    name: 'Hexo',
    config: /\/_config\.yml$/,
    sign: /^source_dir:/m,
    pages: ['source'],
    pagesKey: 'source_dir',
    excludeKey: 'ignore',
    skipsUnderscore: true,
  },
  {
    name: 'Jekyll',
    config: /\/_config\.ya?ml$/,
    sign: /^(?:theme|remote_theme|baseurl|plugins|markdown|permalink|exclude|title):/m,
    pages: ['.'],
    pagesKey: 'source',
    excludeKey: 'exclude',
    skipsUnderscore: true,
  },
  {
    name: 'Hugo',
    config: /\/(?:config\/_default\/)?(?:hugo|config)\.(?:toml|ya?ml)$/,
    sign: /^baseURL\b/m,
    pages: ['content'],
    pagesKey: 'contentDir',
    excludeKey: 'ignoreFiles',
    excludesAtAnyDepth: true,
  },
  {
    name: 'Zola',
    config: /\/(?:zola|config)\.toml$/,
    sign: /^base_url\b/m,
    pages: ['content'],
    excludeKey: 'ignored_content',
    spell: (name) => `**/${name}`,
  },
  {
    name: 'Sphinx',
    config: /\/conf\.py$/,
    sign: /myst[_-]|recommonmark|m2r/,
    pages: ['.'],
    excludeKey: 'exclude_patterns',
  },
  {
    name: 'Eleventy',
    config: /\/(?:\.eleventy|eleventy\.config)\.[cm]?[jt]s$/,
    pages: ['.'],
    pagesKey: 'input',
    excludeKey: 'ignores',
    spell: (name) => `**/${name}`,
    ignoreFile: '.eleventyignore',
  },
  { name: 'Astro', config: /\/astro\.config\.[cm]?[jt]s$/, pages: ['src/pages', 'src/content'], skipsUnderscore: true },
  { name: 'Nuxt Content', config: /\/nuxt\.config\.m?[jt]s$/, sign: /@nuxt\/content|docus/, pages: ['content'] },
  {
    name: 'Nextra',
    config: /\/next\.config\.[cm]?[jt]s$/,
    sign: /nextra/,
    pages: ['pages', 'content', 'src/pages', 'src/content'],
  },
  {
    name: 'Fumadocs',
    config: /\/source\.config\.m?[jt]s$/,
    sign: /fumadocs/,
    pages: ['content/docs'],
    pagesKey: 'dir',
    hasManyFolders: true,
  },
];

/** Matches every configuration above, so that one quick pass over the repository's files finds them. */
export const MAY_BE_SITE_CONFIG = /conf|mkdocs|hugo|zola|eleventy/;
