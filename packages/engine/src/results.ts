import { groupBy, toNative } from '@claude-lint/core';
import type { Problem } from './problems.ts';

export interface LintMessage {
  ruleId: string | null;
  severity: 1 | 2;
  message: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  messageId: string;
}

/** ESLint's result format. */
export interface LintResult {
  filePath: string;
  messages: LintMessage[];
  suppressedMessages: never[];
  errorCount: number;
  fatalErrorCount: number;
  warningCount: number;
  /** Findings that have a safe fix. It is proven, and may be refused, only when it is asked for. */
  fixableErrorCount: number;
  fixableWarningCount: number;
  usedDeprecatedRules: never[];
}

export function hasSafeFix({ finding }: Problem): boolean {
  return finding.fixes?.some((fix) => fix.safe) ?? false;
}

/** By file, then by place. */
export function inReadingOrder(problems: readonly Problem[]): Problem[] {
  const byPath = (a: string, b: string) => Number(a > b) - Number(a < b);
  return problems.toSorted(
    (a, b) => byPath(a.finding.path, b.finding.path) || a.start.line - b.start.line || a.start.column - b.start.column,
  );
}

export function toMessage({ ruleId, severity, message, start, end, finding: { messageId } }: Problem): LintMessage {
  return { ruleId, severity, message, ...start, endLine: end.line, endColumn: end.column, messageId };
}

export function toResults(problems: readonly Problem[]): LintResult[] {
  return [...groupBy(inReadingOrder(problems), ({ finding }) => finding.path)].map(([path, inFile]) => {
    const [errors, warnings] = [
      inFile.filter(({ severity }) => severity === 2),
      inFile.filter(({ severity }) => severity === 1),
    ];
    return {
      filePath: toNative(path),
      messages: inFile.map(toMessage),
      suppressedMessages: [],
      errorCount: errors.length,
      fatalErrorCount: 0,
      warningCount: warnings.length,
      fixableErrorCount: errors.filter(hasSafeFix).length,
      fixableWarningCount: warnings.filter(hasSafeFix).length,
      usedDeprecatedRules: [],
    };
  });
}
