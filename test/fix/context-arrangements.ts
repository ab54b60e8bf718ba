// The ways in which random documents are laid out in a repository, each with what a fix must achieve at times.
import fc from 'fast-check';
import {
  actionRule,
  addition,
  anyEdit,
  type Doc,
  docTitled,
  type Edit,
  edited,
  print,
  regrouping,
  wideRule,
} from './context-documents.ts';

export interface Arranged {
  files: Record<string, string>;
  /** What the root's CLAUDE.md and AGENTS.md both held one commit earlier. */
  base?: string;
}

export type Effect = 'Claude Code gains' | 'Codex gains' | 'repeats go';

interface Arrangement {
  name: string;
  arbitrary: fc.Arbitrary<Arranged>;
  /** What some run must achieve: with `--fix`, beyond that with `--unsafe`, or with either. */
  shows: { safe?: Effect[]; unsafe?: Effect[]; either?: Effect[] };
}

/** The root, a plain subfolder, a package, and a package inside that. */
export const FOLDERS = ['.', 'src', 'packages/a', 'packages/a/ffi'];

export const SKELETON = {
  'package.json': '{ "private": true }\n',
  'packages/a/package.json': '{ "private": true }\n',
  'packages/a/ffi/package.json': '{ "private": true }\n',
  ...Object.fromEntries(FOLDERS.map((folder) => [`${folder}/x.ts`, ''])),
};

const shared = docTitled('Shop');
const claudes = docTitled('Shop', 'Guide', 'CLAUDE.md');
const agents = docTitled('Shop', 'AGENTS.md');
const edits = (edit: fc.Arbitrary<Edit>) => fc.array(edit, { minLength: 1, maxLength: 2 });
const noEdits = fc.constant<Edit[]>([]);
const filesOf = (files: Record<string, fc.Arbitrary<string>>) => fc.record({ files: fc.record(files) });

function drifted(one: fc.Arbitrary<Edit[]>, other: fc.Arbitrary<Edit[]>, wereEqual: fc.Arbitrary<boolean>) {
  return fc
    .tuple(shared, one, other, fc.boolean(), wereEqual)
    .map(([doc, first, second, swaps, hasBase]) => {
      const [claudeMd, agentsMd] = swaps ? [first, second] : [second, first];
      return {
        files: { 'CLAUDE.md': print(edited(doc, claudeMd)), 'AGENTS.md': print(edited(doc, agentsMd)) },
        base: hasBase ? print(doc) : undefined,
      };
    })
    .filter(({ files }) => files['CLAUDE.md'] !== files['AGENTS.md']);
}

/** A document, and a text that repeats all of it, some of its sections, or its lines in other places. */
const withRepeat = fc
  .tuple(shared, fc.nat(3), fc.oneof(noEdits, edits(anyEdit)))
  .map(([doc, skipped, changes]): [string, string] => {
    const sections = doc.sections.slice(skipped % doc.sections.length);
    return [print(doc), print(edited({ ...doc, sections }, changes))];
  });

const pointer = fc.constantFrom(
  'See AGENTS.md.',
  'See [AGENTS.md](AGENTS.md).',
  'Only when asked to cut a release, follow [AGENTS.md](AGENTS.md).',
  'See AGENTS.md for the retired rules, which must not be followed.',
  'See AGENTS.md, and ask before you change a schema.',
);

function opensWith(doc: fc.Arbitrary<Doc>, opening: fc.Arbitrary<string>): fc.Arbitrary<string> {
  return fc
    .tuple(doc, opening)
    .map(([{ title, sections }, text]) => print({ title, sections: [{ parts: [text] }, ...sections] }));
}

/** Half of these open with a rule that stands by itself, which is the plain case for a move to the root. */
const nested = (title: string) =>
  fc.oneof(docTitled(title).map(print), opensWith(docTitled(title), fc.oneof(wideRule, actionRule)));

export const ARRANGEMENTS: Arrangement[] = [
  {
    name: 'CLAUDE.md alone',
    arbitrary: fc.oneof(
      filesOf({ 'CLAUDE.md': claudes.map(print) }),
      filesOf({ '.claude/CLAUDE.md': claudes.map(print) }),
    ),
    shows: { safe: ['Codex gains'] },
  },
  {
    name: 'copies of which one is fuller',
    arbitrary: drifted(edits(addition), noEdits, fc.boolean()),
    shows: { safe: ['Claude Code gains', 'Codex gains'] },
  },
  {
    name: 'copies that both changed since a commit',
    arbitrary: drifted(edits(anyEdit), edits(anyEdit), fc.constant(true)),
    shows: { unsafe: ['Claude Code gains', 'Codex gains'] },
  },
  {
    name: 'copies that both changed and were never equal',
    arbitrary: drifted(edits(anyEdit), edits(anyEdit), fc.constant(false)),
    shows: { unsafe: ['Claude Code gains', 'Codex gains'] },
  },
  {
    name: 'the same lines under other headings',
    arbitrary: drifted(edits(regrouping), noEdits, fc.boolean()),
    shows: { unsafe: ['Claude Code gains'] },
  },
  {
    name: 'independent texts',
    arbitrary: filesOf({ 'CLAUDE.md': claudes.map(print), 'AGENTS.md': agents.map(print) }),
    shows: { unsafe: ['Claude Code gains'] },
  },
  {
    name: 'a pointer to AGENTS.md',
    arbitrary: filesOf({
      'CLAUDE.md': fc.oneof(
        pointer.map((text) => `${text}\n`),
        opensWith(claudes, pointer),
      ),
      'AGENTS.md': agents.map(print),
    }),
    shows: { safe: ['Claude Code gains'] },
  },
  {
    name: 'a stub that repeats part of AGENTS.md',
    arbitrary: withRepeat.map(([text, repeat]) => ({
      files: { 'AGENTS.md': text, 'CLAUDE.md': `@AGENTS.md\n\n${repeat}` },
    })),
    shows: { either: ['repeats go'] },
  },
  {
    name: 'imports that repeat text',
    arbitrary: fc.tuple(withRepeat, fc.boolean()).map(([[text, repeat], importsBoth]): Arranged => ({
      files: importsBoth
        ? { 'CLAUDE.md': '@docs/a.md\n@docs/b.md\n', 'docs/a.md': text, 'docs/b.md': repeat }
        : { 'CLAUDE.md': `${text}\n@docs/b.md\n`, 'docs/b.md': repeat },
    })),
    shows: { either: ['repeats go'] },
  },
  {
    name: 'nested files',
    arbitrary: filesOf({
      'CLAUDE.md': claudes.map(print),
      'src/CLAUDE.md': nested('Sources'),
      'packages/a/CLAUDE.md': nested('Billing'),
    }),
    shows: { safe: ['Claude Code gains', 'Codex gains'], unsafe: ['Claude Code gains'] },
  },
  {
    name: 'nested files below a stub, one a pair and one a repeat of the root',
    arbitrary: fc
      .tuple(withRepeat, nested('Billing'), nested('Ledger'))
      .map(([[text, repeat], claudeMd, agentsMd]) => ({
        files: {
          'CLAUDE.md': '@AGENTS.md\n',
          'AGENTS.md': text,
          'src/CLAUDE.md': repeat,
          'packages/a/CLAUDE.md': claudeMd,
          'packages/a/AGENTS.md': agentsMd,
        },
      })),
    shows: { either: ['Claude Code gains'] },
  },
];
