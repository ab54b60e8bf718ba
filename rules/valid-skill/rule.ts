import {
  allSubagents,
  BUILT_IN_SUBAGENTS,
  codexSkillEntries,
  fallbackDescription,
  isDescribed,
  isListedByCodex,
  isManual,
  pluginsOf,
  shadowOf,
  type SkillFile,
  skillFiles,
  subagentFiles,
} from '@claude-lint/agents';
import {
  basename,
  didYouMean,
  dirname,
  excerpt,
  isPrivate,
  isSecret,
  join,
  type MemoryFile,
  relative,
  resolve,
  type Workspace,
} from '@claude-lint/core';
import { frontMatterFixes, planExtensionEdit } from '../edits/extension-edits.ts';
import { fieldOf, frontMatterFaultOf } from '../front-matter/faults.ts';
import { ignoredKeysIn, type WorkingKey } from '../front-matter/ignored-keys.ts';
import { isCopiedSkill } from '../references/copied-skills.ts';
import { defineRule } from '../rule.ts';
import { atMentionsOf } from './body.ts';
import { inCommands } from './commands.ts';
import { ordersToUseHiddenSkills } from './hidden-skills.ts';
import { quotingAt } from './illustrations.ts';
import { errors, type Findings, warnings } from './messages.ts';
import { missingFilesOf, misdirectedMentionsOf, targetOfMention } from './references.ts';

const WORKING_KEYS: WorkingKey[] = [
  { key: 'disable-model-invocation', effect: 'the model may still start this by itself' },
  { key: 'allowed-tools', effect: 'none of these tools is allowed beforehand' },
  { key: 'when_to_use', effect: 'the model never sees this text' },
];

function* inFrontMatter(workspace: Workspace, skill: SkillFile): Findings {
  yield* ignoredKeysIn(workspace, skill, WORKING_KEYS);
  const { path, document, kind, plugin } = skill;
  const fault = frontMatterFaultOf(document);
  if (fault) {
    const data = { effect: 'the description and every other field are ignored', reason: fault.reason ?? '' };
    yield { path, range: fault.range, messageId: fault.cause, data, fixes: frontMatterFixes(workspace, skill, fault) };
  } else if ((kind === 'skill' || fieldOf(document, 'description')) && !isDescribed(skill) && !isManual(skill)) {
    const data = { kind, fallback: excerpt(fallbackDescription(skill)) };
    yield {
      path,
      range: fieldOf(document, 'description'),
      messageId: plugin && kind === 'skill' ? 'unlistedInPlugin' : 'noDescription',
      data,
      sharedCause: skill.owner,
    };
  }
}

function* inReferences(workspace: Workspace, skill: SkillFile): Findings {
  const { path, document, kind } = skill;
  const misdirected = misdirectedMentionsOf(workspace, skill);
  for (const { mention, target, spelling } of misdirected) {
    const { name, nameStart, start } = mention;
    const loadsTarget = (edited: SkillFile, after: Workspace) =>
      atMentionsOf(edited.document).some(
        (other) => other.start === start && targetOfMention(after, edited, other) === target,
      );
    const splice = { start: nameStart, end: nameStart + name.length, text: spelling };
    const plan = () => planExtensionEdit(workspace, skill, [splice], loadsTarget);
    const fixes = isSecret(workspace, target)
      ? []
      : [{ title: `Write @${spelling}`, safe: !document.isInCodeBlock(start), plan }];
    yield { path, range: mention, messageId: 'strayMention', data: { name, kind, spelling }, fixes, sharedCause: path };
  }
  for (const file of missingFilesOf(workspace, skill)) {
    const { written, target, start } = file;
    if (misdirected.some(({ mention }) => mention.start === start) || isCopiedSkill(workspace, path)) continue;
    const isBeside =
      file.kind === 'script' && kind === 'skill' && workspace.isFile(resolve(dirname(skill.entry), written));
    const hint = isBeside
      ? ` Commands run where Claude Code was started: write \`\${CLAUDE_SKILL_DIR}/${written.replace(/^\.\//, '')}\`.`
      : didYouMean(basename(target), workspace.list(dirname(target))) || ' Correct the path, or add the file.';
    const messageId = (
      { mention: 'missingMention', script: 'missingScript', link: 'missingFile', path: 'missingFile' } as const
    )[file.kind];
    const sharedCause = messageId === 'missingFile' ? path : undefined;
    yield { path, range: file, messageId, data: { written, kind, hint }, sharedCause };
  }
}

