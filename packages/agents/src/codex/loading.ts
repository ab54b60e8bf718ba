import { parse } from 'smol-toml';
import {
  type Delivery,
  dig,
  entryVisit,
  foldersDownTo,
  join,
  type JsonObject,
  type Load,
  memoize,
  memoizeByKey,
  stringsIn,
  toNative,
  wholeFile,
  type Workspace,
} from '@claude-lint/core';

/** In the order in which Codex tries them. */
export const CODEX_NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const DEFAULT_BYTES = 32 * 1024;

export const tomlAt = memoizeByKey((workspace: Workspace, path: string): JsonObject => {
  try {
    return parse(workspace.textOf(path) ?? '');
  } catch {
    return {};
  }
});

/** The project's own configuration counts only where the user trusts the project. */
export const codexSettings = memoize((workspace: Workspace) => {
  const top = workspace.parts.gitRoot ?? workspace.root;
  const user = workspace.home ? tomlAt(workspace, join(workspace.home, '.codex/config.toml')) : {};
  const project = tomlAt(workspace, join(top, '.codex/config.toml'));
  const isTrusted = dig(user, 'projects', toNative(top), 'trust_level') === 'trusted';
  const settings = { ...user, ...(isTrusted && project) };
  const budgetIn = ({ project_doc_max_bytes: bytes }: JsonObject) =>
    typeof bytes === 'number' ? bytes : DEFAULT_BYTES;
  return {
    budget: budgetIn(settings),
    budgetOnceTrusted: budgetIn({ ...user, ...project }),
    names: [...CODEX_NAMES, ...stringsIn(settings.project_doc_fallback_filenames)],
  };
});

/** Codex takes one file a folder, as it is, from the git root down to the launch folder, until its budget is spent. */
export function loadCodex(workspace: Workspace, launchFolder: string, budget = codexSettings(workspace).budget): Load {
  const load: Load = { delivered: [], omitted: [] };
  const { names } = codexSettings(workspace);

  /** Returns the number of bytes that the folder's file took. */
  const take = (folder: string, candidates: string[], room: number): number => {
    const [path, ...others] = candidates.map((name) => join(folder, name)).filter((file) => workspace.isFile(file));
    if (!path) return 0;
    const visitTo = (file: string) => entryVisit(file, workspace.realPath(file), 'agents-md');
    load.omitted.push(...others.map((other) => ({ ...visitTo(other), reason: 'shadowed' as const, cause: path })));
    const content = workspace.contentOf(path)!;
    const bytes = typeof content === 'string' ? undefined : content.subarray(0, room);
    const text = (bytes?.length === content.length ? workspace.textOf(path) : bytes?.toString())?.trim();
    if (!bytes || !text) {
      load.omitted.push({
        ...visitTo(path),
        reason: typeof content === 'string' ? content : room > 0 ? 'empty' : 'too-large',
      });
      return 0;
    }
    const file = wholeFile(workspace, path, 'agents-md');
    load.delivered.push({ ...file, text, truncated: text !== file.text });
    return bytes.length;
  };

  if (workspace.home) take(join(workspace.home, '.codex'), CODEX_NAMES, Infinity);
  let room = budget;
  for (const folder of foldersDownTo(launchFolder, workspace.parts.gitRoot ?? launchFolder))
    room -= take(folder, names, room);
  return load;
}

/** The whole instruction text, joined as Codex joins it. */
export function codexPrompt(workspace: Workspace, { delivered }: Load): string {
  const isUsers = ({ path }: Delivery) => workspace.home !== undefined && path.startsWith(`${workspace.home}/.codex/`);
  const project = delivered
    .filter((file) => !isUsers(file))
    .map((file) => (file.truncated ? file.text : file.document.text));
  const parts = [...delivered.filter(isUsers).map(({ text }) => text), project.join('\n\n')];
  return parts
    .filter((part) => part !== '')
    .join('\n\n--- project-doc ---\n\n')
    .trim();
}
