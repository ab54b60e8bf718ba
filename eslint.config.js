import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import regexp from 'eslint-plugin-regexp';
import typescript from 'typescript-eslint';

/** Each of core's folders may import only the ones before it. */
const layers = ['markdown', 'prose', 'workspace', 'loader', 'references', 'fixer', 'explain'];

const layering = layers.slice(0, -1).map((layer, index) => ({
  files: [`packages/core/src/${layer}/**`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: layers.slice(index + 1).map((later) => ({
          group: [`**/${later}/*`],
          message: `${layer}/ may not depend on ${later}/.`,
        })),
      },
    ],
  },
}));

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
    files: ['packages/*/src/**/*.ts', 'rules/*.ts'],
    ignores: ['**/*.test.ts'],
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { report: 'potential' }],
    },
  },
  { files: ['**/*.cjs'], languageOptions: { globals: { process: 'readonly' } } },
  layering,
);
