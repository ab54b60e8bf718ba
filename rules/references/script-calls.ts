import { type Document, leadingWords, memoize, type Range, type ShellWord } from '@claude-lint/core';

/** What looks like a command that runs a package script. Found without parsing Markdown. The range covers the script's name. */
export interface ScriptCall extends Range {
  script: string;
  /** Undefined for an entry in a pasted list of scripts. */
  manager?: string;
  /** From the package manager's name to the script's. */
  command: Range;
  /** The package or folder that an option or an earlier `cd` names. */
  target?: string;
  /** Whether the package manager would run a dependency's program of this name too. */
  runsPrograms: boolean;
}

/** A package manager, and the rest of its line or code span, up to the next one. */
const COMMAND = /(?<![\w./-])(npm|pnpm|yarn|bun)( (?:(?!(?<![\w./-])(?:npm|pnpm|yarn|bun) )[^\r\n`]){1,300})/g;
const MOVE = /(?<![^\s(])(?:cd|pushd) (?=(.{1,300}))/g;
const TARGET_OPTION = /^(?:--filter|-F|--workspace|--prefix|--cwd|--dir|-C|workspace)(?:=(.+))?$/;
const NEUTRAL_OPTION = /^(?:-s|--silent|-q|--quiet|--|--bun)$/;
const MANY_OR_NONE = /^(?:-r|--recursive|--workspaces|-ws|--if-present|-w|--workspace-root)$/;

/** A `<placeholder>` is a word, although a shell would take it for two redirections. */
export function wordsIn(fragment: string, start = 0): ShellWord[] {
  const plain = fragment.replace(/<[^<>]{1,99}>/g, ({ length }) => '?'.repeat(length));
  return leadingWords(plain, start);
}

/** Where the lines above a command in its code block, or the commands before it in its code span, have gone. */
export function changedFolder(document: Document, offset: number): string | undefined {
  const before = document.text.slice(Math.max(0, offset - 2000), offset);
  // Each script in a pasted list starts afresh, and a subshell takes its move with it.
  const commands = before.slice(before.lastIndexOf('`') + 1).replace(/^[ \t]*".*\n|\(cd .*\)/gm, '');
  const moves = [...commands.matchAll(MOVE)];
  // After several moves, or a clone, the folder is anyone's guess; no package is called `?`.
  return moves.length > 1 ? '?' : moves[0] && (wordsIn(moves[0][1]!)[0]?.value ?? '?');
}

function readCall(document: Document, match: RegExpExecArray): ScriptCall | undefined {
  const manager = match[1]!;
  const words = wordsIn(match[2]!, match.index + manager.length);
  const last = words.at(-1);
  const targets: string[] = [];
  let hasRun = false;
  let name: ShellWord | undefined;
  for (let word; (word = words.shift());) {
    const { value } = word;
    const option = TARGET_OPTION.exec(manager === 'npm' && value === '-w' ? '--workspace' : value);
    // Only npm takes its own options after the script's name.
    if (name && (value === '--' || (manager !== 'npm' && !option))) break;
    if (option) targets.push(option[1] ?? words.shift()?.value ?? '?');
    else if (MANY_OR_NONE.test(value)) return;
    else if (name || NEUTRAL_OPTION.test(value)) continue;
    else if (!hasRun && /^run(?:-script)?$/.test(value)) hasRun = true;
    else name = word;
  }
  if (!name || !/^\w[\w:-]*\w$/.test(name.written) || targets.length > 1) return;
  const script = name.written;
  if (
    !hasRun &&
    (manager === 'npm' ? script !== 'test' : manager === 'bun' ? /^(?:test|build)$/.test(script) : script === 'deploy')
  )
    return;
  return {
    start: name.start,
    end: name.end,
    script,
    manager,
    command: { start: match.index, end: last!.end },
    target: targets[0] ?? changedFolder(document, match.index),
    runsPrograms: manager !== 'npm' && !(manager === 'pnpm' && hasRun),
  };
}

export const scriptCallsIn = memoize((document: Document): ScriptCall[] => {
  const matches = [...document.checkedText.matchAll(COMMAND)].filter(({ index }) => index >= document.bodyStart);
  return matches.flatMap((match) => readCall(document, match) ?? []);
});

const PASTED_ENTRY = /"(?<=^[ \t]{0,20}")(\w[\w:-]*)(?=": ")/gm;

/** The keys of each code block that may be a copy of a package's scripts. */
export function pastedListsIn(document: Document): ScriptCall[][] {
  const entries = [...document.checkedText.matchAll(PASTED_ENTRY)].map(({ 1: script = '', index }) => {
    const range = { start: index + 1, end: index + 1 + script.length };
    return { ...range, script, command: range, runsPrograms: false };
  });
  const lists: ScriptCall[][] = [];
  for (const entry of entries) {
    const last = lists.at(-1)?.at(-1);
    const isNext = last && document.lineAt(last.start).next === document.lineAt(entry.start).start;
    if (isNext) lists.at(-1)!.push(entry);
    else lists.push([entry]);
  }
  return lists;
}
