/** A rule that warns, and has a suggestion. It reports `@.env`. */
export const SECRET = 'claude-lint/no-secret-imports';

/** An error with a safe fix within its file. */
export const FIXABLE = {
  rule: 'claude-lint/no-broken-imports',
  files: { 'docs/setup.md': 'Install the tools first.\n' },
  text: 'Follow @docs/Setup.md before you start.\n',
  marked: '@docs/Setup.md',
  fixed: 'Follow @docs/setup.md before you start.\n',
};

/** With this, an AGENTS.md needs no CLAUDE.md beside it. */
export const NATIVE = { 'claude-lint.config.json': '{ "layout": "native" }' };

export const STUB = { 'CLAUDE.md': '@AGENTS.md\n' };
