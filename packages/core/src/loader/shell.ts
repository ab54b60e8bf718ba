// Reads shell source without running it.
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import type { Range } from '../markdown/text.ts';

/** `elsewhere` is a file, a pipe, a substitution, or whatever calls the function that the command stands in. */
export type Stream = 'stdout' | 'stderr' | 'elsewhere';

export interface ShellCommand extends Range {
  /** The program, then its arguments: unquoted, with variables as they are written. */
  words: string[];
  /** The program and its arguments as written, without redirections. */
  written: string;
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

const INTERPRETER = /^(?:(?:ba|z|da)?sh|source|\.|node|python3?|ruby|perl|php|bun|tsx)$/;

/** The file that a command runs, as written: the program if it is given by its path, or an interpreter's script. */
export function scriptOf({ words }: ShellCommand): string | undefined {
  const [program = '', argument] = words[0] === 'exec' ? words.slice(1) : words;
  if (INTERPRETER.test(program)) return argument && /^[^-].*[./]/.test(argument) ? argument : undefined;
  return /^(?!\/(?:usr|bin|opt)\/).*\//.test(program) ? program : undefined;
}
