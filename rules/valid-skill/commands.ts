// The commands that run when a skill is used: those that are not allowed, and those that were meant as examples.
import { type Blocked, blockedScriptIn, permissionFor, runsInlineCommands, type SkillFile } from '@claude-lint/agents';
import { type Document, excerpt, type Fix, type Splice, type Workspace } from '@claude-lint/core';
import { planExtensionEdit } from '../edits/extension-edits.ts';
import { fieldOf, frontMatterFaultOf } from '../front-matter/faults.ts';
import { type InlineCommand, inlineCommandsOf } from './body.ts';
import { framesOutput, isInSample, quotingAt } from './illustrations.ts';
import { type Findings } from './messages.ts';

/** Adds a rule to `allowed-tools` in the form that the field has. */
function allowing(document: Document, permission: string): Splice {
  const { frontMatter, eol } = document;
  const insert = (at: number, text: string) => ({ start: at, end: at, text });
  const field = fieldOf(document, 'allowed-tools');
  const quoted = JSON.stringify(permission);
  const line = `allowed-tools: ${/^[^:#]*$/.test(permission) ? permission : quoted}${eol}`;
  if (!frontMatter) return insert(document.lines[0]!.start, `---${eol}${line}---${eol}`);
  if (!field) return insert(frontMatter.sourceStart + frontMatter.source.length, line);
  const item = field.lines.at(-1);
  if (item?.isItem)
    return insert(
      field.end,
      eol + document.slice({ start: document.lineAt(item.start).start, end: item.start }) + quoted,
    );
  const { end } = item ?? field.inline;
  const closer = document.text[end - 1]!;
  return /["'\]]/.test(closer)
    ? insert(end - 1, `, ${closer === ']' ? quoted : permission}`)
    : insert(end, closer === ':' ? ` ${quoted}` : `, ${permission}`);
}

function blockedFinding(workspace: Workspace, skill: SkillFile, inline: InlineCommand, { command, isDenied }: Blocked) {
  const { path, document, kind } = skill;
  const permission = permissionFor(skill, command);
  const isAllowed = (edited: SkillFile, after: Workspace) =>
    !frontMatterFaultOf(edited.document) &&
    blockedScriptIn(after, edited, inline.command)?.command.start !== command.start;
  const plan = () => planExtensionEdit(workspace, skill, [allowing(document, permission)], isAllowed);
  const fixes: Fix[] = isDenied ? [] : [{ title: `Add ${permission} to allowed-tools`, safe: false, plan }];
  const data = { command: excerpt(command.written), kind, permission };
  return {
    path,
    range: inline,
    messageId: isDenied ? ('denied' as const) : ('notAllowed' as const),
    data,
    fixes,
    sharedCause: path,
  };
}

/** What makes a command look like an example, if anything does. */
function exampleAround(document: Document, { start, isBlock, command }: InlineCommand): string | undefined {
  // A command block is a code block itself, so it is an example only within a longer fence.
  if (isBlock)
    return document.sectionAt(start)!.start < start && isInSample(document, start)
      ? quotingAt(document, start)
      : undefined;
  const quoting = quotingAt(document, start);
  if (quoting !== 'code block') return quoting;
  // Nobody asks for leave to run an example.
  const tools = JSON.stringify(document.fields['allowed-tools'] ?? '');
  const isAskedFor = tools.includes(`Bash(${command.split(' ', 1)[0]}`) && !isInSample(document, start);
  return isAskedFor || framesOutput(document, start) ? undefined : quoting;
}

export function* inCommands(workspace: Workspace, skill: SkillFile): Findings {
  const { path, document, kind } = skill;
  for (const inline of inlineCommandsOf(document)) {
    if (!runsInlineCommands(workspace, skill)) return;
    const quoting = exampleAround(document, inline);
    if (quoting) {
      const at = inline.start + (inline.isBlock ? 3 : 0);
      const isInert = (edited: SkillFile) =>
        inlineCommandsOf(edited.document).length < inlineCommandsOf(document).length;
      const plan = () => planExtensionEdit(workspace, skill, [{ start: at, end: at, text: '\\' }], isInert);
      const data = { command: excerpt(inline.command), kind, quoting };
      yield {
        path,
        range: inline,
        messageId: 'commandInExample',
        data,
        fixes: [{ title: 'Escape the !', safe: false, plan }],
        sharedCause: path,
      };
      continue;
    }
    // Front matter that is not read allows nothing, and has a finding of its own.
    const blocked = !frontMatterFaultOf(document) && blockedScriptIn(workspace, skill, inline.command);
    if (blocked) yield blockedFinding(workspace, skill, inline, blocked);
  }
}
