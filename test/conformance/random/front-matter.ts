import type { Scenario } from '@claude-lint/probe';
import type { Dice } from './dice.ts';

const FILES = [
  'README',
  'a b/c.md',
  'app/[id]/p.tsx',
  'lib/b.js',
  'pkg/src/c.ts',
  'src/deep/d.tsx',
  'src/a.ts',
  '#x/.env',
];
const PATTERNS = [
  ...[
    'src/**',
    'src/**',
    'lib/*.js',
    '**/*.ts',
    '*.tsx',
    'src',
    'src/',
    'src/**/',
    'src/**/**',
    '/src/*',
    './src/**',
    '**/src/**',
  ],
  ...[
    '**',
    '**/*',
    '/**',
    '**/**',
    '*',
    '/',
    '.',
    '',
    ' lib ',
    'a b/**',
    'a\\ b/*',
    '#x/**',
    '\\#x/*',
    '.*',
    'LIB/**',
    'src//a.ts',
  ],
  ...[
    '!src/deep',
    '!*.ts',
    '!',
    'app/[id]/**',
    'app/\\[id\\]/**',
    'app/[[]id]/*',
    'src/[a-c].ts',
    'src/[!b].ts',
    'src/[z-a].ts',
    '[',
    'lib\\',
  ],
  ...[
    '{src,lib}/**',
    '*.{js,tsx}',
    '{lib}',
    '{}',
    'src/{,deep/}*.tsx',
    '{a,{lib,pkg}}/**',
    '{lib',
    'lib}',
    '{lib,pkg',
    'x},lib',
    '{}{lib,x}',
    '{**,x}',
  ],
  ...[
    'lib, src',
    'lib,',
    'src/?.ts',
    '**.js',
    'src/***',
    'true',
    '5',
    'null',
    '~',
    'a: b',
    '@lib',
    '%lib',
    '&lib',
    '!lib',
    '(lib|src)',
  ],
];
const OTHER_LINES = [
  ...[
    'description: Plain',
    'description: Use when: testing',
    'description: "Quoted": text',
    "title: It's here",
    'title: "open',
  ],
  ...[
    'globs: *.ts',
    'globs: **/*.ts, *.js',
    'tags: [a, b]',
    'tags: [a, b',
    'hint: [a] [b]',
    'owner: @team',
    'name: `code`',
    '# comment',
    '',
  ],
  ...[
    'description: >\n  Folded: text',
    'description: |\n  Kept',
    'description: Two\n  lines',
    'description: a: b\n  more',
    'description: One\nunindented',
  ],
  ...[
    'meta:\n  note: a: b',
    'meta:\n  paths: lib',
    'meta:\n\tkey: value',
    'Just prose',
    '- item',
    'key:value',
    'key2: a: b',
    'my key: a: b',
    '説明: 日本語：です',
  ],
  ...[
    'date: 2026-01-02',
    'note: a # b',
    'note: - a',
    'note: ends with:',
    'note: "a\\qb"',
    'note: *star',
    'note: !tag x',
    'note: &a b',
    'note: % x',
    '...',
    ' indented: x',
  ],
];

function scalar(dice: Dice): string {
  const pattern = dice.pick(PATTERNS);
  return dice.pick([
    pattern,
    pattern,
    JSON.stringify(pattern),
    JSON.stringify(pattern),
    `'${pattern}'`,
    `"${pattern}"`,
  ]);
}

function pathsField(dice: Dice): string {
  const scalars = dice.several(1, dice.pick([1, 3]), () => scalar(dice));
  const items = (indent: string) => scalars.map((text) => `\n${indent}- ${text}`).join('');
  const common = [` ${scalars[0]}`, ` [${scalars.join(', ')}]`, items('  ')];
  const rare = [
    ...[
      ` ${scalars.join(', ')}`,
      ` [${scalars.join(',')},]`,
      ` [\n  ${scalars.join(',\n  ')}\n]`,
      ` [[${scalars[0]}]]`,
    ],
    ...[items(''), items('\t'), items(' \t'), `${items('  ')}\n    - lib`, `${items('  ')} # why`, `\n  ${scalars[0]}`],
    ...[
      ` >-\n  ${scalars[0]}`,
      ` |\n  ${scalars[0]}`,
      `\t${scalars[0]}`,
      `${scalars[0]}`,
      ` ${scalars[0]} # why`,
      ` ${scalars[0]}  `,
    ],
  ];
  return `${dice.chance(4) ? dice.pick(['"paths"', 'paths ', ' paths']) : 'paths'}:${dice.pick(dice.chance(70) ? common : rare)}`;
}

function randomRule(dice: Dice): string {
  const others = () => (dice.chance(25) ? [dice.pick(OTHER_LINES)] : []);
  const fence = () => (dice.chance(4) ? dice.pick(['--- ', '----', '---\n', '--- text', ' ---']) : '---');
  const text = [fence(), ...others(), pathsField(dice), ...others(), fence(), 'Rule\n'].join('\n');
  return dice.chance(10) ? text.replaceAll('\n', '\r\n') : text;
}

/** Rules whose YAML and patterns are often not quite right, and reads that tell their scopes apart. */
export function randomScopedRules(dice: Dice): Scenario {
  const rules = dice.several(100, 100, (index) => [`.claude/rules/r${index}.md`, randomRule(dice)] as const);
  return { files: Object.fromEntries(rules), steps: FILES.map((read) => ({ read })) };
}
