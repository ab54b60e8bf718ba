import {
  type Absence,
  type AbsenceReason,
  type Agent,
  CAPS,
  type Delivery,
  type HiddenPart,
  isWithin,
  ownerOf,
  type SkillListing,
  versionOf,
  withCommas,
  type Workspace,
} from '@claude-lint/core';
import { AGENT_NAMES } from './agent-names.ts';

export const HIDDEN_PARTS: Record<HiddenPart['kind'], string> = {
  'front-matter': 'front matter stripped',
  comment: 'comment stripped',
  'link-definition': 'link definition stripped',
  cut: 'cut off',
};

export function agentTitle(workspace: Workspace, agent: Agent): string {
  return agent === 'claude' ? `${AGENT_NAMES.claude} ${versionOf(workspace)}` : AGENT_NAMES[agent];
}

export function listingUse({ limit, builtIn, wanted }: SkillListing['budget']): string {
  return `needs ${withCommas(wanted)} characters, and has room for about ${withCommas(Math.max(0, limit - builtIn))}`;
}

/** `CLAUDE.md:3`. */
function placeOfImport(workspace: Workspace, { file, at }: NonNullable<Delivery['importedBy']>): string {
  return `${workspace.nameOf(file.realPath)}:${file.document.positionAt(at.start).line}`;
}

export function whyLoaded(workspace: Workspace, file: Delivery, when: 'start' | 'read'): string {
  const { path, source, importedBy, pattern } = file;
  if (importedBy) return `imported at ${placeOfImport(workspace, importedBy)}`;
  if (pattern !== undefined) return `paths: ${pattern}`;
  if (source === 'auto-memory') return 'auto memory';
  if (source === 'rule') return 'rule with no paths';
  const isUsers = ['.claude', '.codex'].some((name) => isWithin(`${workspace.home}/${name}`, path));
  if (isUsers || path.endsWith('/CLAUDE.local.md')) return 'personal instructions';
  const folder = workspace.nameOf(ownerOf(workspace, path));
  if (when === 'read') return `the file is in ${folder}`;
  return folder === '.' ? 'project instructions' : `instructions for ${folder}`;
}

const REASONS: Record<AbsenceReason, (cause: string, agent: string) => string> = {
  'too-deep': () => `it is more than ${CAPS.importHops} imports deep`,
  external: () => 'it lies outside the launch folder, and external imports are not approved',
  excluded: () => 'claudeMdExcludes matches it',
  denied: () => 'permissions.deny forbids reading it',
  extension: () => 'files with its extension cannot be imported',
  empty: () => 'it is empty, or holds only what is stripped',
  'too-large': (_, agent) => (agent === AGENT_NAMES.codex ? 'no room is left for it' : 'it is over 4 MiB'),
  unreadable: () => 'it cannot be read',
  dangling: () => 'it is a link to nothing',
  shadowed: (cause, agent) =>
    agent === AGENT_NAMES.codex ? `${cause} is read instead` : `nothing imports it, and ${cause} hides it`,
  missing: () => 'there is no such file',
  unmatched: () => 'it loads when a file that matches its paths is read',
  'matches-nothing': () => 'its paths match no file in the launch folder',
  opened: () => 'the agent opened it with a tool, so it is not sent again',
  unvisited: (cause) => `it loads no sooner than a file in ${cause} is read`,
  elsewhere: (cause) => `the agent was not started in ${cause}`,
  importer: (cause) => `it is reached through ${cause}, which did not bring it`,
  'not-read': (_, agent) => `${agent} does not look for this file, and nothing that loads imports it`,
  subagent: () => 'this subagent is given no start files',
};

export function whyAbsent(workspace: Workspace, agent: Agent, { reason, cause, importedBy }: Absence): string {
  if (agent === 'codex' && reason === 'not-read') return 'Codex does not look for this file, and follows no imports';
  const why = REASONS[reason](cause?.startsWith('/') ? workspace.nameOf(cause) : (cause ?? ''), AGENT_NAMES[agent]);
  return importedBy ? `imported at ${placeOfImport(workspace, importedBy)}, but ${why}` : why;
}
