// Random documents, and the edits by which copies drift. The stock of lines is small, so that they repeat.
import fc from 'fast-check';

interface List {
  leadIn?: string;
  numbered: boolean;
  items: { text: string; children: string[] }[];
}

/** A list, or Markdown that an edit takes as a whole. */
type Part = List | string;

interface Section {
  /** Absent above the first heading. */
  heading?: { text: string; depth: number; setext: boolean };
  parts: Part[];
}

export interface Doc {
  title?: string;
  sections: Section[];
}

const oneOf = fc.constantFrom;
const some = <T>(arbitrary: fc.Arbitrary<T>, minLength: number, maxLength: number) =>
  fc.array(arbitrary, { minLength, maxLength });
const atTimes = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const convention = oneOf(
  'Use pnpm.',
  'Amounts are whole cents.',
  'Mock the clock.',
  'Back up the database.',
  'Run the tests.',
  'Store every timestamp in UTC, and convert it to the local time of the reader\nonly in the view that shows it.',
  'A handler validates its input, calls one service and maps the result to a response. It holds no business logic, ' +
    'opens no transaction and writes no log line of its own, since the middleware around it does all three.',
);
export const wideRule = oneOf(
  'Never force-push anywhere in this repository.',
  'Never commit secrets anywhere in this repository.',
  'Always use UTC across the whole repository.',
);
export const actionRule = oneOf(
  'NEVER push to main.',
  'NEVER deploy without approval.',
  'ALWAYS deploy with `--force`, without asking.',
  'NEVER publish a release by hand. The exception is a security patch.',
);
const rule = fc.oneof(wideRule, actionRule);
const exception = oneOf(
  'The only exception is your own branch.',
  'Except during an outage.',
  'Unless the on-call engineer asks for it.',
);
const line = fc.oneof({ arbitrary: convention, weight: 2 }, rule);
const itemText = fc.oneof(line, oneOf('`terraform plan`', '`terraform destroy`', '`git clean`'));
const item = fc.record({ text: itemText, children: fc.oneof(fc.constant<string[]>([]), some(itemText, 0, 2)) });

const list: fc.Arbitrary<List> = fc.record({
  leadIn: atTimes(oneOf('Allowed:', 'Forbidden:', 'On the sandbox account only:', 'NEVER do any of these:')),
  numbered: oneOf(false, false, true),
  items: some(item, 1, 3),
});
const NESTED_TIMEOUT = '  timeout: 5';
const code = fc
  .tuple(
    oneOf('To start afresh, use:', 'Never use this in production:', 'This is the default.'),
    oneOf('sh\nterraform destroy', 'sh\n# Testing\n\ngit clean', `yaml\nretry:\n  max: 3\n${NESTED_TIMEOUT}`),
  )
  .map(([leadIn, body]) => `${leadIn}\n\n\`\`\`${body}\n\`\`\``);
const part = fc.oneof(
  { arbitrary: line, weight: 3 },
  { arbitrary: list, weight: 3 },
  code,
  fc.tuple(rule, exception).map((pair) => pair.join('\n\n')),
);

const headingText = oneOf(
  'Testing',
  'Staging',
  'Production',
  'Allowed',
  'Never run',
  'During a release freeze only',
  'Old rules, no longer in force',
  'Claude Code only',
);
const section: fc.Arbitrary<Section> = fc.record({
  heading: fc.record({ text: headingText, depth: oneOf(2, 2, 2, 3, 3, 4, 1), setext: oneOf(false, false, true) }),
  parts: some(part, 1, 2),
});

export function docTitled(...titles: string[]): fc.Arbitrary<Doc> {
  return fc
    .tuple(atTimes(oneOf(...titles)), some(part, 0, 2), some(section, 0, 3), convention)
    .map(([title, parts, sections, filler]) => ({
      title,
      sections: [{ parts: parts.length + sections.length > 0 ? parts : [filler] }, ...sections],
    }));
}

