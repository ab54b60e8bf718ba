import {
  agentsOf,
  agentsReading,
  agentWithId,
  groupBy,
  isForUnusedAgents,
  isPrivate,
  isReportable,
  memoryFiles,
  memoryFilesOf,
  type Position,
  type Workspace,
} from '@claude-lint/core';
import { type Finding, mirrorOf, type Options, refusalOf, type Rule, uncheckedIn } from '@claude-lint/rules';
import { idOf, optionSetsOf, settingAt } from './settings.ts';

/** A finding as ESLint would word it. */
export interface Problem {
  /** Null where a file could not be analysed. */
  ruleId: string | null;
  severity: 1 | 2;
  message: string;
  start: Position;
  end: Position;
  finding: Finding;
  /** The other places with the same cause, which the message names. */
  repeats?: Problem[];
  /** Of the files that a summary speaks for, those that are to be fixed, if not all are. */
  onlyIn?: string[];
}

function placeOf(workspace: Workspace, { path, range }: Finding): Pick<Problem, 'start' | 'end'> {
  const document = workspace.entryAt(path) === 'file' ? workspace.documentOf(path) : undefined;
  if (!document) return { start: { line: 1, column: 1 }, end: { line: 1, column: 1 } };
  const { start, end } = range ?? document.lines[0]!;
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

/** An error is certain, and documentation makes nothing certain. */
function restsOnDocs(workspace: Workspace, path: string): boolean {
  const readers = agentsReading(workspace, path);
  return readers.length > 0 && readers.every(({ isFromDocs }) => isFromDocs);
}

function toProblem(workspace: Workspace, rule: Rule, finding: Finding): Problem {
  const { messageId, data = {}, path } = finding;
  const template = (rule.errors?.[messageId] ?? rule.warnings?.[messageId])!;
  const isError = (settingAt(workspace, rule, path).severity ?? (rule.errors?.[messageId] ? 2 : 1)) === 2;
  return {
    ruleId: idOf(rule),
    severity: isError && !finding.isPersonal && !isPrivate(workspace, path) && !restsOnDocs(workspace, path) ? 2 : 1,
    message: template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => String(data[name] ?? placeholder)),
    ...placeOf(workspace, finding),
    finding,
  };
}

/** A file that cannot be read is only a warning, since an agent elsewhere may be able to read it. */
export function uncheckedParts(workspace: Workspace, path: string): Problem[] {
  if (isForUnusedAgents(workspace, path)) return [];
  return uncheckedIn(workspace, path).map(({ messageId, offset, message }) => {
    const finding = { path, messageId, range: { start: offset, end: offset } };
    const severity = messageId === 'limit' && !isPrivate(workspace, path) ? 2 : 1;
    return { ruleId: null, severity, message, ...placeOf(workspace, finding), finding };
  });
}

/** What both files of a mirror have is one cause, and is shown on the first of them by name. */
function oncePerMirror(workspace: Workspace, findings: Finding[]): Finding[] {
  const keyOf = (path: string, { messageId, range }: Finding) => `${messageId} ${range?.start} ${path}`;
  const keys = new Set(findings.map((finding) => keyOf(finding.path, finding)));
  return findings.flatMap((finding) => {
    const other = mirrorOf(workspace, finding.path);
    if (!other || !keys.has(keyOf(other, finding))) return finding;
    return other < finding.path ? [] : { ...finding, causes: [...(finding.causes ?? []), other] };
  });
}

/** The problem, unless the rule is off for its file. A summary then moves to the next file that it speaks for. */
function whereOn(workspace: Workspace, rule: Rule, finding: Finding): Problem | [] {
  const paths = finding.isSummary ? [finding.path, ...(finding.causes ?? [])] : [finding.path];
  const onlyIn = paths.filter((path) => settingAt(workspace, rule, path).severity !== 0);
  if (onlyIn.length === paths.length) return toProblem(workspace, rule, finding);
  const path = onlyIn.find((one) => workspace.entryAt(one));
  if (!path) return [];
  const range = path === finding.path ? finding.range : undefined;
  return { ...toProblem(workspace, rule, { ...finding, path, range, causes: onlyIn }), onlyIn };
}

/** Runs one rule, for some files or for all. `overrides` win over the configuration file's options. */
export function runRule(
  workspace: Workspace,
  rule: Rule,
  only?: readonly string[],
  overrides?: Options,
): Map<string, Problem[]> {
  const optionSets = optionSetsOf(workspace, rule);
  const inUse = agentsOf(workspace);
  const isConcerned = (agents = rule.agents) => agents === 'all' || agents.some((id) => inUse.includes(id));
  if (optionSets.length === 0 || ![rule.agents, ...Object.values(rule.messageAgents ?? {})].some(isConcerned))
    return new Map();
  const chosen = only?.flatMap((path) => [path, mirrorOf(workspace, path)]);
  const isChecked = (path: string) => (chosen?.includes(path) ?? true) && !refusalOf(workspace, path);
  const wants = (path: string) => isChecked(path) && isReportable(workspace, path);
  const isOn = (path: string) => settingAt(workspace, rule, path).severity !== 0;
  const inventories = inUse
    .filter((id) => rule.agents === 'all' || rule.agents.includes(id))
    .map((id) => memoryFilesOf(workspace, agentWithId(workspace, id)));
  const files = memoryFiles(workspace).filter(
    ({ path }) => inventories.some((inventory) => inventory.has(path)) && isChecked(path),
  );
  const found = optionSets.flatMap((options) =>
    [...rule.check({ workspace, options: { ...options, ...overrides }, files, wants, isOn })].filter(
      ({ path }) => JSON.stringify(settingAt(workspace, rule, path).options) === JSON.stringify(options),
    ),
  );
  const isKept = ({ path, messageId, isSummary }: Finding) =>
    (isSummary || wants(path)) && isConcerned(rule.messageAgents?.[messageId]);
  const problems = oncePerMirror(workspace, found.filter(isKept))
    .flatMap((finding) => whereOn(workspace, rule, finding))
    .filter(({ finding }) => wants(finding.path));
  return groupBy(problems, ({ finding }) => finding.path);
}
