import yaml from 'js-yaml';
import { memoize } from '../memo.ts';
import { expandsTooFar, LIMITS } from './limits.ts';
import { bomLength, type Range } from './text.ts';

/** The range runs from the first `---` to where the body starts. */
export interface FrontMatter extends Range {
  /** The text between the two `---`, and where it starts. */
  source: string;
  sourceStart: number;
}

export interface FrontMatterFields {
  /** What the agent makes of it: empty if it cannot parse the YAML either. */
  data: Record<string, unknown>;
  /** Why a standard YAML parser rejects it. */
  error?: { reason: string; offset: number };
  /** False if the agent rejects it too. */
  isAccepted: boolean;
  /** Set where it is past the limit, and so was not read. */
  isTooLarge?: true;
}

/** The agent takes everything up to the next `---`, even in mid-line, and whether or not it is YAML. */
export function findFrontMatter(text: string): FrontMatter | undefined {
  const start = bomLength(text);
  if (!text.startsWith('---', start)) return;
  const spaceEnd = (from: number) => text.length - text.slice(from).trimStart().length;
  const sourceStart = text.lastIndexOf('\n', spaceEnd(start + 3) - 1) + 1;
  const sourceEnd = text.indexOf('---', sourceStart);
  if (sourceStart === 0 || sourceEnd === -1) return;
  return { start, end: spaceEnd(sourceEnd + 3), source: text.slice(sourceStart, sourceEnd), sourceStart };
}

/** The agent's parser passes over a tag such as `!name`, which is what an unquoted negated pattern is. */
const SCHEMA = yaml.CORE_SCHEMA.extend(
  (['scalar', 'sequence', 'mapping'] as const).map(
    (kind) => new yaml.Type('!', { kind, multi: true, resolve: (_: unknown, tag = '') => /^![\w-]/.test(String(tag)) }),
  ),
);

/** js-yaml only warns of a quoted text or a bracketed list that goes on without indentation. The agent rejects it. */
function onWarning(warning: yaml.YAMLException): void {
  const { reason, mark } = warning;
  if (reason === 'deficient indentation' && !/[\]}]/.test(mark.buffer[mark.position] ?? ']')) throw warning;
}

function parse(source: string, schema = SCHEMA): Record<string, unknown> {
  // `json` lets a repeated key win, as it does in the agent.
  const data = yaml.load(source, { schema, json: true, onWarning });
  return data && typeof data === 'object' && !Array.isArray(data) ? (data as Record<string, unknown>) : {};
}

function isValid(source: string): boolean {
  try {
    parse(source);
    return true;
  } catch {
    return false;
  }
}

function isFlowList(value: string): boolean {
  return value.startsWith('[') && value.endsWith(']') && isValid(value);
}

/** A quote, a block scalar, an alias, an unclosed bracket or a key. Before a CRLF, such a value is not repaired. */
const STRUCTURE = /^(?:["'|>]|\*\w+$|[[{][^\]}]*$|\[[^\]]*\]:)/;

function indentTabs(source: string): string {
  return source.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
}

/** The agent's second try: top-level values with YAML syntax in them are quoted, and tabs indent. */
function repair(source: string): string {
  return indentTabs(source).replace(
    /^([a-z_-]+):[ \t]+(\S.*)(?=(\r?))/gim,
    (line, key: string, rest: string, carriageReturn: string) => {
      const value = rest.trimEnd();
      const isLeft = /^(["']).*\1$/.test(value) || isFlowList(value) || (carriageReturn && STRUCTURE.test(value));
      return !isLeft && /[{}[\]*&#!|>%@`]|: /.test(value) ? `${key}: ${JSON.stringify(value)}` : line;
    },
  );
}

function readFields({ source, sourceStart }: FrontMatter): FrontMatterFields {
  try {
    return { data: parse(source, yaml.CORE_SCHEMA), isAccepted: true };
  } catch (thrown) {
    const { reason, mark } = thrown as Partial<yaml.YAMLException>;
    const error = {
      reason: reason ?? 'too complex',
      offset: sourceStart + Math.min(mark?.position ?? 0, source.length),
    };
    try {
      return { data: parse(isValid(source) ? source : repair(source)), error, isAccepted: true };
    } catch {
      return { data: {}, error, isAccepted: false };
    }
  }
}

const isLong = ({ source }: FrontMatter) => source.length > LIMITS.frontMatterCharacters;

export const fieldsOf = memoize((frontMatter: FrontMatter): FrontMatterFields => {
  const fields = isLong(frontMatter) ? undefined : readFields(frontMatter);
  return fields && !expandsTooFar(fields.data) ? fields : { data: {}, isAccepted: true, isTooLarge: true };
});

/** Parses only front matter that has an anchor. */
export function isTooLarge(frontMatter: FrontMatter): boolean {
  return isLong(frontMatter) || (frontMatter.source.includes('&') && fieldsOf(frontMatter).isTooLarge === true);
}

/** Whether the YAML is valid only once a value on a line that ends in CRLF is quoted, which older versions do not do. */
export const needsCrlfRepair = memoize(
  ({ source }: FrontMatter) => source.includes('\r') && !isValid(indentTabs(source)),
);
