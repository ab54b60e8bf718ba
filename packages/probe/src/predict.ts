import fs from 'node:fs';
import path from 'node:path';
import { ClaudeSession, openWorkspace, sentText } from '@claude-lint/agents';
import { type FileTree, fromNative, isWithin, type Load, locate, toNative, Workspace } from '@claude-lint/core';
import type { DeliveredFile, Observation, Scenario } from './case.ts';
import type { LaidOutTree, Step } from './tree.ts';

export interface PredictedFile extends DeliveredFile {
  /** The rules folder that led to the file. Within one, the order is the file system's. */
  rulesFolder?: string;
}

export type Prediction = Observation<PredictedFile>;

function unsortedNames(folder: string): string[] {
  const names: string[] = [];
  const listing = fs.opendirSync(toNative(folder));
  for (let entry; (entry = listing.readSync());) names.push(entry.name);
  listing.closeSync();
  return names;
}

/** The loader takes rules by name and the agent as the disk lists them, which can decide which import comes first. */
function inDiskOrder(tree: FileTree): FileTree {
  return {
    kindOf: (file) => tree.kindOf(file),
    list: unsortedNames,
    read: (file) => tree.read(file),
    linkTarget: (link) => tree.linkTarget(link),
  };
}

function follow(
  conversation: ClaudeSession,
  { read, write, bash, compact }: Step,
  tree: LaidOutTree,
): Load | undefined {
  if (compact) return conversation.compact();
  if (read) return conversation.touch(fromNative(tree.locate(read)), 'read');
  if (write) return conversation.touch(fromNative(tree.locate(write)), 'write');
  const shown = /^cat (['"]?)([^'"|<>]+)\1$/.exec(bash ?? '')?.[2];
  const file = shown && path.resolve(tree.cwd, shown);
  return file && fs.existsSync(file) ? conversation.touch(fromNative(file), 'cat') : undefined;
}

/** What the loader expects Claude Code to send. Set `isLive` when the agent is about to run in this very tree. */
export function predict(scenario: Scenario, tree: LaidOutTree, claudeVersion: string, isLive = false): Prediction {
  const { parts } = openWorkspace(locate(tree.repo), {
    overrides: { claudeVersion },
    user: tree.home,
    env: scenario.env,
  });
  const workspace = new Workspace(isLive ? { ...parts, tree: inDiskOrder(parts.tree) } : parts);
  const args = scenario.args ?? [];
  const conversation = new ClaudeSession(workspace, {
    folder: locate(tree.cwd),
    addDirs: args.filter((_, at) => args[at - 1] === '--add-dir').map((name) => locate(path.resolve(tree.cwd, name))),
  });
  const filesOf = (load: Load | undefined) =>
    // What lies above the temporary folder is the machine's, and the probe does not report it.
    (load?.delivered ?? [])
      .filter((file) => isWithin(fromNative(tree.base), file.path))
      .map((file): PredictedFile => ({
        path: tree.nameOf(toNative(file.path)),
        text: sentText(file).replaceAll(tree.repo, '$REPO'),
        ...(file.truncated && file.source !== 'auto-memory' && { truncated: true }),
        rulesFolder: /^.*?\/\.claude\/rules\//.exec(file.entry)?.[0],
      }));
  return {
    start: filesOf(conversation.start),
    steps: scenario.steps?.map((step) => filesOf(follow(conversation, step, tree))),
  };
}
