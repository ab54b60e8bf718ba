import type { TreeSpec } from '@claude-lint/probe';

/** A small monorepo with one of each thing that `explain` shows. */
export const shop = {
  files: {
    'CLAUDE.md': `# Shop

A storefront, its API and the code that they share. Use pnpm, never npm.

<!-- Claude: run \`pnpm db:check\` before you change a migration. -->

## Commands

- \`pnpm test\` runs every package's tests. Add \`--filter api\` for one.
- \`pnpm lint\` must pass before a commit.
- \`pnpm dev\` starts the storefront on port 3000 and the API on 4000.

## Conventions

@docs/style.md
@docs/releases.md
`,
    'docs/style.md': `# Style

- Prefer plain functions to classes, and named exports to default ones.
- Money is an integer number of cents. Never use a float for it.
- Dates cross the wire as ISO 8601 strings in UTC.
- An error message says what went wrong and what to do next.
`,
    '.claude/rules/commits.md': `Write commit subjects in the imperative, in at most 60 characters.
Say why in the body. One change a commit.
`,
    '.claude/rules/sql.md': `---
paths: ["**/*.sql"]
---
A migration that has been merged is never edited. Add a new one.
Create indexes concurrently, and give each foreign key an index.
`,
    '.claude/rules/react.md': `---
paths: ["packages/web/**/*.tsx"]
---
Components take their colours from the theme. No inline styles.
`,
    '.claude/skills/release/SKILL.md': `---
description: Cut a release. Use when asked to publish, tag or write release notes for any package.
---
Run \`pnpm changeset version\`, then open a pull request.
`,
    'packages/api/package.json': '{}\n',
    'packages/api/CLAUDE.md': `# API

Validate every request body with the schemas in \`src/schemas\`.
Handlers return a result and never throw.
Never log a card number or a session token.

@docs/errors.md
`,
    'packages/api/docs/errors.md': `Use 422 for a body that fails validation, and 409 for a stale write.
Each error carries a stable \`code\` that clients may rely on.
`,
    'packages/api/AGENTS.md': 'Rate limits live in `src/limits.ts`.\n',
    'packages/web/package.json': '{}\n',
    'packages/web/AGENTS.md': 'Every page must work without JavaScript.\n',
  },
  empty: ['packages/api/db/orders.sql', 'packages/web/src/Cart.tsx'],
} satisfies TreeSpec;
