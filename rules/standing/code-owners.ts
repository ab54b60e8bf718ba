import { isPrivate, join, memoize, relative, type Transfer, type Workspace } from '@claude-lint/core';
import { leftOutText } from './left-out.ts';
import { lastCovering, linesIn, patternOf, placeOf, textAt, wordsOf } from './pattern-lines.ts';

/** The first that exists counts. */
const PLACES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];

const rulesOf = memoize((workspace: Workspace) => {
  const top = workspace.parts.gitRoot ?? workspace.root;
  const textOf = (file: string) => textAt(workspace, file) ?? leftOutText(workspace, file);
  const file = PLACES.map((name) => join(top, name)).find((path) => textOf(path) !== undefined);
  // GitLab's section headings start with a bracket.
  const lines = file ? linesIn(file, textOf(file)).filter(({ text }) => !/^\^?\[/.test(text)) : [];
  return lines.map((line) => {
    const [written, ...words] = wordsOf({ ...line, text: line.text.replace(/\s#.*/, '') });
    const rule = { ...patternOf(line, top, written), owners: words };
    if (!written.endsWith('/*')) return rule;
    // Unlike in .gitignore, this does not reach into the folders below.
    return { ...rule, covers: (path: string) => rule.matches(path, false) };
  });
});

export function objectionByOwners(workspace: Workspace, { from, to, isCopy }: Transfer): string | undefined {
  if (isPrivate(workspace, from) || (isCopy && workspace.entryAt(to))) return;
  const rules = rulesOf(workspace.origin);
  const [before, after] = [lastCovering(rules, from), lastCovering(rules, to)];
  const ownersOf = (rule: typeof before) => rule?.owners.toSorted().join().toLowerCase();
  if (!before?.owners.length || ownersOf(before) === ownersOf(after)) return;
  const owners = before.owners.join(' ');
  const where = after && after.line.number > before.line.number ? `line ${after.line.number}` : 'that line';
  const fact = `${placeOf(workspace, before.line)} gives ${workspace.nameOf(from)} other owners than ${workspace.nameOf(to)} would have.`;
  return `${fact} Add \`/${relative(before.folder, to)} ${owners}\` after ${where} first.`;
}
