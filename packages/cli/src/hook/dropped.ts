import nodePath from 'node:path';
import {
  collapseSpace,
  Conversation,
  type CriticalRule,
  criticalRulesOf,
  dirname,
  foldersDownTo,
  fromNative,
  isSecret,
  isWithin,
  relative,
  ruleFilesOf,
  scopeOf,
  toNative,
  type Workspace,
} from '@claude-lint/core';
import type { Trace } from './transcript.ts';

export interface DroppedFile {
  /** The real path. */
  path: string;
  rules: CriticalRule[];
}

/** The files that the traces show to have loaded on demand, the most recently needed first. */
function loadedOnDemand(workspace: Workspace, conversation: Conversation, launchFolder: string, traces: Trace[]) {
  const loaded = new Set<string>();
  const entered = new Set<string>();
  // A touch is costly, and brings something new only in a new folder or where a rule is still waiting for a match.
  const awaitsMatch = (owner: string, base: string, path: string) =>
    ruleFilesOf(workspace, owner).some(
      ({ realPath }) => !loaded.has(realPath) && scopeOf(workspace, realPath)?.matches(relative(base, path)),
    );
  const mayBringMore = (path: string) =>
    !entered.has(dirname(path)) ||
    foldersDownTo(dirname(path)).some((owner) => awaitsMatch(owner, owner, path)) ||
    awaitsMatch(workspace.home!, launchFolder, path);

  for (const trace of traces) {
    const written = fromNative(nodePath.resolve(toNative(launchFolder), trace.path));
    const path = isWithin(launchFolder, written) ? written : workspace.placeOf(written);
    if (trace.how === 'loaded') loaded.add(workspace.realPath(written) ?? written);
    else if (path && isWithin(launchFolder, dirname(path)) && mayBringMore(path)) {
      entered.add(dirname(path));
      // Each touch starts afresh, since a file that a tool has opened is otherwise not delivered again.
      conversation.compact();
      for (const { realPath } of conversation.touch(path).delivered) loaded.add(realPath);
    }
  }
  return [...loaded];
}

/** The critical rules that were in the conversation, and that the start set does not bring back. */
export function droppedFiles(workspace: Workspace, launchFolder: string, traces: Trace[]): DroppedFile[] {
  const conversation = new Conversation(workspace, { folder: launchFolder });
  const { delivered } = conversation.compact();
  const returns = collapseSpace(delivered.map(({ text }) => text).join('\n'));
  return loadedOnDemand(workspace, conversation, launchFolder, traces)
    .filter((path) => !delivered.some(({ realPath }) => realPath === path) && !isSecret(workspace, path))
    .flatMap((path) => {
      const document = workspace.documentOf(path);
      const rules = document
        ? criticalRulesOf(document).filter(({ text }) => !returns.includes(collapseSpace(text)))
        : [];
      return rules.length > 0 ? { path, rules } : [];
    });
}
