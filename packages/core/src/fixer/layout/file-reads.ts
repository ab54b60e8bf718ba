// The places in a script that read a CLAUDE.md, found without running it.
import { forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import type { Range } from '../../markdown/text.ts';
import { basename, dirname, resolve } from '../../workspace/paths.ts';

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
const VARIABLE = /\$(?:(\w+)|\{(\w+)(?:\[0\]|:?[-?][^}]{0,200})?\})/g;

/** In a folder's name these are no shell syntax, so private-use characters stand in for them while a word is expanded. */
const mask = (path: string) => path.replace(/[$`()&]/g, (sign) => String.fromCharCode(0xf000 + sign.charCodeAt(0)));
const unmask = (path: string) =>
  path.replace(/[\uF024-\uF060]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xf000));

class ShellReads {
  readonly reads: Read[] = [];
  /** Words that read nothing themselves, but must follow a file that is read: `-f FILE`, and `NAME=FILE`. */
  readonly companions: Read[] = [];
  readonly read = new Set<string>();
  readonly written = new Set<string>();
  readonly #variables: Map<string, string | undefined>;
  #folder: string | undefined;

  constructor(private readonly surroundings: Surroundings) {
    const [launchFolder, path] = [mask(surroundings.launchFolder), mask(surroundings.path)];
    this.#folder = surroundings.launchFolder;
    this.#variables = new Map(
      Object.entries({ CLAUDE_PROJECT_DIR: launchFolder, CLAUDE_SKILL_DIR: dirname(path), 0: path, BASH_SOURCE: path }),
    );
  }

  /** A word's value. What only a run could tell leaves a `$` in it. */
  #expand(word: string): string {
    return word
      .replace(/["']/g, '')
      .replace(/\$\(git rev-parse --show-toplevel[^()]{0,99}\)/g, () => mask(this.surroundings.gitRoot))
      .replace(/\$\(pwd\)|\$PWD\b|\$\{PWD\}/g, () => (this.#folder ? mask(this.#folder) : '$'))
      .replace(VARIABLE, (_, bare?: string, braced?: string) => this.#variables.get((bare ?? braced)!) ?? '$')
      .replace(/\$\(dirname (?:-- )?(\/[^()$]{0,999})\)/g, (_, path: string) => dirname(path))
      .replace(/\$\(cd (?:-- )?(\/[^()$&]{0,999}) && pwd\)/g, '$1')
      .slice(0, 4096);
  }

  pathIn(word: string): string | undefined {
    const path = this.#expand(word);
    return /[$`]/.test(path) || (!this.#folder && !path.startsWith('/'))
      ? undefined
      : resolve(this.#folder ?? '/', unmask(path));
  }

  #note(word: Word, use: 'reads' | 'writes' | 'looks', beside?: string[]): void {
    const target = this.pathIn(word.value);
    if (!target || basename(target) !== 'CLAUDE.md') return;
    if (use !== 'looks') (use === 'reads' ? this.read : this.written).add(target);
    if (use === 'writes' || !word.text.includes('CLAUDE.md')) return;
    (use === 'reads' ? this.reads : this.companions).push({ start: word.pos, end: word.end, target, beside });
  }

  #command(program: string, words: Word[]): void {
    if (program === 'cd') this.#folder = words[0] && this.pathIn(words[0].value);
    const isReader = READER.test(program) && !(program === 'sed' && words.some(({ value }) => /^-+i/.test(value)));
    const beside = program === 'cat' ? words.flatMap(({ value }) => this.pathIn(value) ?? []) : undefined;
    // What grep is given first is the pattern.
    const pattern = /^(?:grep|rg)$/.test(program) && words.find(({ value }) => !value.startsWith('-'));
    for (const word of words.filter((other) => other !== pattern)) {
      if (isReader) this.#note(word, 'reads', beside);
      else if (/^(?:\[|test)$/.test(program)) this.#note(word, 'looks');
      else if (!ONLY_LOOKS.test(program)) this.#note(word, 'writes');
    }
  }

  #assign(name: string, word: Word): void {
    this.#note(word, 'looks');
    this.#variables.set(name, this.#expand(word.value));
  }

  visit(node: SyntaxNode): void {
    const folder = this.#folder;
    if (node.type === 'For') {
      const word = node.wordlist?.find(({ value }) => /\*|CLAUDE\.md/.test(value));
      if (word) this.#assign(node.name.value, word);
    }
    forEachChild(node, (child) => this.visit(child));
    if (node.type === 'Subshell' || node.type === 'CommandExpansion') this.#folder = folder;
    if (node.type === 'TestUnary') this.#note(node.operand, 'looks');
    if (node.type === 'Redirect' && node.target) this.#note(node.target, node.operator === '<' ? 'reads' : 'writes');
    if (node.type === 'Assignment' && node.value.type === 'Word') this.#assign(node.name, node.value);
    if (node.type === 'Command' && node.name) {
      const words = node.args.filter((word) => word.type === 'Word');
      this.#command(basename(node.name.value), words);
    }
  }
}

/** The file that a word names, where that does not depend on the run. */
export function pathIn(word: string, surroundings: Surroundings): string | undefined {
  return new ShellReads(surroundings).pathIn(word);
}

export function readsInShell(source: string, surroundings: Surroundings): Read[] {
  if (!source.includes('CLAUDE.md')) return [];
  const found = new ShellReads(surroundings);
  found.visit(parse(source));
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
