import { UserError } from '../errors.ts';
import { excerpt } from '../prose/excerpt.ts';
import { didYouMean } from '../prose/spelling.ts';
import { isTooComplex } from './globs.ts';
import { isObject, type JsonObject, parseJson, stringsIn } from './json.ts';
import { shapes, type ValueOf } from './shapes.ts';

export const CONFIG_NAME = 'claude-lint.config.json';
export const LAYOUTS = ['import', 'symlink', 'native'] as const;
export const AGENTS = ['claude', 'codex'] as const;

export type Layout = (typeof LAYOUTS)[number];
export type Agent = (typeof AGENTS)[number];

/** Every setting, once: `Config`, `checkConfig` and schema.json all follow from this table. */
const SETTINGS = {
  $schema: { shape: shapes.text, expected: 'a string', description: 'Where an editor finds this schema.' },
  rules: {
    // The engine knows the rules, and checks each entry.
    shape: shapes.object,
    expected: 'an object of rule names and severities',
    description: 'A severity, or a severity and options, for each rule that is to differ from its default.',
  },
  ignores: {
    shape: shapes.listOf(shapes.text),
    expected: 'a list of patterns',
    description: 'Patterns as in .gitignore, for files that are neither reported nor fixed.',
  },
  claudeVersion: {
    shape: shapes.matching(/^\d+\.\d+\.\d+$/),
    expected: 'a version such as 2.1.300',
    description: 'The version of Claude Code to judge for.',
  },
  layout: {
    shape: shapes.oneOf(LAYOUTS),
    expected: `one of ${LAYOUTS.join(', ')}`,
    description: 'How CLAUDE.md and AGENTS.md share their text.',
  },
  launchFrom: {
    shape: shapes.either(shapes.oneOf<string>(['workspaces']), shapes.listOf(shapes.text)),
    expected: 'a list of globs, or "workspaces"',
    description: 'Globs of the folders in which people start an agent, or "workspaces" for every package.',
  },
  agents: {
    shape: shapes.listOf(shapes.oneOf(AGENTS)),
    expected: `a list drawn from ${AGENTS.join(', ')}`,
    description: 'The agents to report on.',
  },
};

export type Config = { [Key in keyof typeof SETTINGS]?: ValueOf<(typeof SETTINGS)[Key]['shape']> };

/** The JSON schema of a configuration. `more` holds what is known of a setting only outside this package. */
export function configSchema(more: { [Key in keyof Config]: JsonObject }): JsonObject {
  const properties = Object.entries(SETTINGS).map(
    ([key, { shape, description }]) => [key, { description, ...shape.schema, ...more[key as keyof Config] }] as const,
  );
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

/** `describe` names a key as the user wrote it: in the file, or as a flag. */
export function checkConfig(config: JsonObject, describe: (key: string) => string): Config {
  const given = Object.entries(config).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    if (!Object.hasOwn(SETTINGS, key)) {
      throw new UserError(`${describe(key)} is not a setting.${didYouMean(key, Object.keys(SETTINGS))}`);
    }
    const { shape, expected } = SETTINGS[key as keyof Config];
    if (!shape.accepts(value))
      throw new UserError(`${describe(key)} must be ${expected}, not ${JSON.stringify(value)}.`);
  }
  const costly = stringsIn(config.launchFrom).find(isTooComplex);
  if (costly) throw new UserError(`${describe('launchFrom')} has a glob that is too complex: ${excerpt(costly)}`);
  return Object.fromEntries(given);
}

export function parseConfig(text: string): Config {
  let value: unknown;
  try {
    value = parseJson(text);
  } catch (error) {
    throw new UserError(`${CONFIG_NAME} is not valid JSON: ${(error as Error).message.replace(/\s+/g, ' ')}`);
  }
  if (!isObject(value)) throw new UserError(`${CONFIG_NAME} must hold an object.`);
  return checkConfig(value, (key) => `${CONFIG_NAME}: "${key}"`);
}
