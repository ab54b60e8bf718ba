// The repository as packages, each with a few files that between them set off everything that can load there.
import {
  type Agent,
  agentWithId,
  cached,
  dirname,
  groupBy,
  instructionFolders,
  isWithin,
  memoize,
  memoizeByKey,
  possibleLaunchFolders,
  relative,
  type ScopedRule,
  type Workspace,
} from '@claude-lint/core';
import { cluesIn, leadsOf } from './claude-code/rule-index.ts';
import { hasBinaryExtension } from './claude-code/session.ts';

/** The root, and each folder with instructions or a package manifest. */
export const packagesOf = memoize((workspace: Workspace): string[] =>
  [...new Set([...instructionFolders(workspace), ...possibleLaunchFolders(workspace)])].sort(),
);

/** Each file's name, under the nearest of `packages`. */
function filesByPackage(workspace: Workspace, packages: readonly string[]): Map<string, string[]> {
  const files = new Map(packages.map((folder) => [folder, [] as string[]]));
  const nearest = new Map(files);
  const filesOf = (folder: string): string[] => cached(nearest, folder, () => filesOf(dirname(folder)));
  let [lead, own] = ['', filesOf(workspace.root)];
  for (const name of workspace.files) {
    // Names come folder by folder.
    if (name.lastIndexOf('/') + 1 !== lead.length || !name.startsWith(lead)) {
      [lead, own] = [name.slice(0, name.lastIndexOf('/') + 1), filesOf(dirname(workspace.pathOf(name)))];
    }
    own.push(name);
  }
  return files;
}

/** For each package, one of its files for each rule that matches some: between them they load every such rule. */
export function triggersByPackage(
  workspace: Workspace,
  packages: readonly string[],
  rules: readonly ScopedRule[],
): Map<string, string[]> {
  if (rules.length === 0) return new Map();
  const leadOf = (folder: string) => (folder === workspace.root ? '' : `${workspace.nameOf(folder).toLowerCase()}/`);
  const clues = rules.flatMap((rule) =>
    cluesIn(rule.globs).map(({ lead, needle }) => ({ rule, needle, lead: leadOf(rule.base) + lead })),
  );
  const startingAt = groupBy(clues, ({ lead }) => lead);
  const startingBelow = groupBy(
    clues.flatMap((clue) => leadsOf(clue.lead.slice(0, -1)).map((above) => ({ above, clue }))),
    ({ above }) => above,
  );

  // A needle lies within one part of a name and its slash, and most parts of names recur, so each part is searched once.
  const needles = [...new Set(clues.map(({ needle }) => needle))];
  const needlesByPart = new Map<string, string[]>();
  const needlesIn = (part: string) =>
    cached(needlesByPart, part, () => needles.filter((needle) => `${part}/`.includes(needle)));

  // A rule that the agent has read as a file is not sent, so rules are the last choice.
  const ruleNames = new Set(rules.map(({ path }) => workspace.nameOf(path)));
  const triggersIn = (folder: string, files: readonly string[]) => {
    const candidates = [
      ...leadsOf(leadOf(folder)).flatMap((lead) => startingAt.get(lead) ?? []),
      ...(startingBelow.get(leadOf(folder)) ?? []).map(({ clue }) => clue),
    ];
    if (candidates.length === 0) return [];
    const names = [...files.filter((name) => !ruleNames.has(name)), ...files.filter((name) => ruleNames.has(name))];
    const triggers = new Map<ScopedRule, string>();
    const lowered = names.map((name) => name.toLowerCase());
    const parts = new Set(lowered.join('/').split('/'));
    const present = new Set([...parts].flatMap(needlesIn));
    for (const { rule, lead, needle } of candidates) {
      if (triggers.has(rule) || !present.has(needle)) continue;
      const matches = (name: string) => {
        const path = workspace.pathOf(name);
        return isWithin(rule.base, path) && !hasBinaryExtension(path) && rule.matches(relative(rule.base, path));
      };
      const found = names.find(
        (name, index) => lowered[index]!.includes(needle) && lowered[index]!.startsWith(lead) && matches(name),
      );
      if (found) triggers.set(rule, workspace.pathOf(found));
    }
    return [...new Set(triggers.values())];
  };
  return new Map(
    [...filesByPackage(workspace, packages)].map(([folder, names]) => [folder, triggersIn(folder, names)]),
  );
}

const triggersOf = memoizeByKey((workspace: Workspace, id: string) =>
  triggersByPackage(workspace, packagesOf(workspace), agentWithId(workspace, id).scopedRules?.(workspace) ?? []),
);

/** One existing file of a package for each of an agent's scoped rules that can load there. */
export function ruleTriggersIn(workspace: Workspace, { id }: Agent, folder: string): string[] {
  return triggersOf(workspace, id).get(folder) ?? [];
}
