import { parseArgs } from 'node:util';
import { agents } from '@claude-lint/agents';
import { checkConfig, type Config, didYouMean, UserError } from '@claude-lint/core';

export type Flags = Record<string, { type: 'string' | 'boolean'; short?: string; multiple?: boolean }>;

/** Parses a command's arguments, with a one-line error for each way to get them wrong. */
export function readArguments<const Options extends Flags>(args: string[], options: Options) {
  for (const token of parseArgs({ args, options, strict: false, allowPositionals: true, tokens: true }).tokens) {
    if (token.kind !== 'option') continue;
    const flag = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
    const names = Object.keys(options).map((name) => `--${name}`);
    if (!flag)
      throw new UserError(`Unknown option ${token.rawName}.${didYouMean(token.rawName, names) || ' See --help.'}`);
    if (flag.type === 'boolean' && token.value !== undefined) throw new UserError(`${token.rawName} takes no value.`);
    const lacksValue = token.value === undefined || (!token.inlineValue && /^-./.test(token.value));
    if (flag.type === 'string' && lacksValue) throw new UserError(`${token.rawName} needs a value.`);
  }
  return parseArgs({ args, options, allowPositionals: true });
}

/** The first choice is the default. */
export function choose<const Choice extends string>(
  flag: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === (value ?? choices[0]));
  if (choice) return choice;
  throw new UserError(`${flag} must be one of ${choices.join(', ')}, not "${value}".${didYouMean(value!, choices)}`);
}

/** The settings that flags override. */
export function configFromFlags(values: { 'claude-version'?: string; layout?: string }): Config {
  const flagOf = (key: string) => (key === 'claudeVersion' ? '--claude-version' : `--${key}`);
  return checkConfig(agents, { claudeVersion: values['claude-version'], layout: values.layout }, flagOf);
}
