import { maxStartContext } from './max-start-context.ts';
import { noBrokenImports } from './no-broken-imports.ts';
import { noCompactionLoss } from './no-compaction-loss.ts';
import { noDuplicateImports } from './no-duplicate-imports.ts';
import { noExternalImports } from './no-external-imports.ts';
import { noHiddenInstructions } from './no-hidden-instructions.ts';
import { noImportGap } from './no-import-gap.ts';
import { noSecretImports } from './no-secret-imports.ts';
import { noStaleReferences } from './no-stale-references.ts';
import { noUnloadedFiles } from './no-unloaded-files.ts';
import { portableAgentsMd } from './portable-agents-md.ts';
import { preferAgentsMd } from './prefer-agents-md.ts';
import { validRulePaths } from './valid-rule-paths.ts';
import { noTruncation } from './no-truncation.ts';
import { noUnheardHookOutput } from './no-unheard-hook-output.ts';
import { validAgent } from './valid-agent.ts';
import { validSkill } from './valid-skill.ts';
import type { Rule } from './rule.ts';

export type * from './rule.ts';

/** Where two fixes clash, the one from the earlier rule goes first. */
export const rules: readonly Rule[] = [
  // Text that is hidden or does not load
  noUnloadedFiles,
  noHiddenInstructions,
  // Imports
  noSecretImports,
  noBrokenImports,
  noDuplicateImports,
  noExternalImports,
  portableAgentsMd,
  // Scope and size
  noCompactionLoss,
  maxStartContext,
  validRulePaths,
  noTruncation,
  // Skills, subagents and hooks
  validSkill,
  validAgent,
  noUnheardHookOutput,
  // References
  noStaleReferences,
  // Layout, last because it moves the files that the others edit
  noImportGap,
  preferAgentsMd,
];
