import type { SkillListing } from '@claude-lint/agents';
import {
  type Agent,
  basename,
  type Delivery,
  dirname,
  type HiddenPart,
  instructionFolders,
  isPersonal,
  isSecret,
  isWithin,
  join,
  memoryFilesOf,
  ownerOf,
  relative,
  spellImport,
  withCommas,
  userFolderOf,
  type Workspace,
} from '@claude-lint/core';
import { shownName } from '../chosen-agents.ts';
import { type Absence, type AbsenceReason, scopedRuleAt } from './absences.ts';
import { startSession } from './viewpoint.ts';

export const HIDDEN_PARTS: Record<HiddenPart['kind'], string> = {
  'front-matter': 'front matter stripped',
  comment: 'comment stripped',
  'link-definition': 'link definition stripped',
  cut: 'cut off',
};

export const placeName = (folder: string) => (folder === '.' ? 'the root' : folder);

export function agentTitle(workspace: Workspace, agent: Agent): string {
  return shownName({ ...agent, name: agent.versionIn ? `${agent.name} ${agent.versionIn(workspace)}` : agent.name });
}

export function listingUse({ limit, builtIn, wanted }: SkillListing['budget']): string {
  return `needs ${withCommas(wanted)} characters, and has room for about ${withCommas(Math.max(0, limit - builtIn))}`;
}

/** `FILE:LINE`. */
function placeOfImport(workspace: Workspace, { file, at }: NonNullable<Delivery['importedBy']>): string {
  return `${workspace.nameOf(file.realPath)}:${file.document.positionAt(at.start).line}`;
}

export function whyLoaded(workspace: Workspace, agent: Agent, file: Delivery, when: 'start' | 'read'): string {
  const { path, realPath, source, importedBy, pattern } = file;
  if (importedBy) return `imported at ${placeOfImport(workspace, importedBy)}`;
  if (pattern !== undefined) return `${scopedRuleAt(workspace, agent, realPath)?.key ?? 'paths'}: ${pattern}`;
  if (file.listedBy) return `listed in ${workspace.nameOf(file.listedBy.config)}`;
  if (source === 'auto-memory') return 'auto memory';
  if (source === 'rule') return agent.whyRuleLoads ?? 'rule that always applies';
  const { home, root, fileNames } = workspace;
  const isUsers =
    workspace.agents.flatMap(({ files }) => userFolderOf(workspace, files) ?? []).some((top) => isWithin(top, path)) ||
    (!isWithin(root, path) && memoryFilesOf(workspace, agent).get(realPath)?.owner === home && home !== undefined);
  if (isUsers || fileNames.personalInstructions.includes(basename(path))) return 'personal instructions';
  const hasKnownName = agent.files.instructions.some((name) => path.toLowerCase().endsWith(`/${name.toLowerCase()}`));
  if (!hasKnownName) return 'named in its settings';
  const folder = workspace.nameOf(ownerOf(workspace, path));
  if (when === 'read') return `the file is in ${folder}`;
  return folder === '.' ? 'project instructions' : `instructions for ${folder}`;
}

const REASONS: Record<AbsenceReason, (cause: string, agent: Agent) => string> = {
  duplicate: (cause) => `the same text came as ${cause}`,
  'too-deep': () => 'it is too many imports deep',
  external: () => 'it lies outside the launch folder, and external imports are not approved',
  excluded: () => 'a setting excludes it',
  denied: () => 'a setting forbids reading it',
  extension: () => 'files with its extension cannot be imported',
  empty: () => 'it is empty, or holds only what is stripped',
  'too-large': () => 'no room is left for it',
  unreadable: () => 'it cannot be read',
  dangling: () => 'it is a link to nothing',
  shadowed: (cause) => `${cause} is read instead`,
  missing: () => 'there is no such file',
  unmatched: (key) => `it loads when a file that matches its ${key} is read`,
  'matches-nothing': (key) => `its ${key} ${key.endsWith('s') ? 'match' : 'matches'} no file in the launch folder`,
  opened: () => 'the agent opened it with a tool, so it is not sent again',
  unvisited: (cause) => `it loads no sooner than a file in ${cause} is read`,
  elsewhere: (cause) => `the agent was not started in ${cause}`,
  importer: (cause) => `it is reached through ${cause}, which did not bring it`,
  'not-read': (_, { name, imports }) =>
    `${name} does not look for this file, and ${imports ? 'nothing that loads imports it' : 'follows no imports'}`,
  subagent: () => 'this subagent is given no start files',
};

