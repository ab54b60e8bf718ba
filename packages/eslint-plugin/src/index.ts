import { MARKDOWN_RULES_OFF } from './markdown-rules.ts';
import type { ESLint, Linter } from 'eslint';
import { offersFor } from './edits.ts';
import { isInstructionFile, savedTarget, wouldAbortESLint } from './instruction-files.ts';
import { withBuffer } from '@claude-lint/engine';
import { createPlugin, presetFor } from '@claude-lint/engine/linter';

// ESLint's own type for a plugin takes an object type here, but not an interface.
export type Configs = {
  /** Every rule, on instruction files only. It can be listed as one object, or spread. */
  recommended: Linter.Config & Iterable<Linter.Config>;
  /** The same rules, for instruction files that already have a language, such as that of `@eslint/markdown`. */
  'rules-only': Linter.Config[];
};

const plugin = createPlugin({
  offersFor,
  targetOf(file, buffer) {
    const { workspace, path } = savedTarget(file, 'lint');
    return { path, workspace: withBuffer(workspace, path, buffer) };
  },
});

/** ESLint takes a function wherever it takes a glob, though its types do not say so. */
const asPatterns = (matches: (file: string) => boolean) => [matches] as unknown as string[];

const { language, ...withoutLanguage } = presetFor(plugin);

const recommended = {
  name: 'claude-lint/recommended',
  files: asPatterns(isInstructionFile),
  language,
  ...withoutLanguage,
  rules: { ...MARKDOWN_RULES_OFF, ...withoutLanguage.rules },
};

const configs: Configs = {
  recommended: Object.defineProperty(recommended as Configs['recommended'], Symbol.iterator, {
    value: () => [recommended].values(),
  }),
  'rules-only': [
    { name: 'claude-lint/unreadable', ignores: asPatterns(wouldAbortESLint) },
    // With `ignores` in place of `files`, this adds rules to the files that ESLint takes anyway, and takes no others.
    { name: 'claude-lint/rules-only', ignores: asPatterns((file) => !isInstructionFile(file)), ...withoutLanguage },
  ],
};

const claudeLint: Omit<ESLint.Plugin, 'configs'> & { configs: Configs } = Object.assign(plugin, { configs });
export default claudeLint;
