// Keys that Claude Code passes over, where a key that works was plainly meant. Any other may be for another tool.
import type { ExtensionFile } from '@claude-lint/agents';
import type { Workspace } from '@claude-lint/core';
import { planExtensionEdit } from '../edits/extension-edits.ts';
import type { Finding } from '../rule.ts';
import { fieldOf } from './faults.ts';

export interface WorkingKey {
  key: string;
  /** What follows without it. */
  effect: string;
  /** Other words for it. Its own words are known in any letter case, and however they are joined. */
  synonyms?: string[];
}

const plainKeyOf = (key: string) => key.replace(/[-_]/g, '').toLowerCase();

export function* ignoredKeysIn(
  workspace: Workspace,
  file: ExtensionFile,
  workingKeys: WorkingKey[],
): Generator<Finding<'ignoredKey'>> {
  const { path, document } = file;
  for (const { key, effect, synonyms = [] } of workingKeys.filter(({ key }) => !(key in document.fields))) {
    const spellings = [key, ...synonyms].map(plainKeyOf);
    // A key that is empty or off asks for what holds anyway.
    const written = Object.keys(document.fields).find(
      (other) => spellings.includes(plainKeyOf(other)) && document.fields[other],
    );
    const field = written && fieldOf(document, written);
    if (!field) continue;
    const start = document.text.indexOf(written, field.start);
    const range = { start, end: start + written.length };
    const plan = () =>
      planExtensionEdit(workspace, file, [{ ...range, text: key }], (edited) => key in edited.document.fields);
    const fixes = [{ title: `Rename it to ${key}`, safe: false, plan }];
    yield { path, range, messageId: 'ignoredKey', data: { written, key, effect }, fixes };
  }
}
