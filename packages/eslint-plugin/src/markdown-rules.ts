const NAMES = `fenced-code-language fenced-code-meta heading-increment no-bare-urls no-duplicate-definitions
  no-duplicate-headings no-empty-definitions no-empty-images no-empty-links no-html no-invalid-label-refs
  no-missing-atx-heading-space no-missing-label-refs no-missing-link-fragments no-multiple-h1 no-reference-like-urls
  no-reversed-media-syntax no-space-in-emphasis no-unused-definitions require-alt-text table-column-count`;

/** The rules of `@eslint/markdown`. ESLint 10 stops where one of them is on for a file in another language. */
export const MARKDOWN_RULES_OFF = Object.fromEntries(
  NAMES.split(/\s+/).map((name) => [`markdown/${name}`, 'off' as const]),
);
