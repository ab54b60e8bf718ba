// What no fix may do, whatever the proof says.
import fs from 'node:fs';
import os from 'node:os';
import nodePath from 'node:path';
import { memoize } from '../memo.ts';
import { generatedBlocksOf, isGenerated } from '../prose/generated.ts';
import { LINK_MODE, nameIn } from '../workspace/commit.ts';
import { git, gitRecords } from '../workspace/git.ts';
import { GitIgnores } from '../workspace/ignores.ts';
import { basename, dirname, foldersDownTo, isWithin, toNative } from '../workspace/paths.ts';
import { isListed, isOwn, isPrivate } from '../workspace/scope.ts';
import { isSecret } from '../workspace/secrets.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Edit, pathsOf, type Plan, transfersOf } from './plan.ts';

function readIfFile(file: string): string | undefined {
  return fs.existsSync(file) && fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : undefined;
}

/** Asked of git once a checkout, however many edits are laid over it. */
const checkoutOf = memoize(({ root }: Workspace) => {
  const ask = (...args: string[]) => git(root, args)?.toString().trim();
  const configHome = process.env.XDG_CONFIG_HOME ?? nodePath.join(os.homedir(), '.config');
  const excludeFiles = [
    ask('config', '--type=path', 'core.excludesFile') ?? nodePath.join(configHome, 'git/ignore'),
    ask('rev-parse', '--git-path', 'info/exclude') ?? '.git/info/exclude',
  ].map((file) => nodePath.resolve(toNative(root), file));
  return {
    personalExcludes: excludeFiles.map(readIfFile).join('\n'),
    hasLinks: ask('config', '--type=bool', 'core.symlinks') !== 'false',
  };
});

/** Where links are checked out as text, git would store an edited text as the link's target. */
export const linksInIndex = memoize((workspace: Workspace): Set<string> => {
  const records = gitRecords(workspace.root, ['ls-files', '-z', '--stage']) ?? [];
  const links = records.filter((record) => record.startsWith(LINK_MODE));
  return new Set(links.map((record) => workspace.pathOf(nameIn(record))));
});

const allIgnores = memoize((workspace: Workspace) => {
  const { personalExcludes } = checkoutOf(workspace.origin);
  const { root } = workspace;
  const textOf = (path: string) => (isWithin(root, path) ? workspace.textOf(path) : readIfFile(toNative(path)));
  const fromTop = new GitIgnores(workspace.parts.gitRoot ?? root, textOf, personalExcludes);
  // A root that is ignored as a whole is no part of the repository around it.
  return fromTop.matches(root, true) ? new GitIgnores(root, textOf, personalExcludes) : fromTop;
});

export function canMakeLinks(workspace: Workspace): boolean {
  return checkoutOf(workspace.origin).hasLinks;
}

/** Whether git would pass over a file written at this path. */
export function wouldBeIgnored(workspace: Workspace, path: string): boolean {
  return !isListed(workspace, path) && allIgnores(workspace).matches(path);
}

function objectionToPath(workspace: Workspace, path: string): string | undefined {
  if (!isWithin(workspace.root, path)) return 'lies outside the repository';
  if (!isOwn(workspace, path)) return 'is not among the files that are linted';
  const blocked = foldersDownTo(dirname(path), workspace.root).find(
    (folder) => (workspace.entryAt(folder) ?? 'folder') !== 'folder',
  );
  if (blocked) return `lies behind ${workspace.nameOf(blocked)}, which is not a plain folder`;
  const kind = workspace.entryAt(path);
  if (!kind || kind === 'link') return;
  if (kind !== 'file') return 'is not a plain file';
  const document = workspace.documentOf(path);
  if (!document) return 'cannot be read';
  if (isSecret(workspace, path)) return 'holds secrets';
  if (!workspace.isUtf8(path)) return 'is not UTF-8; save it as UTF-8 first';
  if (document.excess) return 'is too large or complex to check';
  if (isGenerated(document)) return 'is generated; change its source instead';
  const mayBeLink = !document.text.includes('\n') && !canMakeLinks(workspace);
  if (mayBeLink && linksInIndex(workspace.origin).has(path)) {
    return 'is a symlink that this checkout holds as text; set core.symlinks to true and check it out again';
  }
}

function objectionToEdit(workspace: Workspace, edit: Edit, vacated: Set<string>): string | undefined {
  const { path } = edit;
  const kind = workspace.entryAt(path);
  if (edit.kind === 'splice') {
    if (kind !== 'file') return 'is a symlink';
    // These splices shape the copy; the planner of the move answers for the blocks.
    if (vacated.has(path)) return;
    const blocks = generatedBlocksOf(workspace.documentOf(path)!);
    const isInBlock = blocks.some((block) => edit.start < block.end && block.start < edit.end);
    return isInBlock ? 'has a generated block there; change its source instead' : undefined;
  }
  if (edit.kind === 'remove') return;
  if (edit.kind === 'link' && !canMakeLinks(workspace)) return 'would be a symlink, which this checkout cannot hold';
  if (kind) return;
  // On macOS and Windows, writing would replace the other file.
  const name = basename(path).toLowerCase();
  const twin = workspace.list(dirname(path)).find((other) => other.toLowerCase() === name);
  if (twin && !vacated.has(`${dirname(path)}/${twin}`)) return `differs from ${twin} only in letter case`;
  const staysPersonal = edit.kind === 'move' && isPrivate(workspace, edit.from);
  if (!staysPersonal && wouldBeIgnored(workspace, path))
    return 'would be ignored by git; take it out of the ignore file first';
}

function objectionToLeak(workspace: Workspace, plan: Plan): string | undefined {
  const isLocal = (path: string) => basename(path) === 'CLAUDE.local.md';
  const source = transfersOf(plan)
    .map(({ from }) => from)
    .find((path) => isPrivate(workspace, path));
  const isShared = (path: string) =>
    workspace.entryAt(path) ? !isPrivate(workspace, path) : !isLocal(path) && !wouldBeIgnored(workspace, path);
  const shared = source && plan.edits.find((edit) => edit.kind !== 'remove' && isShared(edit.path));
  if (shared)
    return `${workspace.nameOf(source)} is private, and its text would move into ${workspace.nameOf(shared.path)}.`;
}

/** Why a plan must not be carried out, as a sentence. */
export function objectionTo(workspace: Workspace, plan: Plan): string | undefined {
  for (const path of pathsOf(plan)) {
    const objection = objectionToPath(workspace, path);
    if (objection) return `${workspace.nameOf(path)} ${objection}.`;
  }
  const vacated = new Set(plan.edits.flatMap((edit) => (edit.kind === 'move' ? edit.from : [])));
  for (const edit of plan.edits) {
    const objection = objectionToEdit(workspace, edit, vacated);
    if (objection) return `${workspace.nameOf(edit.path)} ${objection}.`;
  }
  return objectionToLeak(workspace, plan);
}
