import fs from 'node:fs';
import { agentsOf, type Config, type Layout, toNative, type Workspace } from '@claude-lint/core';
import { foldersOf, isInLayout, layoutOf, wouldBeIgnored } from '@claude-lint/rules';

const SCHEMA = 'node_modules/claude-lint/schema.json';

/** Asks the disk, since a package manager may link the package to a place outside the root. */
export function isInstalledIn(workspace: Workspace): boolean {
  return fs.existsSync(toNative(workspace.pathOf(SCHEMA)));
}

/** A configured layout is enforced, so one is written only if every folder follows it already. */
function layoutInUse(workspace: Workspace): Layout | undefined {
  const folders = foldersOf(workspace);
  if (!folders.some(({ agentsRole }) => agentsRole === 'text')) return;
  // Where git ignores CLAUDE.md, people make their own, which would hide a native AGENTS.md.
  const mayBeNative = !wouldBeIgnored(workspace, workspace.pathOf('CLAUDE.md'));
  const candidates: Layout[] = mayBeNative ? [layoutOf(workspace), 'native'] : [layoutOf(workspace)];
  return candidates.find((layout) => folders.every((folder) => isInLayout(workspace, folder, layout)));
}

/** `launchFrom` is left out: it narrows what fixes are proven for, and only people know where they start the agent. */
export function configurationFor(workspace: Workspace): Config & { $schema?: string } {
  return {
    $schema: isInstalledIn(workspace) ? `./${SCHEMA}` : undefined,
    agents: [...agentsOf(workspace)],
    layout: layoutInUse(workspace),
    rules: {},
  };
}
