// Why Claude Code does not read the front matter of a skill, command or subagent as it was meant.
import {
  type Document,
  fieldsOf,
  mendField,
  misplacedFrontMatter,
  type MisplacedFrontMatter,
  type Range,
  type Splice,
  strictValueOf,
  type YamlField,
  yamlFieldsOf,
} from '@claude-lint/core';

export interface FrontMatterFault {
  cause: MisplacedFrontMatter['cause'] | 'endsEarly' | 'brokenYaml';
  range: Range;
  /** The parser's complaint. */
  reason?: string;
  splices?: Splice[];
  /** Whether the splices guess where a value ends or what its quotation marks mean. */
  isGuess?: boolean;
}

const KEY_LINE = /^(?:name|description|when_to_use|allowed-tools|argument-hint|disable-model-invocation|tools)[ \t]*:/m;
/** What looks like a key in the dialogue that descriptions often quote. */
const SPEAKER = /^(?:user|assistant|commentary|[A-Z]\w*)$/;

/** A top-level field with its place in the file. */
export function fieldOf({ text, frontMatter }: Document, key: string): YamlField | undefined {
  return frontMatter && yamlFieldsOf(text, frontMatter).findLast((field) => field.key === key);
}

/** Writes a text of several lines as a block, in which no character has a meaning. */
function asBlock({ text, eol }: Document, { key, start, inline }: YamlField, end: number): Splice {
  const lines = text
    .slice(inline.start, end)
    .replace(/^[|>][+-]?(?=\s)/, '')
    .trim()
    .split(/\r?\n/);
  return {
    start,
    end,
    text: [`${key}: |-`, ...lines.map((line) => (line.trim() ? `  ${line.trim()}` : ''))].join(eol),
  };
}

function mend(document: Document, fields: YamlField[]): Pick<FrontMatterFault, 'splices' | 'isGuess'> {
  const { text, eol } = document;
  const splices: Splice[] = [];
  let isGuess = false;
  for (const [index, field] of fields.entries()) {
    if (field.start < (splices.at(-1)?.end ?? 0)) continue;
    const isProse = field.key === 'description' || field.key === 'when_to_use';
    let last = index;
    while (isProse && SPEAKER.test(fields[last + 1]?.key ?? '')) last++;
    if (last === index && strictValueOf(text, field) !== undefined) continue;
    isGuess ||= last > index || /["'[{]/.test(text[field.inline.start] ?? '');
    if (isProse && (last > index || field.lines.length > 0)) splices.push(asBlock(document, field, fields[last]!.end));
    else splices.push(...mendField(text, field, false, eol));
  }
  return splices.length > 0 ? { splices, isGuess } : {};
}

export function frontMatterFaultOf(document: Document): FrontMatterFault | undefined {
  const { text, frontMatter } = document;
  if (!frontMatter) return misplacedFrontMatter(document, KEY_LINE);
  if (!KEY_LINE.test(frontMatter.source)) return;
  const close = frontMatter.sourceStart + frontMatter.source.length;
  if (!/\n[ \t]*$/.test(frontMatter.source.slice(-80)))
    return { cause: 'endsEarly', range: { start: close, end: close + 3 } };

  const { data, error } = fieldsOf(frontMatter);
  if (Object.keys(data).length > 0) return;
  const fields = yamlFieldsOf(text, frontMatter);
  const mended = mend(document, fields);
  const { start, end } = document.lineAt(mended.splices?.[0]!.start ?? error?.offset ?? frontMatter.sourceStart);
  return { cause: 'brokenYaml', range: { start, end }, reason: error?.reason ?? 'it is not a list of keys', ...mended };
}
