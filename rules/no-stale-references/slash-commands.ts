// Slash commands, skills and subagents that the project does not have.
import { allSkills } from '@claude-lint/agents';
import {
  ancestorsOf,
  closestName,
  findListed,
  memoize,
  memoizeByKey,
  placedLineAt,
  type Removal,
  removalsNamed,
  type Workspace,
} from '@claude-lint/core';
import { isHypothetical, isStandIn, says } from '../wording/hypothetical.ts';
import { placeOf } from '../references/places.ts';
import type { Stale } from './stale.ts';
import type { Text } from '../references/texts.ts';

/** A name after a slash, or one with a hyphen in a code span, with the mark before it. */
const MENTION = /\/(?<![^\s`(*]\/)[a-z][a-z\d-]{2,60}(?![\w/:-]|\.\w)|[`*][a-z][a-z\d]*(?:-[a-z\d]+){1,6}(?=[`*])/g;
const CALLED_SKILL = /^[`*]{1,3} (?:skill|(?:sub-?)?agent)\b/;
const DEFINITION =
  /\/(?:skills\/(?:.*\/)?([^/]+)(?:\/SKILL\.md)?|(?:commands?|prompts|agents)\/(?:.*\/)?([^/.]+)(?:\.prompt|\.agent)?\.(?:md|toml))$/;
/** The agents' own commands, which go on working when a project's command of the same name is removed. */
const BUILT_IN =
  /^(?:init|review|code-review|security-review|simplify|loop|plan|debug|verify|run|batch|status|help|compact|context|doctor|memory)$/;

/** The names of all skills, commands and subagents, for any agent, and also of those that do not load. */
const definedNames = memoize((workspace: Workspace): Set<string> => {
  const paths = findListed(workspace, /(?:^|\/)(?:skills|commands?|prompts|agents)\/|SKILL\.md$/);
  const parts = paths.flatMap((path) => workspace.nameOf(path).split(/[/.]/));
  return new Set([
    ...parts,
    ...allSkills(workspace).flatMap(({ name, document }) => [name, String(document.fields.name)]),
  ]);
});

function removalOf(workspace: Workspace, name: string): Removal | undefined {
  return [name, `${name}.md`, `${name}.prompt.md`]
    .flatMap((lastPart) => removalsNamed(workspace, lastPart))
    .find(({ path }) => /^\.\w/.test(workspace.nameOf(path)) && DEFINITION.test(path));
}

const similarTo = memoizeByKey((workspace: Workspace, name: string): string | undefined => {
  const own = allSkills(workspace).flatMap((skill) => (skill.plugin ? [] : skill.name));
  return closestName(name, own) ?? own.find((other) => name.startsWith(`${other}-`));
});

export function* staleCommandsIn(workspace: Workspace, text: Text): Generator<Stale> {
  const { document } = text;
  for (const { 0: marked, index } of text.kind === 'portable' ? [] : document.checkedText.matchAll(MENTION)) {
    const [name, start, hasSlash] = [marked.slice(1), index + 1, marked.startsWith('/')];
    if (definedNames(workspace).has(name) || BUILT_IN.test(name) || isStandIn(name)) continue;
    const gone = removalOf(workspace, name);
    if (!gone && !(hasSlash && similarTo(workspace, name))) continue;
    const range = { start, end: start + name.length };
    const line = placedLineAt(document, start);
    const context = line ? [line, ...ancestorsOf(line).slice(-2)].map(({ words }) => words).join(' ') : '';
    const isCommand =
      says('slashCommand', context) || CALLED_SKILL.test(document.text.slice(range.end, range.end + 20));
    const removal = isCommand || (hasSlash && name.includes('-')) ? gone : undefined;
    // Without history, it may be a user's own command or a plugin's, unless it is a near miss in a list of the project's.
    const similar = similarTo(workspace, name);
    const isListed =
      hasSlash && isCommand && line && /^[-*+|] \W{0,3}\/$/.test(document.text.slice(line.start, start).trim());
    if (!removal && !(similar && isListed)) continue;
    if (/^(?:aside|source)$/.test(placeOf(document, range)) || isHypothetical(document, range, 'command')) continue;
    const slash = hasSlash ? '/' : '';
    const removed = removal ? `Git shows that ${workspace.nameOf(removal.path)} was removed. ` : '';
    yield {
      ...range,
      text,
      kind: 'command',
      written: slash + name,
      causes: removal ? [removal.path, `${removal.commit} commands`] : [`command ${name}`],
      advice: removed + (similar ? `Did you mean \`${slash}${similar}\`?` : 'Update or remove the reference.'),
      replacement: similar ? { text: similar, isGuess: true } : undefined,
    };
  }
}
