import { CONFIG_NAME, didYouMean, isObject, memoize, shapes, UserError, type Workspace } from '@claude-lint/core';
import { type Options, type Rule, rules } from '@claude-lint/rules';

export const PLUGIN_NAME = 'claude-lint';

type Severity = 0 | 1 | 2;

export interface RuleSetting {
  /** Undefined leaves each finding its own severity. */
  severity?: Severity;
  options: Options;
}

const SEVERITIES = new Map<unknown, Severity>([
  ['off', 0],
  ['warn', 1],
  ['error', 2],
  [0, 0],
  [1, 1],
  [2, 2],
]);

export function idOf(rule: Rule): string {
  return `${PLUGIN_NAME}/${rule.name}`;
}

/** Whether a name is that of another plugin's rule, and not a misspelling of one of ours. */
export function isTeamRuleId(name: string): boolean {
  const prefix = name.slice(0, Math.max(0, name.lastIndexOf('/')));
  return prefix !== '' && prefix !== PLUGIN_NAME && !didYouMean(prefix, [PLUGIN_NAME]);
}

export function defaultSeverity(rule: Rule): 1 | 2 {
  return rule.errors ? 2 : 1;
}

function defaultOptions(rule: Rule): Options {
  return Object.fromEntries(Object.entries(rule.options ?? {}).map(([name, option]) => [name, option.default]));
}

/** An option takes values of its default's kind. */
function kindOf(defaultValue: Options[string]) {
  return typeof defaultValue === 'number'
    ? { shape: shapes.amount, expected: 'a number, zero or more,' }
    : { shape: shapes.boolean, expected: 'a boolean' };
}

/** The JSON schema of a rule's options. It holds no defaults, since ESLint would fill those in over the file's. */
export function optionsSchemaOf(rule: Rule) {
  const properties = Object.entries(rule.options ?? {}).map(([name, option]) => {
    const description = `${option.description} Default: ${option.default}.`;
    return [name, { description, ...kindOf(option.default).shape.schema }] as const;
  });
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

/** The JSON schema of `rules`, and the definitions that it refers to. */
export function rulesSchema() {
  const severity = { $ref: '#/definitions/severity' };
  const properties = rules.flatMap((rule): [string, object][] => {
    const items = rule.options ? [severity, optionsSchemaOf(rule)] : [severity];
    const anyOf = [severity, { type: 'array', items, minItems: 1, additionalItems: false }];
    return [
      [rule.name, { description: rule.description, anyOf }],
      [idOf(rule), { $ref: `#/properties/rules/properties/${rule.name}` }],
    ];
  });
  const ofTeam = {
    description: "A rule of a team's plugin.",
    anyOf: [severity, { type: 'array', items: [severity], minItems: 1 }],
  };
  return {
    rules: {
      properties: Object.fromEntries(properties),
      patternProperties: { [`^(?!${PLUGIN_NAME}/).+/`]: ofTeam },
      additionalProperties: false,
    },
    definitions: { severity: { enum: [...SEVERITIES.keys()] } },
  };
}

function readSetting(rule: Rule, value: unknown): RuleSetting {
  const fault = (problem: string) => new UserError(`${CONFIG_NAME}: ${rule.name} ${problem}`);
  const [level, given = {}] = (Array.isArray(value) ? value : [value]) as unknown[];
  const severity = SEVERITIES.get(level);
  if (severity === undefined) throw fault(`must be "off", "warn" or "error", not ${JSON.stringify(level)}.`);
  if (!isObject(given)) throw fault('takes an object of options.');
  const options = defaultOptions(rule);
  for (const [name, option] of Object.entries(given)) {
    if (!Object.hasOwn(options, name)) throw fault(`has no option "${name}".${didYouMean(name, Object.keys(options))}`);
    const { shape, expected } = kindOf(options[name]!);
    if (!shape.accepts(option)) throw fault(`needs ${expected} for "${name}".`);
  }
  return { severity, options: { ...options, ...(given as Options) } };
}

/** The rule with this name, with or without the plugin's prefix. `source` says where the user wrote it. */
export function ruleNamed(given: string, source: string): Rule {
  const name = given.replace(`${PLUGIN_NAME}/`, '');
  const rule = rules.find((candidate) => candidate.name === name);
  if (rule) return rule;
  const names = rules.map((other) => other.name);
  throw new UserError(`${source}: there is no rule "${given}".${didYouMean(name, names)}`);
}

/** How the configuration file sets each rule. */
export const ruleSettingsOf = memoize((workspace: Workspace): Map<Rule, RuleSetting> => {
  const settings = new Map<Rule, RuleSetting>(rules.map((rule) => [rule, { options: defaultOptions(rule) }]));
  for (const [key, value] of Object.entries(workspace.config.rules ?? {})) {
    if (isTeamRuleId(key)) continue;
    const rule = ruleNamed(key, CONFIG_NAME);
    settings.set(rule, readSetting(rule, value));
  }
  return settings;
});
