import type { Scenario } from '@claude-lint/probe';
import type { Dice } from './dice.ts';

/** `%` stands for an import. */
const INLINE = [
  ...['text', 'text', 'some words', '%', '%', '%', 'see % now', '%.', '(%)', '(see %)', '"%"', '%#part', '日本語 %'],
  ...[
    '**%**',
    '*%*',
    '_%_',
    '__see %__',
    '**Bold:**%',
    '**note**',
    '*',
    '_',
    '**',
    '%*',
    '%_',
    '~~see %~~',
    '**注意。**%',
  ],
  ...['`%`', '`run % now`', '`code`%', '`', '`` a ` % ``', '[%](x)', '[text](%)', '[a](x "see % now")', '![see %](x)'],
  ...['[%]', '[see %][ref]', '[ref]%', '[ref]', '[', ']', '<b>%</b>', '<br>', '<a title="x % y">', '<my_tag>%', '<T>'],
  ...['<!-- % -->', '<!-- note -->', '<!--', '-->', '\\%', '\\*%', '%\\', '&amp;%', '<https://example.com>', '| % |'],
];
const BLOCK_STARTS = [
  '- ',
  '- ',
  '- ',
  '* ',
  '1. ',
  '2. ',
  '10) ',
  '- [ ] ',
  '-\t',
  '> ',
  '> ',
  '>',
  '# ',
  '### ',
  '- - ',
  '> - ',
];
const INDENTS = [' ', '  ', '  ', '  ', '   ', '    ', '\t'];
const WHOLE_LINES = [
  ...[
    '<!-- note -->',
    '<!-- note -->',
    '<!-- % -->',
    '<!-- a --> %',
    '<!-- a --> b <!-- % -->',
    '<!--',
    '<!-- open',
    '-->',
  ],
  ...[
    '```',
    '```',
    '```sh',
    '~~~',
    '````',
    '---',
    '===',
    '***',
    '-',
    '|---|---|',
    '[ref]: https://example.com',
    '[//]: # (%)',
  ],
  ...[
    '<div>',
    '</div>',
    '<details><summary>%</summary>',
    '<rules>',
    '</rules>',
    '<my_rules>',
    '<img src="x" />',
    '<pre>',
    '</pre>',
  ],
];

function randomLine(dice: Dice): string {
  if (dice.chance(25)) return dice.chance(10) ? dice.pick(INDENTS) : '';
  const indent = dice.chance(25) ? dice.pick(INDENTS) : '';
  const start = dice.chance(35) ? dice.pick(BLOCK_STARTS) : '';
  if (dice.chance(start ? 10 : 50)) return indent + start + dice.pick(WHOLE_LINES);
  return indent + start + dice.several(1, 3, () => dice.pick(INLINE)).join(' ');
}

/** A few lines in which blocks, comments and imports meet in unusual ways. Import number N names `PREFIXnN.txt`. */
export function randomMarkdown(dice: Dice, prefix: string, mostLines = 7): string {
  let imports = 0;
  const text = dice.several(1, mostLines, () => randomLine(dice)).join(dice.chance(5) ? '\r\n' : '\n');
  return `${text.replaceAll('%', () => `@${prefix}n${imports++}.txt`)}${dice.chance(90) ? '\n' : ''}`;
}

/** Many texts for one run of the agent: each is a rule, beside the files that it may import. */
export function randomMarkdownRules(dice: Dice): Scenario {
  const files: Record<string, string> = {};
  for (let index = 0; index < 100; index++) {
    const text = randomMarkdown(dice, `t${index}`);
    files[`.claude/rules/t${index}.md`] = text;
    for (const [name] of text.matchAll(/t\d+n\d+\.txt/g)) files[`.claude/rules/${name}`] = 'x';
  }
  return { files };
}
