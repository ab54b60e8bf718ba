// Texts in which the slips that rules mend meet each other, and awkward Markdown and YAML.
import fc from 'fast-check';
import { Dice } from '../conformance/random/dice.ts';
import { randomMarkdown } from '../conformance/random/markdown.ts';

const anyOf = (...choices: string[]) => fc.constantFrom(...choices);

const IMPORTS = [
  ...['@docs/a.md', '@docs/b.md', '@docs/a.md。', '(@docs/b.md)', '@import docs/a.md', '@"docs/b.md"', '@docs\\a.md'],
  ...[
    '@docs/A.md',
    '@docs/',
    '@docs/*.md',
    '＠docs/b.md',
    '@docs/a.md:10',
    "@docs/b.md's",
    '@docs/my notes.md',
    '@.env',
  ],
  ...[
    '@../docs/a.md',
    '@gone.md',
    '@AGENTS.md',
    '`cat @docs/a.md`',
    '@ref.md',
    '@.claude/rules/r.md',
    '@docs/__x__.md',
  ],
];
const PROSE = [
  ...[
    'NEVER push to main.',
    'IMPORTANT: always run the tests.',
    '必ずテストを実行すること。',
    'Be brief.',
    'See AGENTS.md.',
  ],
  ...['<!-- Never edit the lock file by hand. -->', '<!-- Always ask first.', '<!-- a --> b -->', '`src/gone.ts`'],
  ...['[a](docs/a.md)', '[b](a.md)', '$1', '$ARGUMENTS', '!`git status`', '\uFEFF', '\u00A0', '😀', '\r'],
];
const LEADS = ['', '', '', '', '- ', '  - ', '1. ', '> ', '# ', '    ', '\t', '| '];

const line = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(anyOf(...LEADS), fc.array(anyOf(...IMPORTS, ...PROSE), { minLength: 1, maxLength: 3 }))
      .map(([lead, words]) => lead + words.join(' ')),
  },
  { weight: 3, arbitrary: fc.constant('') },
  { weight: 1, arbitrary: fc.nat().map((seed) => randomMarkdown(new Dice(seed), '', 2).trimEnd()) },
);

const KEYS = [
  'paths',
  'paths',
  'globs',
  'name',
  'description',
  'allowed-tools',
  'skills',
  'tools',
  'argument-hint',
  'alwaysApply',
  'disable-model-invocation',
  '__proto__',
];
const VALUES = [
  ...[
    'src/*.ts',
    './src/**',
    '**/*.ts',
    '"src/**/*.ts"',
    "'src\\a.ts'",
    '*.ts, *.tsx',
    '[src/**, "b"]',
    '{a,b}/*.ts',
    'src/@(a|b).ts',
  ],
  ...[
    'a',
    's',
    'Use when: asked',
    '"open',
    '[a',
    '[a] [b]',
    '|',
    '>-',
    '&a [*a]',
    '*a',
    '!x',
    '{toString: 1}',
    '1',
    'true',
    '~',
    '',
    'a # b',
    'a --- b',
    '説明：あ',
  ],
];
const field = fc
  .tuple(anyOf(...KEYS), anyOf(': ', ': ', ': ', ':', '：', ':\n  - ', ':\n\t- ', ':\n  ', ':\n- '), anyOf(...VALUES))
  .map((parts) => parts.join(''));

const frontMatters = fc
  .tuple(
    anyOf('', '', '', '', '\n', '# Title\n'),
    fc.array(field, { maxLength: 4 }),
    anyOf('---\n', '---\n', '---\n', '---', ''),
  )
  .map(([lead, fields, closer]) => `${lead}---\n${fields.map((one) => `${one}\n`).join('')}${closer}`);

/** As Windows and editors save a text. */
const saved = (texts: fc.Arbitrary<string>) =>
  fc
    .tuple(anyOf('', '', '\uFEFF'), texts, anyOf('\n', '\n', '\r\n'))
    .map(([mark, text, eol]) => mark + text.replaceAll('\n', eol));

const bodies = fc
  .tuple(fc.array(line, { maxLength: 8 }), anyOf('\n', ''))
  .map(([lines, end]) => lines.join('\n') + end);

export const memoryTexts = saved(bodies);
export const textsWithFrontMatter = saved(fc.tuple(frontMatters, bodies).map((parts) => parts.join('')));
