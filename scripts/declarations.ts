// Writes each export's types as one file, so that users need none of the private workspaces.
import fs from 'node:fs';
import { generateDtsBundle } from 'dts-bundle-generator';
import { ENTRIES } from './entries.ts';

/** The same types for `require`, which returns a plugin itself and not a module with a default export. */
function commonJsTypes(name: string): string {
  const plugin = `typeof import('./${name}.js', { with: { 'resolution-mode': 'import' } }).default`;
  return `declare const plugin: ${plugin};\nexport = plugin;\n`;
}

const declarations = generateDtsBundle(
  ENTRIES.map(({ source }) => ({
    filePath: source,
    libraries: {
      importedLibraries: ['eslint'],
      inlinedLibraries: ['mdast', 'unist', '@types/mdast', '@types/unist'],
      allowedTypesLibraries: [],
    },
    output: { noBanner: true, exportReferencedTypes: false },
  })),
  { preferredConfigPath: 'scripts/tsconfig.declarations.json' },
);

ENTRIES.forEach(({ name, isPlugin }, index) => {
  fs.writeFileSync(`dist/${name}.d.ts`, declarations[index]!);
  fs.writeFileSync(`dist/${name}.d.cts`, isPlugin ? commonJsTypes(name) : declarations[index]!);
});
