// Writes what is derived from the rules. With `--check`, fails if any of it is out of date.
import fs from 'node:fs';
import { AGENTS, type Config, LAYOUTS, NEWEST_VERSION } from '@claude-lint/core';
import { idOf, optionsSchemaOf } from '@claude-lint/engine';
import { type Rule, rules } from '@claude-lint/rules';
import { format, resolveConfig } from 'prettier';

const TABLE = /(?<=<!-- rules:start -->)[^]*(?=<!-- rules:end -->)/;

function ruleTable(folder: string): string {
  const rows = rules.map(({ name, description, errors, warnings, fixes = [] }) => [
    `[${name}](${folder}${name}.md)`,
    description.replaceAll('|', '\\|'),
    [errors && 'error', warnings && 'warning'].filter(Boolean).join(', '),
    fixes.join(', '),
  ]);
  const header = ['Rule', 'What it does', 'Reports', 'Fix'];
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const rulesPage = `# Rules

<!-- Written by \`npm run generate\` from the rules. -->

Every rule is on by default. An **error** is certain: text that was meant for the model does not reach it. A **warning** is true but may be intended. \`--fix\` applies the safe fixes, and \`--fix --unsafe\` all of them. [Configuration](../configuration.md) says how to change a rule or switch it off.

${ruleTable('')}
`;

function settingSchemaOf(rule: Rule) {
  const severity = { $ref: '#/definitions/severity' };
  const items = rule.options ? [severity, optionsSchemaOf(rule)] : [severity];
  return {
    description: rule.description,
    anyOf: [severity, { type: 'array', items, minItems: 1, additionalItems: false }],
  };
}

const texts = { type: 'array', items: { type: 'string', minLength: 1 } };

const properties: Record<keyof Config | '$schema', object> = {
  $schema: { type: 'string' },
  rules: {
    description: 'A severity, or a severity and options, for each rule that is to differ from its default.',
    type: 'object',
    properties: Object.fromEntries(
      rules.flatMap((rule) => [
        [rule.name, settingSchemaOf(rule)],
        [idOf(rule), { $ref: `#/properties/rules/properties/${rule.name}` }],
      ]) as [string, object][],
    ),
    additionalProperties: false,
  },
  ignores: { description: 'Patterns as in .gitignore, for files that are neither reported nor fixed.', ...texts },
  claudeVersion: {
    description: 'The version of Claude Code to judge for.',
    type: 'string',
    pattern: '^\\d+\\.\\d+\\.\\d+$',
    default: NEWEST_VERSION,
  },
  layout: { description: 'How CLAUDE.md and AGENTS.md share their text.', enum: LAYOUTS },
  launchFrom: {
    description: 'Globs of the folders in which people start an agent, or "workspaces" for every package.',
    anyOf: [{ const: 'workspaces' }, texts],
  },
  agents: { description: 'The agents to report on.', type: 'array', items: { enum: AGENTS } },
};

const schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'claude-lint configuration',
  type: 'object',
  properties,
  additionalProperties: false,
  definitions: { severity: { enum: ['off', 'warn', 'error', 0, 1, 2] } },
};

const read = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');

const outputs = new Map([
  ['schema.json', JSON.stringify(schema)],
  ['docs/rules/README.md', rulesPage],
]);
const readme = read('README.md');
if (TABLE.test(readme)) {
  outputs.set(
    'README.md',
    readme.replace(TABLE, () => `\n\n${ruleTable('docs/rules/')}\n\n`),
  );
}

for (const [filepath, raw] of outputs) {
  const text = await format(raw, { ...(await resolveConfig(filepath)), filepath });
  if (text === read(filepath)) continue;
  if (process.argv.includes('--check')) {
    console.error(`${filepath} is out of date. Run \`npm run generate\`.`);
    process.exitCode = 1;
  } else fs.writeFileSync(filepath, text);
}
