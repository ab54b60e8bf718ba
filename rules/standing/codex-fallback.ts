// Codex reads a file that `project_doc_fallback_filenames` names only where the folder has no AGENTS.md.
import { tomlAt } from '@claude-lint/agents';
import {
  basename,
  dirname,
  foldersDownTo,
  join,
  type Plan,
  resolve,
  stringsIn,
  transfersOf,
  type Workspace,
} from '@claude-lint/core';
import { lineHolding, placeOf } from './pattern-lines.ts';

const KEY = 'project_doc_fallback_filenames';

/** Someone on the team trusts the project, or it would have no configuration. */
export function objectionToHiding(workspace: Workspace, path: string, plan: Plan): string | undefined {
  const folder = dirname(path);
  if (basename(path) !== 'AGENTS.md' || workspace.isFile(join(folder, 'AGENTS.override.md'))) return;
  const config = foldersDownTo(folder, workspace.root)
    .map((above) => join(above, '.codex/config.toml'))
    .findLast((file) => KEY in tomlAt(workspace, file));
  if (!config) return;
  const names = stringsIn(tomlAt(workspace, config)[KEY]);
  const hidden = names.map((name) => resolve(folder, name)).find((file) => workspace.isFile(file));
  if (!hidden) return;
  const sources = [
    ...transfersOf(plan).flatMap(({ from, to }) => (to === path ? from : [])),
    ...plan.edits.flatMap((edit) => (edit.kind === 'link' && edit.path === path ? resolve(folder, edit.target) : [])),
  ];
  if (sources.some((source) => workspace.textOf(source) === workspace.textOf(hidden))) return;
  const place = placeOf(workspace, lineHolding(workspace, config, KEY, basename(hidden)));
  const fact = `A new ${workspace.nameOf(path)} would hide ${workspace.nameOf(hidden)} from Codex.`;
  return `${fact} Move its text into CLAUDE.md and take its name out of ${place} first.`;
}
