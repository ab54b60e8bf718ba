import { hasLoadableExtension, importTarget } from '@claude-lint/agents';
import {
  basename,
  dirname,
  hasSecretName,
  importsOf,
  isSecret,
  isWithin,
  withoutTrailingPunctuation,
  type Workspace,
} from '@claude-lint/core';
import { disarmImport } from '../edits/import-edits.ts';
import { defineRule } from '../rule.ts';

/** Unlike `@acme/secrets` and `@process.env`, these can only be files. */
const PLAINLY_A_FILE =
  /^(?:\.{0,2}|~)\/|(?:^|\/)(?:\.|id_)[^/]*$|\.(?:json|ya?ml|toml|ini|txt|properties|pem|p12|pfx)$|\/[^/]*\.key$/;

/** A secret file is usually ignored by git and absent in CI, so a name is enough where it can mean nothing else. */
function namesSecret(workspace: Workspace, folder: string, written: string): boolean {
  const path = withoutTrailingPunctuation(written);
  const target = importTarget(workspace, folder, path);
  if (target && workspace.realPath(target)) return workspace.isFile(target) && isSecret(workspace, target);
  if (!hasSecretName(path) || /[`"'*<]/.test(path)) return false;
  const isIgnoredFile = target !== undefined && /[^/]\.\w+$/.test(path) && workspace.gitIgnores.matches(target);
  return PLAINLY_A_FILE.test(path) || (isIgnoredFile && !/^(?:process|import\.meta)\./.test(basename(path)));
}

export const noSecretImports = defineRule({
  name: 'no-secret-imports',
  description: 'Disallow importing `.env`, a key or a credentials file.',
  agents: ['claude'],
  warnings: {
    secret:
      '`@{{path}}` sends the whole of this secret file to the model, on every machine that has it{{condition}}. Remove the `@`, or import a sample file.',
    inCode:
      'In a list item, `@{{path}}` is an import even inside code, and sends the whole of this secret file to the model. Put quotes around it, or move it into a code block.',
    invited:
      '`@{{path}}` names a secret file. Claude Code does not import it as it is written, but the line invites the agent to open it. Remove the `@`, or import a sample file.',
  },
  fixes: ['unsafe'],

  *check({ workspace, files }) {
    for (const { path, document, source } of files) {
      if (source === 'auto-memory') continue;
      const folder = dirname(path);
      const imports = importsOf(document, (written) => namesSecret(workspace, folder, written));
      for (const at of new Map(imports.map((found) => [found.start, found])).values()) {
        const written = withoutTrailingPunctuation(at.path);
        const target = importTarget(workspace, folder, at.path) ?? at.path;
        const loads = hasLoadableExtension(target) && target === withoutTrailingPunctuation(target);
        if (at.inside && !loads) continue;
        const plan = () => disarmImport(path, document, at, { unloads: [target] });
        yield {
          path,
          range: at,
          messageId: !loads ? 'invited' : at.inside === 'code' ? 'inCode' : 'secret',
          data: { path: written, condition: isWithin(workspace.root, target) ? '' : ' and allows external imports' },
          fixes: [{ title: 'Turn the import into a plain mention', safe: false, plan }],
        };
      }
    }
  },
});
