// Checks what Claude Code told an `InstructionsLoaded` hook. Such a log has names but no text, and no certain order.
import fs from 'node:fs';
import { ClaudeSession, versionOf } from '@claude-lint/agents';
import {
  count,
  fromNative,
  groupBy,
  isWithin,
  type Load,
  locate,
  parseJsonObject,
  UserError,
  type Workspace,
} from '@claude-lint/core';
import { note, print, printable } from '../terminal.ts';
import { differenceLines, momentOf } from './report.ts';
import type { Difference } from '@claude-lint/probe';

interface LoadEvent {
  conversation: string;
  cwd: string;
  path: string;
  /** The file whose touch caused the load. A start file has none. */
  trigger: string | undefined;
}

function readLog(file: string): LoadEvent[] {
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  return lines.flatMap((line, index): LoadEvent[] => {
    if (line.trim() === '') return [];
    const event = parseJsonObject(line);
    const { session_id: conversation, cwd, file_path: path, trigger_file_path: trigger } = event;
    if (typeof conversation !== 'string' || typeof cwd !== 'string') {
      throw new UserError(`${file}:${index + 1} is not a hook's input. The log must have one JSON object a line.`);
    }
    // Other hooks may share the log, and the loader does not know an organisation's managed files.
    if (event.hook_event_name !== 'InstructionsLoaded' || event.memory_type === 'Managed') return [];
    if (typeof path !== 'string') throw new UserError(`${file}:${index + 1} has no file_path.`);
    const touched = typeof trigger === 'string' ? fromNative(trigger) : undefined;
    return [{ conversation, cwd: locate(cwd), path: fromNative(path), trigger: touched }];
  });
}

function differencesIn(workspace: Workspace, events: LoadEvent[], triggers: string[]): Difference[] {
  // The log does not show what the agent still had, so each moment is predicted as the first of its kind.
  const fresh = () => new ClaudeSession(workspace, { folder: events[0]!.cwd });
  const pathsOf = ({ delivered }: Load) =>
    delivered.filter(({ source }) => source !== 'auto-memory').map(({ path }) => path);
  const accountedFor = new Set([...events.map(({ path }) => path), ...triggers]);
  const byTrigger = groupBy(events, ({ trigger }) => trigger);

  return [undefined, ...triggers].flatMap((trigger, index): Difference[] => {
    // A log that begins in mid-conversation has no start.
    const logged = byTrigger.get(trigger)?.map(({ path }) => path);
    if (!logged) return [];
    const predicted = pathsOf(trigger ? fresh().touch(trigger) : fresh().start);
    const missing = predicted.filter((path) => !accountedFor.has(path) && accountedFor.add(path));
    const unexpected = [...new Set(logged)].filter((path) => !predicted.includes(path));
    const step = trigger ? index - 1 : undefined;
    return [
      ...unexpected.map((path) => ({ step, kind: 'unexpected' as const, path: workspace.nameOf(path) })),
      ...missing.map((path) => ({ step, kind: 'missing' as const, path: workspace.nameOf(path) })),
    ];
  });
}

/** Prints the verdict on a log, and returns the exit code. */
export function verifyLog(workspace: Workspace, file: string): number {
  const all = [...groupBy(readLog(file), ({ conversation }) => conversation)];
  const ours = all.filter(([, events]) => isWithin(workspace.root, events[0]!.cwd));
  if (ours.length === 0) throw new UserError(`${file} has no InstructionsLoaded event from this repository.`);
  if (ours.length < all.length) note(`Left out ${count(all.length - ours.length, 'conversation')} in other folders.`);

  const lines = ours.flatMap(([id, events]) => {
    const triggers = [...new Set(events.flatMap(({ trigger }) => trigger ?? []))];
    const found = differenceLines(differencesIn(workspace, events, triggers), (step) =>
      momentOf(step === undefined ? undefined : { read: workspace.nameOf(triggers[step]!) }),
    );
    return found.length > 0 ? [printable(`ClaudeSession ${id}`), ...found, ''] : [];
  });
  const prediction = `the prediction for Claude Code ${versionOf(workspace)}`;
  if (lines.length > 0) {
    print([...lines, `The log differs from ${prediction}, made from the files as they are now.`].join('\n'));
    return 1;
  }
  const loads = ours.flatMap(([, events]) => events).length;
  print(`The log agrees with ${prediction}: ${count(loads, 'load')} in ${count(ours.length, 'conversation')}.`);
  return 0;
}
