import type { TreeSpec } from '@claude-lint/probe';

const FILES_PER_PACKAGE = 100;

function packageText(index: number, packages: number): string {
  const name = `unit-${index}`;
  return `# CLAUDE.md

The \`@acme/${name}\` package owns the ${name} tables and publishes its changes as events.

## Layout

- \`src/m0/f0.ts\` is the entry point, and [the notes](docs/notes.md) explain the rest.
- It depends on \`packages/unit-${(index + 1) % packages}/src/m1/f1.ts\`.
- Background: @docs/notes.md

## Commands

\`\`\`sh
pnpm --filter @acme/${name} run test
\`\`\`

## Conventions

- Handlers of ${name} MUST be safe to retry.
- ${name} の金額は整数で扱う。
${index % 10 === 0 ? `\n<!-- Claude: run the ${name} migrations before its tests. -->\n` : ''}`;
}

/** A monorepo that has yet to migrate: 100 files a package, and a scoped rule for every fourth package. */
export function generateMonorepo(packages: number): TreeSpec {
  const files: Record<string, string> = {
    'package.json': '{"private":true,"workspaces":["packages/*"],"scripts":{"test":"vitest"}}',
    'CLAUDE.md': '# Acme\n\nUse pnpm.\n\nStore every timestamp in UTC.\n',
    '.gitignore': 'node_modules\ndist\n',
  };
  const empty: string[] = [];
  for (let index = 0; index < packages; index++) {
    const folder = `packages/unit-${index}`;
    files[`${folder}/package.json`] = `{"name":"@acme/unit-${index}","scripts":{"test":"vitest"}}`;
    files[`${folder}/CLAUDE.md`] = packageText(index, packages);
    files[`${folder}/docs/notes.md`] = `Events of unit ${index} carry a version.\n`;
    for (let file = 0; file < FILES_PER_PACKAGE - 3; file++) empty.push(`${folder}/src/m${file % 5}/f${file}.ts`);
    if (index % 4 === 0) {
      const pattern = index % 8 === 0 ? `${folder}/src/**/*.ts` : `**/unit-${index}/**/*.{ts,tsx}`;
      files[`.claude/rules/unit-${index}.md`] =
        `---\npaths:\n  - "${pattern}"\n---\n\nName the events of unit ${index} in the past tense.\n`;
    }
  }
  return { files, empty };
}
