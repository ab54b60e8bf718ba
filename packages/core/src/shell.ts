// Reads shell source without running it. No other module knows the parser.
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word, type WordPart } from 'unbash';
import type { Range } from './markdown/text.ts';

/** `elsewhere` is a file, a pipe, a substitution, or whatever calls the function that the command stands in. */
export type Stream = 'stdout' | 'stderr' | 'elsewhere';

export interface ShellCommand extends Range {
  /** The program, then its arguments: unquoted, with variables as they are written. */
  words: string[];
  /** The program and its arguments as written, without redirections. */
  written: string;
  writtenArguments: string[];
  output: Stream;
  hereDocument?: string;
  /** Whether it runs only in some cases. */
  isConditional: boolean;
}

function outputAfter(redirects: readonly Redirection[], output: Stream): Stream {
  const redirect = redirects.findLast(
    ({ operator, descriptor }) =>
      /^&?>/.test(operator) && (!descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1)),
  );
  if (redirect?.type !== 'Redirect') return output;
  return /^(?:>&2|>>?\/dev\/stderr)$/.test(redirect.operator + redirect.target?.value) ? 'stderr' : 'elsewhere';
}

function toCommand(node: Command, program: string, output: Stream, isConditional: boolean): ShellCommand {
  return {
    start: node.pos,
    end: node.end,
    words: [program, ...node.args.map((word) => (word.type === 'Word' ? word.value : word.text))],
    written: [node.name!, ...node.args].map(({ text }) => text).join(' '),
    writtenArguments: node.args.map(({ text }) => text),
    output: outputAfter(node.redirects, output),
    hereDocument: node.redirects.find((redirect) => redirect.type === 'HereDoc')?.body.text,
    isConditional,
  };
}

/** Every simple command in a source, in order. Empty if the source does not parse. */
export function shellCommandsIn(source: string): ShellCommand[] {
  const script = parse(source);
  const commands: ShellCommand[] = [];
  const visit = (node: SyntaxNode, output: Stream, isConditional: boolean): void => {
    const { type } = node;
    if (type === 'Command' && node.name) commands.push(toCommand(node, node.name.value, output, isConditional));
    const inner = type === 'Redirected' ? outputAfter(node.redirects, output) : output;
    forEachChild(node, (child) => {
      const isPiped = type === 'Pipeline' && child !== node.commands.at(-1);
      const isCaptured = isPiped || ['Function', 'CommandExpansion', 'ProcessSubstitution'].includes(type);
      const branches = type === 'AndOr' ? child !== node.commands[0] : ['If', 'Case', 'For', 'While'].includes(type);
      visit(child, isCaptured ? 'elsewhere' : inner, isConditional || branches);
    });
  };
  if (!script.errors?.length) visit(script, 'stdout', false);
  return commands;
}

export interface ShellWord extends Range {
  written: string;
  /** Unquoted, with variables as they are written. */
  value: string;
  /** With variables and substitutions filled in. Undefined if only a run could tell. */
  expand(known: KnownValues): string | undefined;
}

export interface KnownValues {
  variable(name: string): string | undefined;
  /** What `$(…)` prints, given the words of each command in it. */
  output(commands: ShellWord[][]): string | undefined;
}

function joined(parts: readonly WordPart[], known: KnownValues): string | undefined {
  const values = parts.map((part) => expanded(part, known));
  return values.includes(undefined) ? undefined : values.join('');
}

function expanded(part: WordPart, known: KnownValues): string | undefined {
  switch (part.type) {
    case 'DoubleQuoted':
      return joined(part.parts, known);
    case 'SimpleExpansion':
      return known.variable(part.text.slice(1));
    case 'ParameterExpansion': {
      const { prefix, index, operation } = part;
      const keepsValue = !operation || (operation.type === 'Default' && !operation.operator.endsWith('+'));
      return keepsValue && !prefix && (index?.value ?? '0') === '0' ? known.variable(part.parameter) : undefined;
    }
    case 'CommandExpansion': {
      const steps = part.script?.commands.flatMap(({ command }) =>
        command.type === 'AndOr' ? command.commands : command,
      );
      return known.output(steps?.map((step) => (step.type === 'Command' ? wordsOf(step) : [])) ?? []);
    }
    default:
      return 'value' in part ? part.value : undefined;
  }
}

