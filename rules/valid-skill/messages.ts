import { FRONT_MATTER_MESSAGES, IGNORED_KEY } from '../front-matter/messages.ts';
import { type Finding } from '../rule.ts';

export const errors = {
  ...FRONT_MATTER_MESSAGES,
  unlistedInPlugin: "The model is never offered a plugin's skill that has no `description`. Add one.",
  unlistedByCodex:
    'Codex skips this skill, because it finds no `description` in front matter at the top of the file. Add one.',
  strayMention:
    '`@{{name}}` is looked for where Claude Code was started, so the file beside the {{kind}} does not load. Write `@{{spelling}}`.',
  missingMention: '`{{written}}` does not exist, so nothing loads here.{{hint}}',
  missingScript:
    '`{{written}}` is not there when this command runs, and a command that fails aborts the whole {{kind}}.{{hint}}',
  notAllowed:
    "Neither `allowed-tools` nor the project's settings allow `{{command}}`, so Claude Code aborts the whole {{kind}}. Add `{{permission}}` to `allowed-tools`.",
  denied: 'A `deny` or `ask` rule in the settings covers `{{command}}`, so Claude Code aborts the whole {{kind}}.',
  shadowed: '`/{{name}}` runs {{other}}, not this file. Rename or merge them.',
};

export const warnings = {
  noDescription:
    'This {{kind}} has no text under `description`, so the model has only "{{fallback}}" to tell when to use it. Say what it does and when.',
  missingFile: '`{{written}}` does not exist, so the model cannot read it.{{hint}}',
  unknownAgent: 'The project has no subagent `{{name}}`, so this mention does nothing unless the user has one.{{hint}}',
  agentInExample:
    'This mention tells the model to invoke `{{name}}` although it stands in a {{quoting}}. If it is an example, put a backslash before the `@`.',
  commandInExample:
    '`{{command}}` runs each time the {{kind}} is used although it stands in a {{quoting}}, and aborts the {{kind}} if it fails or is not allowed. If it is an example, put a backslash before the `!`.',
  ignoredKey: IGNORED_KEY,
  hiddenSkill:
    'The model is told to use `{{name}}`, but `disable-model-invocation` hides that skill from it. Remove that key from {{other}}, or have the model ask the user to run it.',
};

export type Findings = Generator<Finding<keyof typeof errors | keyof typeof warnings>>;
