import type { Document } from '../markdown/document.ts';
import type { Range } from '../markdown/text.ts';

/** What looks like a command that runs a package script. Found without parsing. The range covers the script's name. */
export interface ScriptCall extends Range {
  script: string;
  /** From the package manager's name to the script's. */
  command: Range;
  /** The package or folder that an option or an earlier `cd` names. */
  target?: string;
  /** Whether the package manager would run a dependency's program of this name too. */
  runsPrograms: boolean;
}

const COMMAND = /(?<![\w./-])(npm|pnpm|yarn|bun)((?: +[^\s`#&|;()]+){1,8})/g;
const TARGET_OPTION = /^(?:--filter|-F|--workspace|--prefix|--cwd|--dir|-C|workspace)(?:=(.+))?$/;
const NEUTRAL_OPTION = /^(?:-s|--silent|-q|--quiet|--|--bun)$/;
const MANY_OR_NONE = /^(?:-r|--recursive|--workspaces|-ws|--if-present|-w|--workspace-root)$/;

/** Where the lines above a command in its code block, or the commands before it in its code span, have gone. */
function changedFolder(document: Document, offset: number): string | undefined {
  const before = document.text.slice(Math.max(0, offset - 2000), offset);
  const moves = [...before.slice(before.lastIndexOf('`') + 1).matchAll(/(?:^|[\s(])(?:cd|pushd) +([^\s;&]+)/g)];
  // After several moves, or a clone, the folder is anyone's guess; no package is called `?`.
  return moves.length > 1 ? '?' : moves[0]?.[1];
}

function readCall(document: Document, match: RegExpExecArray): ScriptCall | undefined {
  const manager = match[1]!;
  const words = [...match[2]!.matchAll(/\S+/g)];
  const targets: string[] = [];
  let hasRun = false;
  let name: RegExpExecArray | undefined;
  for (let word; (word = words.shift());) {
    const option = TARGET_OPTION.exec(manager === 'npm' && word[0] === '-w' ? '--workspace' : word[0]);
    // Only npm takes its own options after the script's name.
    if (name && (word[0] === '--' || (manager !== 'npm' && !option))) break;
    if (option) targets.push(option[1] ?? words.shift()?.[0] ?? '?');
    else if (MANY_OR_NONE.test(word[0])) return;
    else if (name || NEUTRAL_OPTION.test(word[0])) continue;
    else if (!hasRun && /^run(?:-script)?$/.test(word[0])) hasRun = true;
    else name = word;
  }
  if (!name || !/^\w[\w:-]*\w$/.test(name[0]) || targets.length > 1) return;
  const script = name[0];
  if (
    !hasRun &&
    (manager === 'npm' ? script !== 'test' : manager === 'bun' ? /^(?:test|build)$/.test(script) : script === 'deploy')
  )
    return;
  const start = match.index + manager.length + name.index;
  return {
    start,
    end: start + script.length,
    script,
    command: { start: match.index, end: match.index + match[0].length },
    target: (targets[0] ?? changedFolder(document, match.index))?.replace(/^["']|["']$/g, ''),
    runsPrograms: manager !== 'npm' && !(manager === 'pnpm' && hasRun),
  };
}

export function scriptCallsIn(document: Document): ScriptCall[] {
  const matches = [...document.text.matchAll(COMMAND)].filter(({ index }) => index >= document.bodyStart);
  return matches.flatMap((match) => readCall(document, match) ?? []);
}
