import { scopeOf } from '@claude-lint/agents';
import {
  allMemoryFiles,
  type Delivery,
  dirname,
  foldersDownTo,
  type Import,
  importedPath,
  importsOf,
  isSecret,
  isWithin,
  type Load,
  memoizeByKey,
  type MemoryFile,
  type OmissionReason,
  relative,
  withoutTrailingPunctuation,
  type Workspace,
} from '@claude-lint/core';
import { startSession, type Viewpoint } from './viewpoint.ts';

export type AbsenceReason =
  | Exclude<OmissionReason, 'duplicate'>
  /** An import names a Markdown file that is not there. */
  | 'missing'
  /** It waits for a file that matches its `paths`. */
  | 'unmatched'
  /** No file within reach matches its `paths`. */
  | 'matches-nothing'
  /** It is a file that the agent read with a tool, so it is not sent a second time. */
  | 'opened'
  /** It waits for a file in its folder. */
  | 'unvisited'
  /** Its folder is one that this launch does not take instructions from. */
  | 'elsewhere'
  /** The file that leads to it does not arrive. */
  | 'importer'
  /** The agent does not look for this file. */
  | 'not-read'
  /** It is a start file, which this subagent is not given. */
  | 'subagent';

/** An instruction file that did not arrive. */
export interface Absence {
  path: string;
  reason: AbsenceReason;
  /** The file or folder that the reason is about. */
  cause?: string;
  importedBy?: { file: Delivery; at: Import };
}

/** Other `@` words are mostly package names and handles, which nobody meant as imports. */
const missingImportsOf = memoizeByKey((workspace: Workspace, realPath: string) => {
  const targetOf = (path: string) => importedPath(workspace, dirname(realPath), path);
  const isMissing = (path: string) =>
    withoutTrailingPunctuation(path).endsWith('.md') && !workspace.entryAt(targetOf(path) ?? '/');
  if (isSecret(workspace, realPath)) return [];
  return importsOf(workspace.documentOf(realPath)!, isMissing).map((at) => ({ at, path: targetOf(at.path)! }));
});

/** What the agent looked for in these loads and did not get in any of them. */
export function passedOver(workspace: Workspace, { agent }: Viewpoint, loads: readonly Load[]): Absence[] {
  const delivered = loads.flatMap((load) => load.delivered);
  const settled = new Set(delivered.map(({ realPath }) => realPath));
  const omitted = loads
    .flatMap((load) => load.omitted)
    .flatMap(({ path, realPath, reason, cause, importedBy }): Absence[] =>
      reason === 'duplicate' || settled.has(realPath ?? path) ? [] : [{ path, reason, cause, importedBy }],
    );
  const importers = delivered.filter(({ source }) => agent.imports && source !== 'auto-memory');
  const missing = importers.flatMap((file) =>
    missingImportsOf(workspace, file.realPath).map(({ path, at }): Absence => {
      return { path, reason: 'missing', importedBy: { file, at } };
    }),
  );
  return [...omitted, ...missing].filter(({ path }) => !settled.has(path) && settled.add(path));
}

function whyUntouched(
  workspace: Workspace,
  { agent, folder }: Viewpoint,
  { path, source, owner, entry }: MemoryFile,
  visited: ReadonlySet<string> | undefined,
): Absence {
  const isAbove = isWithin(owner, folder) || owner === workspace.home;
  if (!agent.loadsOnRead) {
    const isRead = source !== 'import' && !isAbove && agent.files.instructions.includes(relative(owner, entry));
    return { path, reason: isRead ? 'elsewhere' : 'not-read', cause: owner };
  }
  if (!isAbove && !isWithin(folder, owner)) return { path, reason: 'elsewhere', cause: owner };
  if (visited?.has(path)) return { path, reason: 'opened' };
  if (!isAbove && visited?.has(owner) === false) return { path, reason: 'unvisited', cause: owner };
  if (source === 'import') return { path, reason: 'importer', cause: entry };
  if (source !== 'rule' || !scopeOf(workspace, path)) return { path, reason: 'not-read' };
  return { path, reason: visited ? 'unmatched' : 'matches-nothing' };
}

/** Every instruction file that none of these loads brought. Without `reads`, the loads stand for every possible read. */
export function absencesOf(
  workspace: Workspace,
  viewpoint: Viewpoint,
  loads: readonly Load[],
  reads?: readonly string[],
): Absence[] {
  const visited = reads && new Set(reads.flatMap((path) => foldersDownTo(path)));
  const arrived = new Set(loads.flatMap(({ delivered }) => delivered.map(({ realPath }) => realPath)));
  const withheld = startSession(workspace, { ...viewpoint, omitsStartFiles: false })
    .start.delivered.filter(({ realPath }) => !arrived.has(realPath))
    .map(({ path }): Absence => ({ path, reason: 'subagent' }));
  const known = [...withheld, ...passedOver(workspace, viewpoint, loads)];
  const explained = new Set(known.map(({ path }) => workspace.realPath(path)));
  const untouched = [...allMemoryFiles(workspace).values()]
    .filter(({ path }) => !arrived.has(path) && !explained.has(path))
    .map((file) => whyUntouched(workspace, viewpoint, file, visited));
  return [...known, ...untouched];
}
