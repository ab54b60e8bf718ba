import { BOM, findRoot, locate, openWorkspace } from '@claude-lint/core';
import type { ESLint, Linter } from 'eslint';
import { createPlugin, presetFor } from './plugin.ts';

const plugin = createPlugin({
  offersEdits: true,
  targetOf(file, buffer) {
    const path = locate(file);
    const workspace = openWorkspace(findRoot(path));
    const saved = workspace.textOf(path);
    const text = saved?.startsWith(BOM) ? BOM + buffer : buffer;
    const isSaved = text === saved || workspace.entryAt(path) === 'link';
    return { path, workspace: isSaved ? workspace : workspace.with(new Map([[path, { text }]])) };
  },
});

const recommended: Linter.Config[] = [{ name: 'claude-lint/recommended', files: ['**/*.md'], ...presetFor(plugin) }];

const claudeLint: ESLint.Plugin & { configs: { recommended: Linter.Config[] } } = Object.assign(plugin, {
  configs: { recommended },
});
export default claudeLint;
