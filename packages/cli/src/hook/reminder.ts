import { collapseSpace, type CriticalRule, excerpt, listSome, WEIGHTS, type Workspace } from '@claude-lint/core';
import type { DroppedFile } from './dropped.ts';

/** Of longer hook output, the model gets only a short preview. */
const MOST_CHARACTERS = 10_000;
const LONGEST_RULE = 1000;
const LONGEST_CLOSING = 700;

const OPENING =
  'Compaction dropped instruction files that were loaded earlier in this conversation. Their critical rules still apply, each within the scope of its file:\n';

/** A rule that ends in a colon is completed by the short block after it, usually a command. */
function lineOf(workspace: Workspace, path: string, { text, leadIn, end, passage }: CriticalRule): string {
  const document = workspace.documentOf(path)!;
  const next = /[:：]\**$/.test(text) ? document.sections.find(({ start }) => start >= end) : undefined;
  const nested = document.slice({ start: passage.end, end: passage.block.end });
  const sequel = next && !nested ? document.slice(next) : nested;
  const lead = leadIn ? `${leadIn.text.replace(/[:：.。]$/, '')}: ` : '';
  const whole = lead + text + (sequel.length < 300 && !sequel.includes('<!--') ? ` ${sequel}` : '');
  return `- ${excerpt(collapseSpace(whole), LONGEST_RULE)}\n`;
}

/** What the model is told. Where not all fits, the weightiest rules of the most recent files go first. */
export function reminderOf(workspace: Workspace, files: readonly DroppedFile[]): string {
  if (files.length === 0) return '';
  const titleOf = (path: string) => `\nFrom ${collapseSpace(workspace.nameOf(path))}:\n`;
  const chosen = new Map<string, string>();
  const titled = new Set<string>();
  const incomplete = new Set<string>();
  let room = MOST_CHARACTERS - OPENING.length - LONGEST_CLOSING;
  const key = (path: string, rule: CriticalRule) => `${rule.start} ${path}`;
  for (const weight of WEIGHTS) {
    for (const { path, rules } of files) {
      for (const rule of rules.filter(({ kind }) => kind === weight)) {
        const line = rule.text.length > room && room < LONGEST_RULE ? undefined : lineOf(workspace, path, rule);
        const cost = (line?.length ?? Infinity) + (titled.has(path) ? 0 : titleOf(path).length);
        if (cost > room) {
          incomplete.add(workspace.nameOf(path));
          continue;
        }
        room -= cost;
        titled.add(path);
        chosen.set(key(path, rule), line!);
      }
    }
  }
  const sections = files
    .filter(({ path }) => titled.has(path))
    .map(({ path, rules }) => titleOf(path) + rules.map((rule) => chosen.get(key(path, rule)) ?? '').join(''));
  const closing = `\nMore rules did not fit. Read these files before acting in their scope: ${listSome([...incomplete], 8)}`;
  return OPENING + sections.join('') + (incomplete.size > 0 ? `${closing.slice(0, LONGEST_CLOSING - 1)}\n` : '');
}
