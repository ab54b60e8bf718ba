// What the command and the adapters build on. Nothing here loads ESLint until a file needs it.
export { AGENT_NAMES } from './explain/agent-names.ts';
export { describeSkills, type SubagentReport } from './explain/extensions.ts';
export { answer, type Question, readQuestion } from './explain/question.ts';
export { agentTitle, HIDDEN_PARTS, listingUse, whyAbsent, whyLoaded } from './explain/reasons.ts';
export type { Cost, LoadedFile, NotLoadedFile, PackageRow, Report } from './explain/report.ts';
export { PERSONAL_TEXT, SECRET_TEXT } from './explain/secret-text.ts';
export { problemsFor, type Target } from './file-problems.ts';
export type { FixOutcome } from './fix.ts';
export { lintFile } from './lint.ts';
export { liveWorkspace, type Purpose, withBuffer } from './live-workspace.ts';
export { withoutPersonalText } from './personal.ts';
export type { Problem } from './problems.ts';
export { hasSafeFix, inReadingOrder, type LintResult, toResults } from './results.ts';
export { run, type Run, type RunOptions } from './run.ts';
export { defaultSeverity, idOf, PLUGIN_NAME, ruleSettingsOf, rulesSchema } from './settings.ts';
