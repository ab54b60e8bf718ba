// Hooks, their scripts, skills and commands that read a CLAUDE.md as a plain file, and so would get only the stub.
import { hookCommands } from '../../loader/hooks.ts';
import { skillFiles } from '../../loader/skills.ts';
import { applySplices, type Range, type Splice } from '../../markdown/text.ts';
import { memoize } from '../../memo.ts';
import { ownerOf } from '../../workspace/launch-folders.ts';
import { relative, resolve } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** A word that names a CLAUDE.md to be read. */
interface Read extends Range {
  target: string;
  /** Whether more files can be named after it. */
  takesMany: boolean;
}

export interface Reader {
  path: string;
  targets: string[];
  /** The edits that make it read, for each file, the ones that now hold its text. */
  redirect: (holdersOf: (target: string) => string[] | undefined) => Splice[];
}

const READING_COMMAND = /(?<![\w./-])(cat|head|tail|sed(?! +-i)|awk|grep|rg)[ \t][^\n;|&`>]{1,999}/g;
const WORD = /"[^"\n]{0,999}CLAUDE\.md"|'[^'\n]{0,999}CLAUDE\.md'|(?<![^\s<])[^\s<()]{0,999}CLAUDE\.md(?![\w.])/g;
const SKILL_COMMAND = /(?<=^|\s)!`[^`]{1,9999}`|^```![^`]{1,9999}```/gm;
const SKILL_MENTION = /(?<=^|\s)@\S{0,999}CLAUDE\.md(?![\w/-]|\.\w)/gm;

function pathIn(word: string, launchFolder: string): string {
  return resolve(
    launchFolder,
    word.replace(/^@|["']/g, '').replace(/^\$(?:CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR[^}]*\})\//, ''),
  );
}

function readsInShell(text: string, offset: number, launchFolder: string): Read[] {
  return [...text.matchAll(READING_COMMAND)].flatMap((command) =>
    [...command[0].matchAll(WORD)].map(({ index, 0: word }) => {
      const start = offset + command.index + index;
      const takesMany = command[1] === 'cat' && !command[0].includes('<');
      return { start, end: start + word.length, target: pathIn(word, launchFolder), takesMany };
    }),
  );
}

function readerOf(path: string, text: string, reads: Read[]): Reader {
  const redirect: Reader['redirect'] = (holdersOf) =>
    reads.flatMap(({ start, end, target, takesMany }) => {
      const [word, holders, folder] = [text.slice(start, end), holdersOf(target), ownerOf(target)];
      const at = word.lastIndexOf(relative(folder, target));
      if (!holders || at === -1) return [];
      const spell = (holder: string) =>
        word.slice(0, at) + relative(folder, holder) + word.slice(at + relative(folder, target).length);
      return { start, end, text: (takesMany ? holders : holders.slice(0, 1)).map(spell).join(' ') };
    });
  return { path, targets: reads.map(({ target }) => target), redirect };
}

function hookReaders(workspace: Workspace): Reader[] {
  const scripts = new Map<string, string>();
  const hooks = hookCommands(workspace).flatMap(({ path, owner, plugin, command, range }): Reader | [] => {
    if (plugin) return [];
    for (const word of command.split(/\s+/)) {
      const script = /\.(?:ba|z)?sh["']?$/.test(word) && workspace.realPath(pathIn(word, owner));
      if (script) scripts.set(script, owner);
    }
    const inCommand = readerOf(path, command, readsInShell(command, 0, owner));
    const redirect: Reader['redirect'] = (holdersOf) => {
      const splices = inCommand.redirect(holdersOf);
      return splices.length > 0 ? [{ ...range, text: JSON.stringify(applySplices(command, splices)) }] : [];
    };
    return { ...inCommand, redirect };
  });
  const inScripts = [...scripts].map(([path, owner]) => {
    const text = workspace.textOf(path) ?? '';
    return readerOf(path, text, readsInShell(text, 0, owner));
  });
  return [...hooks, ...inScripts];
}

/** A plugin's skills run in other repositories, whose CLAUDE.md has not moved. */
function skillReaders(workspace: Workspace): Reader[] {
  const skills = skillFiles(workspace).filter(({ plugin, document }) => !plugin && document.text.includes('CLAUDE.md'));
  return skills.map(({ path, owner, document: { text } }) => {
    const commands = [...text.matchAll(SKILL_COMMAND)].flatMap((match) => readsInShell(match[0], match.index, owner));
    const mentions = [...text.matchAll(SKILL_MENTION)].map(({ index, 0: word }) => ({
      start: index,
      end: index + word.length,
      target: pathIn(word, owner),
      takesMany: true,
    }));
    return readerOf(path, text, [...commands, ...mentions]);
  });
}

export const readersOf = memoize((workspace: Workspace): Reader[] => [
  ...hookReaders(workspace),
  ...skillReaders(workspace),
]);
