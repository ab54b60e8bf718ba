import { UserError } from '../errors.ts';
import { excerpt } from '../prose/excerpt.ts';
import { didYouMean } from '../prose/spelling.ts';
import { isTooComplex } from './globs.ts';
import { isObject, type JsonObject, parseJson, stringsIn } from './json.ts';

export const CONFIG_NAME = 'claude-lint.config.json';
export const LAYOUTS = ['import', 'symlink', 'native'] as const;
export const AGENTS = ['claude', 'codex'] as const;

export type Layout = (typeof LAYOUTS)[number];
export type Agent = (typeof AGENTS)[number];

export interface Config {
  /** Severity, or `[severity, options]`, by rule name. */
  rules?: JsonObject;
  /** Patterns as in `.gitignore`, for files that are neither reported nor fixed. */
  ignores?: string[];
  claudeVersion?: string;
  layout?: Layout;
  /** Globs of the folders in which people start an agent, or `workspaces` for each folder with a package manifest. */
  launchFrom?: string[] | string;
  agents?: Agent[];
}

const isText = (value: unknown) => typeof value === 'string' && value !== '';
const listOf = (accepts: (item: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(accepts);
const oneOf = (choices: readonly unknown[]) => (value: unknown) => choices.includes(value);

const FIELDS: Record<keyof Config | '$schema', [expected: string, accepts: (value: unknown) => boolean]> = {
  $schema: ['a string', isText],
  rules: ['an object of rule names and severities', isObject],
  ignores: ['a list of patterns', listOf(isText)],
  claudeVersion: ['a version such as 2.1.300', (value) => typeof value === 'string' && /^\d+\.\d+\.\d+$/.test(value)],
  layout: [`one of ${LAYOUTS.join(', ')}`, oneOf(LAYOUTS)],
  launchFrom: ['a list of globs, or "workspaces"', (value) => value === 'workspaces' || listOf(isText)(value)],
  agents: [`a list drawn from ${AGENTS.join(', ')}`, listOf(oneOf(AGENTS))],
};

/** `describe` names a key as the user wrote it: in the file, or as a flag. */
export function checkConfig(config: JsonObject, describe: (key: string) => string): Config {
  const given = Object.entries(config).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    if (!Object.hasOwn(FIELDS, key)) {
      throw new UserError(`${describe(key)} is not a setting.${didYouMean(key, Object.keys(FIELDS))}`);
    }
    const [expected, accepts] = FIELDS[key as keyof Config];
    if (!accepts(value)) throw new UserError(`${describe(key)} must be ${expected}, not ${JSON.stringify(value)}.`);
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
