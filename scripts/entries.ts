/** The package's exports. A plugin has a default export, which `require` returns as it is. */
export const ENTRIES = [
  { name: 'index', source: 'packages/engine/src/api.ts', isPlugin: false },
  { name: 'eslint', source: 'packages/eslint-plugin/src/index.ts', isPlugin: true },
  { name: 'remark', source: 'packages/remark-plugin/src/index.ts', isPlugin: true },
];
