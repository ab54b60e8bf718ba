import {
  groupBy,
  isPrivate,
  isReportable,
  memoize,
  memoryFiles,
  type Position,
  type Workspace,
} from '@claude-lint/core';
import type { Finding, Options, Rule } from '@claude-lint/rules';
import { idOf, ruleSettingsOf } from './settings.ts';

/** A finding as ESLint would word it. */
export interface Problem {
  /** Null where a file could not be analysed. */
  ruleId: string | null;
  severity: 1 | 2;
  message: string;
  start: Position;
  end: Position;
  finding: Finding;
}

function placeOf(workspace: Workspace, { path, range }: Finding): Pick<Problem, 'start' | 'end'> {
  const document = workspace.entryAt(path) === 'file' ? workspace.documentOf(path) : undefined;
  if (!document) return { start: { line: 1, column: 1 }, end: { line: 1, column: 1 } };
  const { start, end } = range ?? document.lines[0]!;
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

function toProblem(workspace: Workspace, rule: Rule, finding: Finding): Problem {
  const { messageId, data = {}, path } = finding;
  const template = (rule.errors?.[messageId] ?? rule.warnings?.[messageId])!;
  const isError = (ruleSettingsOf(workspace).get(rule)!.severity ?? (rule.errors?.[messageId] ? 2 : 1)) === 2;
  return {
    ruleId: idOf(rule),
    severity: isError && !finding.isPersonal && !isPrivate(workspace, path) ? 2 : 1,
    message: template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => String(data[name] ?? placeholder)),
    ...placeOf(workspace, finding),
    finding,
  };
}

const memoryPaths = memoize((workspace: Workspace) => new Set(memoryFiles(workspace).map(({ path }) => path)));

/** Says where a memory file is past the parser's limits, so that silence there is not taken for a clean result. */
export function uncheckedParts(workspace: Workspace, path: string): Problem[] {
  const excess = memoryPaths(workspace).has(path) && workspace.documentOf(path)!.excess;
  if (!excess) return [];
  const finding = { path, messageId: 'limit', range: { start: excess.offset, end: excess.offset } };
  const message = `This block ${excess.reason}, so it was not checked and its imports were not followed. Split it up.`;
  return [{ ruleId: null, severity: 2, message, ...placeOf(workspace, finding), finding }];
}

/** Runs one rule, for one file or for all. `overrides` win over the configuration file's options. */
export function runRule(workspace: Workspace, rule: Rule, only?: string, overrides?: Options): Map<string, Problem[]> {
  const { severity, options } = ruleSettingsOf(workspace).get(rule)!;
  if (severity === 0) return new Map();
  const wants = (path: string) => (only ?? path) === path && isReportable(workspace, path);
  const files = memoryFiles(workspace).filter(({ path }) => (only ?? path) === path);
  const findings = [...rule.check({ workspace, options: { ...options, ...overrides }, files, wants })];
  const problems = findings.filter(({ path }) => wants(path)).map((finding) => toProblem(workspace, rule, finding));
  return groupBy(problems, ({ finding }) => finding.path);
}
