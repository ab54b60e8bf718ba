import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import regexp from 'eslint-plugin-regexp';
import typescript from 'typescript-eslint';

/** Each part may import only the ones before it. */
const packages = ['core', 'agents', 'rules', 'engine'];
const sourceOf = (name) => (name === 'rules' ? 'rules/**' : `packages/${name}/src/**`);
const frontEnds = ['eslint-plugin', 'remark-plugin', 'probe', 'cli'];

const layering = packages.map((name, index) => ({
  files: [sourceOf(name)],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [...packages.slice(index + 1), ...frontEnds].map((later) => ({
          group: [`@claude-lint/${later}`],
          message: `${name} may not depend on ${later}.`,
        })),
      },
    ],
  },
}));

/** The agents' names, and those of their files, for agents to come too. The product's own name is let through. */
const AGENT_NAME = /claude(?![-_]?lint)|codex|copilot|opencode|gemini|\.cursor|agents(?:\\?\.|_)?(?:md|override)/gi;

/** Reads the raw text, so that it holds for names, strings, patterns and comments alike. */
const noAgentNames = {
  create: (context) => ({
    Program() {
      for (const { 0: name, index } of context.sourceCode.text.matchAll(AGENT_NAME)) {
        const message = `"${name}" belongs to one agent. Ask the Agent interface or workspace.fileNames.`;
        context.report({ loc: context.sourceCode.getLocFromIndex(index), message });
      }
    },
  }),
};

export default defineConfig(
  globalIgnores(['dist', 'examples', '.turbo']),
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/consistent-type-imports': 'error' },
  },
  {
    files: ['packages/*/src/**/*.ts', 'rules/**/*.ts'],
    ignores: ['**/*.test.ts'],
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { report: 'potential' }],
    },
  },
  { files: ['**/*.cjs'], languageOptions: { globals: { process: 'readonly' } } },
  { rules: { 'no-restricted-syntax': ['error', { selector: 'ExportAllDeclaration', message: 'Export by name.' }] } },
  {
    files: ['core', 'engine'].map(sourceOf),
    ignores: ['**/*.test.ts'],
    plugins: { local: { rules: { 'no-agent-names': noAgentNames } } },
    rules: { 'local/no-agent-names': 'error' },
  },
  layering,
);
