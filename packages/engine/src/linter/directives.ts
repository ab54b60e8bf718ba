import type { Workspace } from '@claude-lint/core';
import { Linter } from 'eslint/universal';
import { createPlugin, presetFor } from './plugin.ts';
import type { Problem } from '../problems.ts';
import { problemBehind } from './processor.ts';
import { PLUGIN_NAME } from '../settings.ts';

/** A file's problems as ESLint gives them, with its `eslint-disable` and configuration comments applied. */
export function lintWithDirectives(workspace: Workspace, path: string): Problem[] {
  const plugin = createPlugin({ targetOf: () => ({ workspace, path }) });
  const config = { files: ['*.md'], ...presetFor(plugin) };
  return new Linter().verify(workspace.textOf(path)!, config, 'instructions.md').flatMap((message): Problem | [] => {
    const { ruleId, severity, line, column } = message;
    const problem = problemBehind.get(message);
    if (problem) return { ...problem, severity };
    // A comment may name another plugin's rule, which is not loaded here.
    if (ruleId && !ruleId.startsWith(`${PLUGIN_NAME}/`)) return [];
    const start = { line, column };
    const end = { line: message.endLine ?? line, column: message.endColumn ?? column };
    return {
      ruleId,
      severity,
      message: message.message.replace(/\s+/g, ' ').trim(),
      start,
      end,
      finding: { path, messageId: 'directive' },
    };
  });
}
