export {
  type Agent,
  agentsOf,
  agentWithId,
  countedAgents,
  type Extension,
  importedFilesOf,
  isInUse,
  type Launch,
  type Piece,
  type ScopedRule,
  type Session,
} from './agent/agent.ts';
export {
  type Delivery,
  entryVisit,
  type ListEntry,
  type Load,
  NO_LOAD,
  type Omission,
  type OmissionReason,
  type Source,
  type Visit,
  wholeFile,
} from './agent/delivery.ts';
export { type HiddenPart, hiddenPartsOf } from './agent/hidden-parts.ts';
export {
  agentsReading,
  allMemoryFiles,
  entriesIn,
  isForUnusedAgents,
  isReportable,
  type MemoryFile,
  memoryFiles,
  memoryFilesOf,
} from './agent/inventory.ts';
export { isConfidential, isPersonal } from './agent/personal.ts';
export { deliveriesIn, loadIn, type Situation, situationsIn, startsIn } from './agent/situations.ts';
export { errorCode, UserError } from './errors.ts';
export { type Comment, commentBlocksOf, deliveredText, strippedRanges } from './markdown/comments.ts';
export { descendants, Document, ignoringBom, type Position, rangeOf } from './markdown/document.ts';
export { fieldsOf, isTooLarge, needsCrlfRepair } from './markdown/front-matter.ts';
export { followsSampleCue, type ImportPlace, placeAt } from './markdown/import-places.ts';
export {
  atSignsOf,
  namesDocument,
  spellImport,
  type Spelling,
  spellingsAt,
  type SpellingSlip,
} from './markdown/import-spellings.ts';
export {
  type Import,
  importsOf,
  isImportLine,
  mentionsOf,
  possiblePaths,
  withoutTrailingPunctuation,
} from './markdown/imports.ts';
export { LIMITS } from './markdown/limits.ts';
export { decodePath, linkAt, type LinkTarget, possibleLinksOf } from './markdown/links.ts';
export { misplacedFrontMatter, type MisplacedFrontMatter } from './markdown/misplaced-front-matter.ts';
export { type Passage, passagesIn, sentencesOf, startsListItem } from './markdown/statements.ts';
export { extentOf, type Heading, headingAt, headingsOf } from './markdown/structure.ts';
export {
  applySplices,
  BOM,
  bomLength,
  collapseSpace,
  contains,
  gapAfter,
  indexAt,
  joinBlocks,
  literally,
  mergeRanges,
  offsetsOf,
  type Range,
  sliceWith,
  type Splice,
  splitLines,
} from './markdown/text.ts';
export { treeOf } from './markdown/tree.ts';
export {
  mendField,
  rewriteScalar,
  strictValueOf,
  type YamlField,
  yamlFieldsOf,
  yamlList,
  yamlScalarsOf,
} from './markdown/yaml-source.ts';
export { addTo, cached, groupBy, memoize, memoizeByKey, memoizeByText } from './memo.ts';
export { entriesReaching, pathsReaching } from './plans/affected-files.ts';
export { type Change, netChanges } from './plans/changes.ts';
export { Claims } from './plans/claims.ts';
export { Journal, JOURNAL_NAME } from './plans/journal.ts';
export { cancel, nonBlankLines, withPathsResolved } from './plans/lines.ts';
export { patchOf } from './plans/patch.ts';
export {
  changesOf,
  combine,
  declare,
  edit,
  type Edit,
  type Effect,
  type Fix,
  isRefusal,
  pathsOf,
  type Plan,
  type Refusal,
  reword,
  splice,
  type Transfer,
  transfersOf,
} from './plans/plan.ts';
export type { Violation } from './plans/proof.ts';
export { Sieve, type Suspect } from './plans/sieve.ts';
export { ancestorsOf, ContextNumbers, type PlacedLine, placedLineAt, placedLinesOf, unitsOf } from './prose/context.ts';
export { count, excerpt, listSome, withCommas } from './prose/excerpt.ts';
export { isException, pointsAhead } from './prose/lead-ins.ts';
export { closestName, didYouMean } from './prose/spelling.ts';
export { estimateTokens } from './prose/tokens.ts';
export {
  type KnownValues,
  leadingWords,
  scriptOf,
  type ShellCommand,
  shellCommandsIn,
  shellQuote,
  type ShellVisitor,
  type ShellWord,
  type Stream,
  visitShell,
  wordsAfter,
} from './shell.ts';
export { isLeftOut, isOutOfSight, submodules, withCaseMended } from './workspace/absence.ts';
export { blobId, LINK_MODE, nameIn, readBlobs, resolveCommit, resolveRange } from './workspace/commit.ts';
export { isShallow, lastCommonText, mergeTexts, normalised, textAt } from './workspace/common-text.ts';
export {
  BASELINE_NAME,
  checkConfig,
  type Config,
  CONFIG_NAME,
  configSchema,
  type Layout,
  LAYOUTS,
  type Versions,
} from './workspace/config.ts';
export { isForbidden, statOf } from './workspace/disk.ts';
export { acrossEdits } from './workspace/across-edits.ts';
export { candidatesFor, entriesEndingIn, entriesNamed } from './workspace/file-index.ts';
export { fileNamesOf } from './workspace/file-names.ts';
export { formerUsesOf } from './workspace/former-uses.ts';
export { askGitOnce, git, gitRecords } from './workspace/git.ts';
export { globMatcher, isTooComplex } from './workspace/globs.ts';
export {
  ageOf,
  comesAndGoes,
  hasHistory,
  horizonOf,
  isAsAdded,
  readHistoryAhead,
  type Removal,
  removalsAt,
  removalsNamed,
  renamedTo,
  renamesOf,
} from './workspace/history.ts';
export { gitignoreMatcher, GitIgnores, longestWordIn } from './workspace/ignores.ts';
export { dig, isObject, type JsonObject, parseJson, parseJsonObject, scalarText, stringsIn } from './workspace/json.ts';
export {
  idleLaunchGlobs,
  instructionFolders,
  instructionFoldersBelow,
  isInRulesFolder,
  isPossibleLaunchFolder,
  knownLaunchFolders,
  ownerOf,
  possibleLaunchFolders,
  settingsFiles,
} from './workspace/launch-folders.ts';
export { findFirstLines, findLineChanges, lineChangesIn } from './workspace/line-history.ts';
export { linkDestination } from './workspace/link-destination.ts';
export { ofListing } from './workspace/listing.ts';
export { filesHolding, isNamed } from './workspace/mentions.ts';
export { findRootFor, locate, type OpenOptions, openWorkspaceFor } from './workspace/open.ts';
export {
  basename,
  belowRoot,
  dirname,
  extname,
  foldersDownTo,
  fromNative,
  hasMarkdownExtension,
  isWithin,
  join,
  relative,
  resolve,
  toNative,
} from './workspace/paths.ts';
export { openRevision } from './workspace/revision.ts';
export {
  findListed,
  findOwn,
  isIgnoredByConfig,
  isInSkill,
  isListed,
  isOwn,
  isPackageFolder,
  isPrivate,
  packageFolders,
} from './workspace/scope.ts';
export { isShipped } from './workspace/shipped.ts';
export { hasSecretName, isSecret } from './workspace/secrets.ts';
export { shapes } from './workspace/shapes.ts';
export type { FileTree, Replacement } from './workspace/tree.ts';
export { twinOf } from './workspace/twins.ts';
export { userFolderOf } from './workspace/user-folder.ts';
export { linesHolding, wordsNotInSource } from './workspace/words.ts';
export { Workspace } from './workspace/workspace.ts';
