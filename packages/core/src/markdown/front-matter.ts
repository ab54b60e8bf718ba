import yaml from 'js-yaml';
import { memoize } from '../memo.ts';
import { bomLength, type Range } from './text.ts';

/** The range runs from the first `---` to where the body starts. */
export interface FrontMatter extends Range {
  /** The text between the two `---`, and where it starts. */
  source: string;
  sourceStart: number;
}

export interface FrontMatterFields {
  /** What Claude Code makes of it: empty if it cannot parse the YAML either. */
  data: Record<string, unknown>;
  /** Why a standard YAML parser rejects it. */
  error?: { reason: string; offset: number };
  /** False if Claude Code rejects it too. */
  isAccepted: boolean;
}

/** Claude Code takes everything up to the next `---`, even in mid-line, and whether or not it is YAML. */
export function findFrontMatter(text: string): FrontMatter | undefined {
  const start = bomLength(text);
  if (!text.startsWith('---', start)) return;
  const spaceEnd = (from: number) => text.length - text.slice(from).trimStart().length;
  const sourceStart = text.lastIndexOf('\n', spaceEnd(start + 3) - 1) + 1;
  const sourceEnd = text.indexOf('---', sourceStart);
  if (sourceStart === 0 || sourceEnd === -1) return;
  return { start, end: spaceEnd(sourceEnd + 3), source: text.slice(sourceStart, sourceEnd), sourceStart };
}

function parse(source: string): Record<string, unknown> {
  // `json` lets a repeated key win, as it does in Claude Code.
  const data = yaml.load(source, { schema: yaml.CORE_SCHEMA, json: true });
  return data && typeof data === 'object' && !Array.isArray(data) ? (data as Record<string, unknown>) : {};
}

/** Claude Code's second try: top-level values with YAML syntax in them are quoted, tabs indent, and `- !x` is empty. */
function repair(source: string): string {
  return source
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    .replace(/^( *-) +![\w./*?-]+$/gm, '$1')
    .replace(/^([a-z_-]+):[ \t]+(\S.*)$/gim, (line, key: string, value: string) => {
      const isQuoted = /^(["']).*\1$/.test(value);
      return !isQuoted && /[{}[\]*&#!|>%@`]|: /.test(value) ? `${key}: ${JSON.stringify(value)}` : line;
    });
}

export const fieldsOf = memoize(({ source, sourceStart }: FrontMatter): FrontMatterFields => {
  try {
    return { data: parse(source), isAccepted: true };
  } catch (thrown) {
    const { reason, mark } = thrown as Partial<yaml.YAMLException>;
    const error = {
      reason: reason ?? 'too complex',
      offset: sourceStart + Math.min(mark?.position ?? 0, source.length),
    };
    try {
      return { data: parse(repair(source)), error, isAccepted: true };
    } catch {
      return { data: {}, error, isAccepted: false };
    }
  }
});