function toWord(word: Word, shift = 0): ShellWord {
  const { pos, end, text, value } = word;
  const expand = (known: KnownValues) => (word.parts ? joined(word.parts, known) : value);
  return { start: pos + shift, end: end + shift, written: text, value, expand };
}

function wordsOf({ name, args }: Command, shift = 0): ShellWord[] {
  return name ? [name, ...args].filter((word) => word.type === 'Word').map((word) => toWord(word, shift)) : [];
}

export interface ShellVisitor {
  /** The program, then its arguments. */
  command(words: ShellWord[]): void;
  redirect?(operator: string, target: ShellWord): void;
  assignment?(name: string, value: ShellWord): void;
  loop?(name: string, values: ShellWord[]): void;
  /** The operand of a test such as `[[ -f FILE ]]`. */
  test?(operand: ShellWord): void;
  /** Must call `visitBody`. What the body changes ends with it. */
  subshell?(visitBody: () => void): void;
}

/** Goes through as much of a source as parses, in the order in which it would run. */
export function visitShell(source: string, visitor: ShellVisitor): void {
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'For') visitor.loop?.(node.name.value, node.wordlist?.map((word) => toWord(word)) ?? []);
    const visitBody = () => forEachChild(node, visit);
    if (visitor.subshell && (node.type === 'Subshell' || node.type === 'CommandExpansion')) visitor.subshell(visitBody);
    else visitBody();
    if (node.type === 'TestUnary') visitor.test?.(toWord(node.operand));
    if (node.type === 'Redirect' && node.target) visitor.redirect?.(node.operator, toWord(node.target));
    if (node.type === 'Assignment' && node.value.type === 'Word') visitor.assignment?.(node.name, toWord(node.value));
    if (node.type === 'Command' && node.name) visitor.command(wordsOf(node));
  };
  visit(parse(source));
}

/** The words of a fragment, up to where its first command ends. `start` is the fragment's offset. */
export function leadingWords(fragment: string, start = 0): ShellWord[] {
  // After a program's name, no word is taken for a keyword or an assignment.
  let node: SyntaxNode | undefined = parse(`: ${fragment}`).commands[0]?.command;
  while (node?.type === 'AndOr' || node?.type === 'Pipeline') node = node.commands[0];
  return node?.type === 'Command' ? wordsOf(node, start - 2).slice(1) : [];
}

const LONGEST_EMBEDDED = 300;

/** The words after each match in a line of any language. A command that stands in a string ends with that string. */
export function wordsAfter(line: string, opening: RegExp): ShellWord[][] {
  const strings = [...line.matchAll(/(?<!\\)(["'`])(?:(?!\1)[^\\]|\\.){0,4000}\1/g)];
  return [...line.matchAll(opening)].map(({ index, 0: match }) => {
    const start = index + match.length;
    const string = strings.findLast((other) => other.index < start);
    const closer = string ? string.index + string[0].length - 1 : -1;
    const fragment = line.slice(start, closer < start ? undefined : closer).slice(0, LONGEST_EMBEDDED);
    return leadingWords(closer < start ? fragment : fragment.replace(/\\(?=["'])/g, ''));
  });
}

export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

const INTERPRETER = /^(?:(?:ba|z|da)?sh|source|\.|node|python3?|ruby|perl|php|bun|tsx)$/;

/** The file that a command runs, as written: the program if it is given by its path, or an interpreter's script. */
export function scriptOf({ words }: ShellCommand): string | undefined {
  const [program = '', argument] = words[0] === 'exec' ? words.slice(1) : words;
  if (INTERPRETER.test(program)) return argument && /^[^-].*[./]/.test(argument) ? argument : undefined;
  return /^(?!\/(?:usr|bin|opt)\/).*\//.test(program) ? program : undefined;
}
