// What every format prints: plain data, with paths as people see them and with no secret or personal text.
import {
  type Agent,
  cached,
  count,
  estimateTokens,
  groupBy,
  isSecret,
  listSome,
  memoize,
  type Workspace,
} from '@claude-lint/core';
import { PERSONAL_TEXT, SECRET_TEXT } from '@claude-lint/engine';
import type { Comparison, PackageChange, Rescoping, TextChange } from '@claude-lint/engine';

/** One change, given once however many packages it reaches. */
export interface Change extends Pick<TextChange, 'kind' | 'path' | 'when' | 'lines'> {
  /** Its id. */
  agent: string;
  /** Where the agent is started when it works in one of `packages`. */
  startedIn: 'root' | 'package';
  packages: string[];
  lineCount: number;
  tokens: number;
  repeat: boolean;
}

export interface PackageTokens extends Pick<Change, 'agent' | 'startedIn'> {
  path: string;
  tokens: PackageChange['tokens'];
}

export interface DiffReport {
  ref: string;
  commit: string;
  summary: string;
  packageCount: number;
  changes: Change[];
  rescoped: Rescoping[];
  /** The packages in which something changed. */
  packages: PackageTokens[];
}

const VERBS = { gained: 'gains', lost: 'loses', moved: 'gets' };

/** "gains 3 lines and loses 1 line". */
function tally(changes: readonly Change[]): string[] {
  const kinds = groupBy(changes, ({ kind, repeat }) => `${kind}${repeat}`);
  return [...kinds.values()].map((alike) => {
    const { kind, repeat } = alike[0]!;
    // Packages can each see a different part of one file's change.
    const lines = [...groupBy(alike, ({ path }) => path).values()].reduce(
      (sum, inFile) => sum + inFile.reduce((most, { lineCount }) => Math.max(most, lineCount), 0),
      0,
    );
    return `${VERBS[kind]} ${count(lines, repeat ? 'repeated line' : 'line')}${kind === 'moved' ? ' at another moment' : ''}`;
  });
}

/** What changes for one agent. Scoped rules concern an agent that loads on a read. */
function clauseFor(
  { id, name, loadsOnRead }: Agent,
  changes: readonly Change[],
  rescoped: readonly Rescoping[],
): string {
  const of = (startedIn: Change['startedIn']) =>
    tally(changes.filter((change) => change.agent === id && change.startedIn === startedIn));
  const all = (parts: string[]) => listSome(parts, Infinity);
  const clause = (parts: string[]) => (parts.length > 0 ? `${name} ${all(parts)}` : `no change for ${name}`);
  if (!loadsOnRead) return clause(of('package'));
  const rules = rescoped.length > 0 ? [`loads ${count(rescoped.length, 'rule')} for other files`] : [];
  const [fromRoot, fromPackage] = [[...of('root'), ...rules], of('package')];
  if (fromPackage.length === 0) return clause(fromRoot);
  return `${clause(fromRoot)} when started in the root; started in a package, it ${fromRoot.length > 0 ? 'also ' : ''}${all(fromPackage)}`;
}

function summarise({ agents }: Workspace, changes: readonly Change[], rescoped: readonly Rescoping[]): string {
  if (changes.length + rescoped.length === 0) return `No change for ${agents.map(({ name }) => name).join(' or ')}.`;
  return `${agents.map((agent) => clauseFor(agent, changes, rescoped)).join('; ')}.`.replace(/^no /, 'No ');
}

export function reportOn(workspace: Workspace, ref: string, commit: string, comparison: Comparison): DiffReport {
  const textOf = memoize((lines: string[]) => lines.join('\n'));
  const byText = new Map<string, Map<string, Change>>();
  const changes: Change[] = [];
  const startedInOf = ({ agent, from }: PackageChange): Change['startedIn'] =>
    agent.loadsOnRead && from === workspace.root ? 'root' : 'package';
  const changed = comparison.changed.toSorted(
    (a, b) => Number(startedInOf(b) === 'root') - Number(startedInOf(a) === 'root'),
  );

  for (const one of changed) {
    const [agent, startedIn] = [one.agent.id, startedInOf(one)];
    for (const { kind, path, when, lines, isRepeat, isConfidential } of one.changes) {
      const alike = cached(byText, textOf(lines), () => new Map<string, Change>());
      const { packages } = cached(alike, [agent, startedIn, kind, when, isRepeat, path].join(), () => {
        const placeholder = isSecret(workspace, path) ? SECRET_TEXT : PERSONAL_TEXT;
        const shown = { path: workspace.nameOf(path), lines: isConfidential ? [placeholder] : lines };
        const size = { lineCount: lines.length, tokens: estimateTokens(textOf(lines)) };
        changes.push({ agent, startedIn, kind, when, repeat: isRepeat, ...shown, ...size, packages: [] });
        return changes.at(-1)!;
      });
      if (packages.at(-1) !== workspace.nameOf(one.folder)) packages.push(workspace.nameOf(one.folder));
    }
  }
  const rescoped = comparison.rescoped.map((rule) => ({ ...rule, path: workspace.nameOf(rule.path) }));
  return {
    ref,
    commit,
    summary: summarise(workspace, changes, rescoped),
    packageCount: comparison.packages.length,
    changes,
    rescoped,
    packages: changed.map((one) => {
      return {
        agent: one.agent.id,
        startedIn: startedInOf(one),
        path: workspace.nameOf(one.folder),
        tokens: one.tokens,
      };
    }),
  };
}