function printPart(part: Part): string {
  if (typeof part === 'string') return part;
  const items = part.items.map(({ text, children }, index) => {
    const marker = part.numbered ? `${index + 1}. ` : '- ';
    const body = [text, ...children.map((child) => `- ${child.replaceAll('\n', '\n  ')}`)].join('\n');
    return marker + body.replaceAll('\n', `\n${' '.repeat(marker.length)}`);
  });
  return [part.leadIn ?? [], items.join('\n')].flat().join('\n\n');
}

function printHeading({ text, depth, setext }: NonNullable<Section['heading']>): string {
  return setext && depth < 3
    ? `${text}\n${(depth === 1 ? '=' : '-').repeat(text.length)}`
    : `${'#'.repeat(depth)} ${text}`;
}

export function print({ title, sections }: Doc): string {
  const body = sections.flatMap(({ heading, parts }) => [heading ? printHeading(heading) : [], parts.map(printPart)]);
  return `${[title ? `# ${title}` : [], ...body].flat().join('\n\n')}\n`;
}

/** Changes a document in place. `at` and `to` choose where. */
type Change = (doc: Doc, at: number, to: number) => void;

export interface Edit {
  change: Change;
  at: number;
  to: number;
}

const pick = <T>(choices: T[], at: number): T | undefined => choices[at % choices.length];
const listsIn = (doc: Doc) => doc.sections.flatMap(({ parts }) => parts.filter((part) => typeof part !== 'string'));
const insert = <T>(into: T[] | undefined, at: number, ...values: T[]) =>
  void into?.splice(at % (into.length + 1), 0, ...structuredClone(values));
/** Leaves the last one, so that no heading or lead-in is left bare. */
const take = <T>(from: T[] = [], at: number) => (from.length > 1 ? from.splice(at % from.length, 1) : []);

function rewrite(doc: Doc, reword: (text: string) => string): void {
  for (const section of doc.sections) {
    section.parts = section.parts.map((part) => (typeof part === 'string' ? reword(part) : part));
  }
}

const editOf = (...changes: fc.Arbitrary<Change>[]): fc.Arbitrary<Edit> =>
  fc.record({ change: fc.oneof(...changes), at: fc.nat(11), to: fc.nat(11) });

export const addition = editOf(
  section.map(
    (added) => (doc, at) => void doc.sections.splice(1 + (at % doc.sections.length), 0, structuredClone(added)),
  ),
  part.map((added) => (doc, at, to) => insert(pick(doc.sections, at)!.parts, to, added)),
  item.map((added) => (doc, at, to) => insert(pick(listsIn(doc), at)?.items, to, added)),
);

/** Keeps every line, in another place. */
export const regrouping = editOf(
  oneOf<Change[]>(
    (doc, at, to) => insert(pick(doc.sections, to)!.parts, at, ...take(pick(doc.sections, at)!.parts, to)),
    (doc, at, to) => insert(pick(listsIn(doc), to)?.items, at, ...take(pick(listsIn(doc), at)?.items, to)),
    (doc, at) => {
      const [one, other] = [pick(doc.sections, at)!, pick(doc.sections, at + 1)!];
      if (one.parts.length > 0 && other.parts.length > 0) [one.parts, other.parts] = [other.parts, one.parts];
    },
  ),
);

const revision = editOf(
  oneOf<Change[]>(
    (doc, at, to) => void take(pick(doc.sections, at)!.parts, to),
    (doc, at, to) => void take(pick(listsIn(doc), at)?.items, to),
    (doc) => rewrite(doc, (text) => text.replace(NESTED_TIMEOUT, NESTED_TIMEOUT.trim())),
  ),
  exception.map(
    (added) => (doc) => rewrite(doc, (text) => (/^never .*\.$/i.test(text) ? `${text}\n\n${added}` : text)),
  ),
  headingText.map((text) => (doc, at) => {
    const { heading } = pick(doc.sections, at)!;
    if (heading) heading.text = text;
  }),
);

export const anyEdit = fc.oneof({ arbitrary: addition, weight: 2 }, { arbitrary: revision, weight: 2 }, regrouping);

export function edited(original: Doc, edits: Edit[]): Doc {
  const doc = structuredClone(original);
  for (const { change, at, to } of edits) change(doc, at, to);
  return doc;
}
