import {
  type Document,
  hasLoadableExtension,
  type Import,
  isSecret,
  resolvedImportsOf,
  reword,
} from '@claude-lint/core';
import { defineRule } from './rule.ts';

function asPlainMention(path: string, document: Document, at: Import, target: string) {
  const splice = { start: at.start, end: at.start + 1, text: '' };
  return reword(path, document, [splice], { unloads: [target] });
}

export const noSecretImports = defineRule({
  name: 'no-secret-imports',
  description: 'Disallow importing `.env`, a key or a credentials file.',
  warnings: {
    secret: '`@{{path}}` sends the whole of this secret file to the model. Remove the `@`, or import a sample file.',
  },
  fixes: ['unsafe'],

  *check({ workspace, files }) {
    for (const { path, document } of files) {
      for (const { at, target } of resolvedImportsOf(workspace, path)) {
        if (!isSecret(workspace, target) || !hasLoadableExtension(target)) continue;
        const plan = () => asPlainMention(path, document, at, target);
        yield {
          path,
          range: at,
          messageId: 'secret',
          data: { path: at.path },
          fixes: [{ title: 'Turn the import into a plain mention', safe: false, plan }],
        };
      }
    }
  },
});
