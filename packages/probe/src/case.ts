import { createHash } from 'node:crypto';
import fs from 'node:fs';
import type { TreeSpec } from './tree.ts';

/** A tree, how the agent is started in it, and what to look for in its requests. */
export interface Scenario extends TreeSpec {
  args?: string[];
  env?: Record<string, string>;
  /** Asks for the lines of the skill listing whose name holds this. */
  skillPrefix?: string;
  /** Asks which of these strings stand in the last request. */
  probes?: string[];
}

export interface DeliveredFile {
  path: string;
  /** Trimmed, with `$REPO` for the repository's path. Of a truncated file: what arrived, the agent's notice included. */
  text: string;
  truncated?: true;
}

export interface Observation<File = DeliveredFile> {
  start: File[];
  skills?: string[];
  /** The files that each step added; for a compaction, all that are present afterwards. */
  steps?: File[][];
  seen?: string[];
}

export type RecordedText = { text: string } | { length: number; sha256: string };
export type RecordedFile = { path: string } & (RecordedText | { truncated: true });
export type Recording = Observation<RecordedFile>;

export interface Case<Expected = Recording> extends Scenario {
  name: string;
  /** The name of a corpus snapshot that supplies the tree. */
  snapshot?: string;
  /** By the agent's version. */
  expected?: Record<string, Expected>;
}

const LONGEST_STORED_TEXT = 4000;

/** A text as a case stores it: whole, or as a fingerprint when it is longer than `longest`. */
export function recordText(text: string, longest = LONGEST_STORED_TEXT): RecordedText {
  if (text.length <= longest) return { text };
  return { length: text.length, sha256: createHash('sha256').update(text).digest('hex') };
}

export function toRecording(observation: Observation, longest?: number): Recording {
  const record = (files: DeliveredFile[]) =>
    files.map(({ path, text, truncated }) => ({ path, ...(truncated ? { truncated } : recordText(text, longest)) }));
  return { ...observation, start: record(observation.start), steps: observation.steps?.map(record) };
}

export function readCases<Expected = Recording>(file: string): Case<Expected>[] {
  return JSON.parse(fs.readFileSync(file, 'utf8')) as Case<Expected>[];
}

/** One case a line, so that a diff shows which recordings changed. */
export function writeCases(file: string, cases: Case<unknown>[]): void {
  fs.writeFileSync(file, `[\n${cases.map((spec) => JSON.stringify(spec)).join(',\n')}\n]\n`);
}
