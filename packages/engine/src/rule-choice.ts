import { CONFIG_NAME, type Workspace } from '@claude-lint/core';
import type { Rule } from '@claude-lint/rules';
import type { Problem } from './problems.ts';
import { idOf, ruleNamed, ruleSettingsOf } from './settings.ts';

/** The rules that the user asked about. The others still run, so that no comment that disables one seems unused. */
export class RuleChoice {
  readonly #only: Rule[];
  readonly #skipped: Rule[];

  constructor({ only = [], skip = [] }: { only?: readonly string[]; skip?: readonly string[] }) {
    this.#only = only.map((name) => ruleNamed(name, '--only'));
    this.#skipped = skip.map((name) => ruleNamed(name, '--skip'));
  }

  /** Turns on the rules that were asked for by name, since their silence would pass for a clean result. */
  enable(workspace: Workspace): Workspace {
    const off = this.#only.filter((rule) => ruleSettingsOf(workspace).get(rule)!.severity === 0);
    if (off.length === 0) return workspace;
    const kept = Object.entries(workspace.config.rules!).filter(([key]) => !off.includes(ruleNamed(key, CONFIG_NAME)));
    return workspace.variant({ config: { ...workspace.config, rules: Object.fromEntries(kept) } });
  }

  includes({ ruleId, finding }: Problem): boolean {
    // What could not be checked was not checked for the chosen rules either.
    if (ruleId === null && finding.messageId !== 'directive') return true;
    const isIts = (rule: Rule) => idOf(rule) === ruleId;
    return (this.#only.length === 0 || this.#only.some(isIts)) && !this.#skipped.some(isIts);
  }
}