function subagentNames(workspace: Workspace): string[] {
  return [...BUILT_IN_SUBAGENTS.keys(), ...allSubagents(workspace).flatMap(({ name }) => name ?? [])];
}

function* inAgentMentions(workspace: Workspace, { path, document }: SkillFile): Findings {
  for (const mention of atMentionsOf(document).filter(({ kind }) => kind === 'agent')) {
    const { name, start } = mention;
    const names = subagentNames(workspace);
    const quoting = quotingAt(document, start);
    if (names.includes(name)) {
      if (quoting)
        yield { path, range: mention, messageId: 'agentInExample', data: { name, quoting }, sharedCause: path };
      continue;
    }
    const isOfOtherPlugin =
      name.includes(':') && !pluginsOf(workspace).some((plugin) => name.startsWith(`${plugin.name}:`));
    // A subagent that is there but not listed has a finding of its own.
    const isUnlisted = subagentFiles(workspace).some((file) => !file.name && basename(file.entry) === `${name}.md`);
    if (quoting || isOfOtherPlugin || isUnlisted) continue;
    const inPlugin = names.find((other) => other.endsWith(`:${name}`));
    const hint = inPlugin ? ` Did you mean "${inPlugin}"?` : didYouMean(name, names);
    yield { path, range: mention, messageId: 'unknownAgent', data: { name, hint } };
  }
}

function* inMemory(workspace: Workspace, { path, document }: MemoryFile): Findings {
  for (const { skill, range } of ordersToUseHiddenSkills(workspace, document)) {
    const data = { name: skill.name, other: workspace.nameOf(skill.path) };
    yield { path, range, messageId: 'hiddenSkill', data, causes: [skill.path] };
  }
}

/** A skill that Claude Code has too gets its finding as such. */
function* inCodexSkills(workspace: Workspace): Findings {
  const checked = new Set(skillFiles(workspace).map(({ path }) => path));
  for (const path of new Set(
    codexSkillEntries(workspace).map((entry) => workspace.realPath(join(entry, 'SKILL.md'))),
  )) {
    const document = path && !checked.has(path) && workspace.documentOf(path);
    if (document && document.text.trim() && !isListedByCodex(document) && !frontMatterFaultOf(document))
      yield { path, messageId: 'unlistedByCodex' };
  }
}

/** A command that sends the model to its skill often sums the skill up too. */
const LONGEST_POINTER = 3000;

function* inName(workspace: Workspace, skill: SkillFile): Findings {
  const other = shadowOf(workspace, skill);
  if (!other) return;
  const bodyOf = ({ document }: SkillFile) => document.text.slice(document.bodyStart).trim();
  const leadsTo = (from: SkillFile, to: SkillFile) =>
    bodyOf(from).length < LONGEST_POINTER &&
    /skill/i.test(bodyOf(from)) &&
    bodyOf(from).includes(to.name.split(':').at(-1)!);
  // In a plugin the command wins, and is often there to read the skill.
  const readsSkill = other.document.text.includes(relative(skill.owner, skill.entry)) || leadsTo(other, skill);
  if (other.kind === 'command' && readsSkill) return;
  // A pointer or a copy loses nothing, and serves older versions.
  if (leadsTo(skill, other) || bodyOf(skill) === bodyOf(other)) return;
  yield {
    path: skill.path,
    messageId: 'shadowed',
    data: { name: skill.name, other: workspace.nameOf(other.entry) },
    causes: [other.path],
    isPersonal: isPrivate(workspace, other.path),
  };
}

export const validSkill = defineRule({
  name: 'valid-skill',
  description: 'Require that a skill or command is read, and runs, as it is written.',
  agents: ['claude'],
  messageAgents: { unlistedByCodex: ['codex'] },
  errors,
  warnings,
  fixes: ['safe', 'unsafe'],

  *check({ workspace, files, wants }) {
    for (const file of files) yield* inMemory(workspace, file);
    yield* inCodexSkills(workspace);
    // An empty file is a placeholder, with nothing in it to lose.
    for (const skill of skillFiles(workspace).filter(({ path, document }) => wants(path) && /\S/.test(document.text))) {
      for (const check of [inFrontMatter, inName, inReferences, inAgentMentions, inCommands])
        yield* check(workspace, skill);
    }
  },
});
