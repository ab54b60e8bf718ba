// Claude Code reads AGENTS.md through a built-in plugin. That makes its own passes over the files, after the ones for
// CLAUDE.md, and adds what is not there yet by path or by text.
import {
  type Delivery,
  entryVisit,
  foldersDownTo,
  isWithin,
  join,
  type Load,
  NO_LOAD,
  type Omission,
  ownerOf,
  type Workspace,
} from '@claude-lint/core';
import { CAPS } from './caps.ts';
import { settingsFor } from './settings.ts';
import { isAroundWorktree, startFolders } from './start-folders.ts';
import { behaviourOf } from './versions.ts';
import { memoryPathsIn, presentIn, Walk } from './walk.ts';

export const AGENTS_MD_NAMES = ['AGENTS.md', '.claude/AGENTS.md'];

/** Files that are in the conversation already. */
export class Known {
  readonly #paths = new Set<string>();
  readonly #byText = new Map<string, string>();

  constructor(private readonly earlier?: Known) {}

  add(files: readonly Delivery[], { comparesText = true } = {}): this {
    for (const { path, text } of files) {
      this.#paths.add(path);
      if (comparesText && !this.#byText.has(text)) this.#byText.set(text, path);
    }
    return this;
  }

  /** The name under which the file, or one with its text, came first. */
  firstName(file: Delivery): string | undefined {
    const path = [file.path, file.realPath].find((name) => this.#paths.has(name));
    return this.earlier?.firstName(file) ?? path ?? this.#byText.get(file.text);
  }
}

function withoutKnown(files: Delivery[], known: Known, omitted: Omission[]): Delivery[] {
  return files.filter((file) => {
    const cause = known.firstName(file);
    if (cause) omitted.push({ ...file, reason: 'duplicate', cause });
    else known.add([file], { comparesText: false });
    return !cause;
  });
}

const agentsMdPathsIn = presentIn(AGENTS_MD_NAMES);

function shadowed(workspace: Workspace, paths: string[], cause: string): Omission[] {
  return paths.flatMap((path) => {
    const realPath = workspace.realPath(path);
    return realPath ? { ...entryVisit(path, realPath, 'agents-md'), reason: 'shadowed' as const, cause } : [];
  });
}

function memoryIn(workspace: Workspace, launchFolder: string, folders: string[]): Delivery[][] {
  const walk = new Walk(workspace, launchFolder);
  const pathsIn = (folder: string) =>
    isAroundWorktree(workspace, folder) ? [join(folder, 'CLAUDE.local.md')] : memoryPathsIn(workspace, folder);
  return folders.map((folder) => pathsIn(folder).flatMap((path) => walk.file(path, 'memory')));
}

/** The project's first memory file, where that turns AGENTS.md off for the whole conversation. */
export function shadowFor(workspace: Workspace, launchFolder: string): string | undefined {
  if (settingsFor(workspace, launchFolder).agentsMd !== 'fallback') return;
  return memoryIn(workspace, launchFolder, foldersDownTo(launchFolder)).flat()[0]?.path;
}

/** The folder whose instructions a delivered file counts among. */
function ownerOfChain(workspace: Workspace, file: Delivery, delivered: Delivery[]): string {
  // A scoped importer is not delivered, so the chain ends at its name.
  while (file.importedBy && delivered.includes(file)) file = file.importedBy.file;
  return ownerOf(workspace, file.path);
}

/** The project's start files with each folder's AGENTS.md among them, ahead of the files of deeper folders. */
export function withAgentsMd(
  workspace: Workspace,
  launchFolder: string,
  projects: Delivery[],
  known: Known,
  shadow: string | undefined,
): Load {
  if (settingsFor(workspace, launchFolder).agentsMd === 'never') return { delivered: projects, omitted: [] };
  const walk = new Walk(workspace, launchFolder);
  const delivered = [...projects];
  for (const folder of startFolders(workspace, launchFolder)) {
    const paths = agentsMdPathsIn(workspace, folder);
    if (shadow) walk.omitted.push(...shadowed(workspace, paths, shadow));
    if (shadow || paths.length === 0) continue;
    const found = paths.flatMap((path) => walk.file(path, 'agents-md'));
    const owners = delivered.map((file) => ownerOfChain(workspace, file, delivered));
    const deeper = owners.findIndex((owner) => owner !== folder && isWithin(folder, owner));
    delivered.splice(deeper === -1 ? delivered.length : deeper, 0, ...withoutKnown(found, known, walk.omitted));
  }
  return { delivered, omitted: walk.omitted };
}

/** Each file comes as a hook's output, of which only a preview arrives when it is too long, heading included. */
function previewIfLong(file: Delivery): Delivery {
  const heading = `Contents of ${file.path}:\n\n`.length;
  if (heading + file.text.length <= CAPS.nestedAgentsMdCharacters) return file;
  return { ...file, text: file.text.slice(0, CAPS.previewCharacters - heading), truncated: true };
}

/** The AGENTS.md files that a read finds in the folders between the launch folder and the file. */
export function nestedAgentsMd(
  workspace: Workspace,
  launchFolder: string,
  folders: string[],
  start: { known: Known; shadow?: string },
): Load {
  const mode = settingsFor(workspace, launchFolder).agentsMd;
  const pathsByFolder = folders.map((folder) => (mode === 'never' ? [] : agentsMdPathsIn(workspace, folder)));
  const all = pathsByFolder.flat();
  if (all.length === 0) return NO_LOAD;
  if (start.shadow) return { delivered: [], omitted: shadowed(workspace, all, start.shadow) };

  const memory = memoryIn(workspace, launchFolder, folders);
  const walk = new Walk(workspace, launchFolder);
  const found = pathsByFolder.flatMap((paths, index) => {
    const files = paths.flatMap((path) => walk.file(path, 'agents-md'));
    const claim = mode === 'fallback' ? memory[index]![0] : undefined;
    if (claim) walk.omitted.push(...shadowed(workspace, paths, claim.path));
    return claim ? [] : files;
  });
  const tagEscape = behaviourOf(workspace).escapesTagsInAgentsMd ? 'entity' : undefined;
  const delivered = withoutKnown(found, new Known(start.known).add(memory.flat()), walk.omitted).map((file) =>
    previewIfLong({ ...file, tagEscape }),
  );
  return { delivered, omitted: walk.omitted };
}
