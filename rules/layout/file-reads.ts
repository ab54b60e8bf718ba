// The places in a script that read a CLAUDE.md, found without running it.
import {
  basename,
  dirname,
  type KnownValues,
  leadingWords,
  type Range,
  resolve,
  type ShellVisitor,
  type ShellWord,
  visitShell,
} from '@claude-lint/core';

/** A word that names a CLAUDE.md to be read. */
export interface Read extends Range {
  /** May be a glob. */
  target: string;
  /** Set where any number of files can be named: the others that are. */
  beside?: string[];
}

/** Where a script runs. */
export interface Surroundings {
  launchFolder: string;
  gitRoot: string;
  /** The script's own file, or the skill that it stands in. */
  path: string;
}

const READER = /^(?:cat|head|tail|sed|awk|grep|rg|jq|wc)$/;
const ONLY_LOOKS = /^(?:\[|test|echo|printf|basename|dirname)$/;
const LONGEST_PATH = 4096;

class ShellReads implements ShellVisitor, KnownValues {
  readonly reads: Read[] = [];
  /** Words that read nothing themselves, but must follow a file that is read: `-f FILE`, and `NAME=FILE`. */
  readonly companions: Read[] = [];
  readonly read = new Set<string>();
  readonly written = new Set<string>();
  readonly #variables: Map<string, string | undefined>;
  #folder: string | undefined;

  constructor(private readonly surroundings: Surroundings) {
    const { launchFolder, path } = surroundings;
    this.#folder = launchFolder;
    this.#variables = new Map(
      Object.entries({ CLAUDE_PROJECT_DIR: launchFolder, CLAUDE_SKILL_DIR: dirname(path), 0: path, BASH_SOURCE: path }),
    );
  }

  variable(name: string): string | undefined {
    return name === 'PWD' ? this.#folder : this.#variables.get(name);
  }

  /** Knows the usual ways to name a folder. */
  output([words = [], ...later]: ShellWord[][]): string | undefined {
    const command = words.map(({ value }) => value).join(' ');
    const operand = words.slice(1).find(({ value }) => value !== '--');
    if (command.startsWith('git rev-parse --show-toplevel')) return this.surroundings.gitRoot;
    if (command.startsWith('cd ') && later.length === 1 && later[0]![0]?.value === 'pwd') return this.pathIn(operand);
    if (later.length > 0) return;
    if (command === 'pwd') return this.#folder;
    const path = command.startsWith('dirname ') ? operand?.expand(this) : undefined;
    return path?.includes('/') ? dirname(path) : undefined;
  }

  /** The file that a word names, where that does not depend on the run. */
  pathIn(word: ShellWord | undefined): string | undefined {
    const path = word?.expand(this)?.slice(0, LONGEST_PATH);
    return path !== undefined && (this.#folder || path.startsWith('/'))
      ? resolve(this.#folder ?? '/', path)
      : undefined;
  }

  #note(word: ShellWord, use: 'reads' | 'writes' | 'looks', beside?: string[]): void {
    const target = this.pathIn(word);
    if (!target || basename(target) !== 'CLAUDE.md') return;
    if (use !== 'looks') (use === 'reads' ? this.read : this.written).add(target);
    if (use === 'writes' || !word.written.includes('CLAUDE.md')) return;
    (use === 'reads' ? this.reads : this.companions).push({ start: word.start, end: word.end, target, beside });
  }

  command([name, ...words]: ShellWord[]): void {
    const program = basename(name!.value);
    if (program === 'cd') this.#folder = this.pathIn(words[0]);
    const isReader = READER.test(program) && !(program === 'sed' && words.some(({ value }) => /^-+i/.test(value)));
    const beside = program === 'cat' ? words.flatMap((word) => this.pathIn(word) ?? []) : undefined;
    // What grep is given first is the pattern.
    const pattern = /^(?:grep|rg)$/.test(program) && words.find(({ value }) => !value.startsWith('-'));
    for (const word of words.filter((other) => other !== pattern)) {
      if (isReader) this.#note(word, 'reads', beside);
      else if (/^(?:\[|test)$/.test(program)) this.#note(word, 'looks');
      else if (!ONLY_LOOKS.test(program)) this.#note(word, 'writes');
    }
  }

  assignment(name: string, word: ShellWord): void {
    this.#note(word, 'looks');
    this.#variables.set(name, word.expand(this)?.slice(0, LONGEST_PATH));
  }

  loop(name: string, words: ShellWord[]): void {
    const word = words.find(({ value }) => /\*|CLAUDE\.md/.test(value));
    if (word) this.assignment(name, word);
  }

  test(word: ShellWord): void {
    this.#note(word, 'looks');
  }

  redirect(operator: string, word: ShellWord): void {
    this.#note(word, operator === '<' ? 'reads' : 'writes');
  }

  subshell(visitBody: () => void): void {
    const folder = this.#folder;
    visitBody();
    this.#folder = folder;
  }
}

/** The file that a path with variables names, where that does not depend on the run. */
export function pathIn(written: string, surroundings: Surroundings): string | undefined {
  return new ShellReads(surroundings).pathIn(leadingWords(`"${written.replace(/["']/g, '')}"`)[0]);
}

/** Each path that a command names, as a program, an argument or a value, and in what it hands to `sh -c`. */
export function pathsInShell(source: string, surroundings: Surroundings): string[] {
  const shell = new ShellReads(surroundings);
  const paths: (string | undefined)[] = [];
  const note = (word: ShellWord) => paths.push(shell.pathIn(word));
  visitShell(source, {
    command(words) {
      for (const [index, word] of words.entries()) {
        if (/^-\w*c$/.test(words[index - 1]?.value ?? '')) paths.push(...pathsInShell(word.value, surroundings));
        else if (/[./]/.test(word.value)) note(word);
      }
    },
    redirect: (_, word) => note(word),
    assignment: (_, word) => note(word),
    test: note,
  });
  return paths.filter((path) => path !== undefined);
}

export function readsInShell(source: string, surroundings: Surroundings): Read[] {
  if (!source.includes('CLAUDE.md')) return [];
  const found = new ShellReads(surroundings);
  visitShell(source, found);
  // A variable may serve a write too, which must not land in another file.
  const follows = ({ target }: Read) => found.read.has(target) && !found.written.has(target);
  return [...found.reads, ...found.companions.filter(follows)];
}

const READ_CALL =
  /(?<=\b(?:readFile(?:Sync)?|readTextFile(?:Sync)?|Bun\.file)\()(["'])[\w./-]{0,200}CLAUDE\.md\1|(?<=\b(?:open|Path)\()(["'])[\w./-]{0,200}CLAUDE\.md\2(?=\)\.read_text|, *(?:["']r[bt]?["']|encoding)|\)(?:\.read| as ))/g;

/** Of a program in another language, only the calls that read a path which is written out in full. */
export function readsInProgram(source: string, { launchFolder }: Surroundings): Read[] {
  return [...source.matchAll(READ_CALL)].map(({ index, 0: literal }) => ({
    start: index,
    end: index + literal.length,
    target: resolve(launchFolder, literal.slice(1, -1)),
  }));
}