export function whyAbsent(workspace: Workspace, agent: Agent, { reason, cause, importedBy }: Absence): string {
  const word = { ...REASONS, ...agent.whyOmitted }[reason];
  const why = word(cause?.startsWith('/') ? workspace.nameOf(cause) : (cause ?? ''), agent);
  return importedBy ? `imported at ${placeOfImport(workspace, importedBy)}, but ${why}` : why;
}

const CURES: Partial<Record<AbsenceReason, (cause: string) => string>> = {
  'too-deep': () => 'Import it from a file earlier in the chain.',
  external: () => 'Put its text in the file that imports it.',
  excluded: () => 'Change that setting, if the text is meant to load.',
  denied: () => 'Change that setting, if the text is meant to load.',
  extension: () => 'Give it an extension that loads.',
  'too-large': () => 'Shorten it, or what comes before it.',
  unreadable: () => 'Check its permissions, and save it as UTF-8.',
  dangling: () => 'Point the link at a file that exists.',
  missing: () => 'Correct the path, or remove the import.',
  'matches-nothing': (key) =>
    `Correct its ${key}, or remove ${key.endsWith('s') ? 'them' : 'it'} so that it always loads.`,
  elsewhere: (cause) => `Start the agent in ${cause}, or move the text to a folder above.`,
  importer: (cause) => `Import it from a file that loads, or make ${cause} load.`,
};

/** A folder's shared instructions for an agent, other than `path`. A new file could hide one that is there, unless that is hidden already. */
function hostIn(workspace: Workspace, agent: Agent, folder: string, path: string): string {
  const { files } = agent;
  const isHidden = (one: string) =>
    startSession(workspace, { agent, folder }).start.omitted.some(
      ({ path, reason }) => path === one && reason === 'shadowed',
    );
  const names = files.instructions.filter((name) => name.endsWith('.md') && !files.personal?.includes(name));
  const paths = names.map((name) => join(folder, name));
  return paths.find((one) => workspace.isFile(one) && workspace.realPath(one) !== path && !isHidden(one)) ?? paths[0]!;
}

/** What would make a file load, as a sentence. Undefined where it only waits, nothing is amiss, or it had better not load. */
export function cureFor(workspace: Workspace, agent: Agent, { path, reason, cause = '' }: Absence): string | undefined {
  // Most cures would put the text into a shared file.
  if (isSecret(workspace, path) || (reason === 'not-read' && !isWithin(workspace.root, path))) return;
  if (reason !== 'shadowed' && reason !== 'not-read')
    return CURES[reason]?.(cause.startsWith('/') ? placeName(workspace.nameOf(cause)) : cause);
  const owner = ownerOf(workspace, path);
  const isInstructions = workspace.fileNames.entry.test(path);
  const folder = isInstructions ? owner : instructionFolders(workspace).findLast((above) => isWithin(above, path));
  // A file further up may be what hides it, and the text is still for its own folder only.
  const isBeside = reason === 'shadowed' && ownerOf(workspace, cause) === owner && !isPersonal(workspace, cause);
  const host = isBeside ? cause : hostIn(workspace, agent, folder ?? workspace.root, path);
  if (host === path) return reason === 'shadowed' ? `Move its text to ${workspace.nameOf(cause)}.` : undefined;
  const name = workspace.nameOf(host);
  if (!agent.imports) return `Put the text in ${name}.`;
  const line = `\`${spellImport(relative(dirname(host), path))}\``;
  if (!isInstructions) return `Put the text in ${name}, or import the whole file there with ${line}.`;
  return workspace.isFile(host) ? `Add the line ${line} to ${name}.` : `Create ${name} with the line ${line}.`;
}
