import nodePath from 'node:path';
import { memoryTextOf, scopeOf, sentText, startOf } from '@claude-lint/agents';
import {
  basename,
  cached,
  fromNative,
  isInRulesFolder,
  isSecret,
  isWithin,
  ownerOf,
  relative,
  toNative,
  type Workspace,
} from '@claude-lint/core';
import { Replay } from './replay.ts';
import type { Trace } from './transcript.ts';

export interface DroppedFile {
  /** From the launch folder. */
  name: string;
  /** As the model got it. */
  text: string;
  /** The folders and patterns for which it loaded. */
  scopes: Set<string>;
}

/** The real paths that loaded on demand, the most recently needed first, each with the files that led the agent to it. */
function loadedOnDemand(workspace: Workspace, launchFolder: string, traces: Iterable<Trace>) {
  const loaded = new Map<string, Set<string>>();
  const add = (realPath: string, entry: string) => cached(loaded, realPath, () => new Set()).add(entry);
  const replay = new Replay(workspace, launchFolder);
  for (const trace of traces) {
    const written = fromNative(nodePath.resolve(toNative(launchFolder), trace.path));
    if (trace.how === 'loaded') {
      const realPath = workspace.realPath(written);
      if (realPath) add(realPath, written);
      continue;
    }
    const path = isWithin(launchFolder, written) ? written : workspace.placeOf(written);
    if (!path || path === launchFolder || !isWithin(launchFolder, path)) continue;
    for (const { realPath, entry } of replay.touch(path)) add(realPath, entry);
  }
  return loaded;
}

/** Where a file holds that the agent finds by itself. An imported file has no scope of its own. */
function scopesOf(workspace: Workspace, launchFolder: string, entry: string): string[] {
  const isRule = isInRulesFolder(workspace, entry);
  if (!isRule && !/^(?:CLAUDE|AGENTS)\b/.test(basename(entry))) return [];
  const owner = ownerOf(workspace, entry);
  const folder = owner === launchFolder || owner === workspace.home ? '' : `${relative(launchFolder, owner)}/`;
  const patterns = isRule && scopeOf(workspace, entry)?.patterns.map(({ written }) => `\`${written}\``);
  if (patterns) return [`files that match ${patterns.join(', ')}${folder && ` in ${folder}`}`];
  return isWithin(launchFolder, owner) && folder ? [`work in ${folder}`] : [];
}

const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, '\n');

/** What was in the conversation, and the start files do not bring back. Equal texts, such as a mirror's, count once. */
export function droppedFiles(workspace: Workspace, launchFolder: string, traces: Iterable<Trace>): DroppedFile[] {
  const { delivered } = startOf(workspace, launchFolder);
  const returning = new Set(delivered.map(({ text }) => withPlainLineEnds(text)));
  const byText = new Map<string, DroppedFile>();
  for (const [path, entries] of loadedOnDemand(workspace, launchFolder, traces)) {
    const text = isSecret(workspace, path) ? '' : withPlainLineEnds(memoryTextOf(workspace, path));
    // What a stub imports is among the loaded files.
    const isStub = !/(?:^|\s)[^@\s]/.test(text);
    if (isStub || returning.has(text)) continue;
    const name = isWithin(workspace.root, path) ? relative(launchFolder, path) : toNative(path);
    const file = cached(byText, text, () => ({
      name,
      text: sentText({ text, tagEscape: 'backslash' }),
      scopes: new Set<string>(),
    }));
    for (const entry of entries) for (const scope of scopesOf(workspace, launchFolder, entry)) file.scopes.add(scope);
  }
  return [...byText.values()];
}
