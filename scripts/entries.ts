/** The package's exports. A plugin has a default export, which `require` returns as it is. */
export const ENTRIES = [
  { name: 'index', source: 'packages/cli/src/api.ts', isPlugin: false },
  { name: 'eslint', source: 'packages/eslint-plugin/src/eslint.ts', isPlugin: true },
  { name: 'remark', source: 'packages/eslint-plugin/src/remark.ts', isPlugin: true },
];
