// What Claude Code acts on in the body of a skill or command. It scans the raw text, so code and comments count too.
import { type Document, memoize, offsetsOf, type Range } from '@claude-lint/core';

export interface AtMention extends Range {
  kind: 'file' | 'agent';
  /** The path or the agent's name, and where that starts. */
  name: string;
  nameStart: number;
}

const AGENT_MENTION = /^@"([\w:.@-]+) \(agent\)"|^@agent-([\w:.@-]*\w)(?![\w/-])/;
const FILE_MENTION = /^@"([^"\n]+)"|^@([^\s#]+)\b/;
const LONGEST_MENTION = 400;

/** Each `@file`, `@"file"`, `@agent-name` and `@"name (agent)"`, whether or not there is such a thing. */
export const atMentionsOf = memoize(({ text, bodyStart }: Document): AtMention[] =>
  [...offsetsOf(text, '@', bodyStart)].flatMap((start) => {
    if (start > bodyStart && !/[\s。、？！]/.test(text[start - 1]!)) return [];
    const ahead = text.slice(start, start + LONGEST_MENTION);
    const agent = AGENT_MENTION.exec(ahead);
    const match = agent ?? FILE_MENTION.exec(ahead);
    if (!match) return [];
    const name = (match[1] ?? match[2])!;
    const end = start + match[0].length;
    const nameStart = match[1] ? start + 2 : end - name.length;
    return { kind: agent ? ('agent' as const) : ('file' as const), name, nameStart, start, end };
  }),
);

export interface InlineCommand extends Range {
  command: string;
  /** A fence that opens with three backticks and `!`, as opposed to the form within a line. */
  isBlock: boolean;
}

/** A `!` within a plain code span starts no command. One in a span of double backticks does. */
function withoutCodeSpans(text: string): string {
  return text.replace(/`[^`\n]+`/g, (span, at: number) =>
    /[!`]/.test(text[at - 1] ?? '') ? span : `\`${' '.repeat(span.length - 2)}\``,
  );
}

/** The shell commands that run before the model sees the skill. */
export const inlineCommandsOf = memoize(({ text, bodyStart }: Document): InlineCommand[] => {
  const body = text.slice(bodyStart);
  const blocks = body.includes('```!') ? body.matchAll(/```!([^]*?)```/g) : [];
  const mayHaveInline = body.includes('!`') && /(?<!\S)!`/.test(body);
  const inline = mayHaveInline ? withoutCodeSpans(body).matchAll(/(?<!\S)!`([^`]+)`/g) : [];
  return [...blocks, ...inline]
    .map(({ 0: whole, 1: command = '', index }) => ({
      start: bodyStart + index,
      end: bodyStart + index + whole.length,
      command: command.trim(),
      isBlock: !whole.startsWith('!'),
    }))
    .filter(({ command }) => command !== '');
});
