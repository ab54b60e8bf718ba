// Text is not shipped where it was not, and stays shipped where a list asked for it.
import {
  dirname,
  foldersDownTo,
  isWithin,
  join,
  memoizeByKey,
  relative,
  type Transfer,
  type Workspace,
} from '@claude-lint/core';
import { NAMING_MANIFEST, PACKAGERS, type Packaging } from './packagers.ts';
import { lastCovering, linesOf, patternOf, placeOf, possiblePatternsIn } from './pattern-lines.ts';

interface Package extends Packaging {
  file: string;
  product: string;
}

const packagesIn = memoizeByKey((workspace: Workspace, folder: string): Package[] => {
  const names = new Set(workspace.list(folder));
  return PACKAGERS.flatMap(({ file: name, product, read }) => {
    const file = join(folder, name);
    const packaging = names.has(name) && read(workspace, file);
    return packaging ? { ...packaging, file, product } : [];
  });
});

function standingIn({ file, shipsTheRest, rules, rulesIn, leavesOut, decide = lastCovering }: Package, path: string) {
  const below = foldersDownTo(dirname(path), dirname(file)).slice(1);
  if (!isWithin(dirname(file), path) || (leavesOut && below.some(leavesOut))) return { ships: false, rules };
  const all = rulesIn ? [...rules, ...below.flatMap(rulesIn)] : rules;
  const rule = decide(all, path);
  return { ships: rule?.ships ?? shipsTheRest, rule, rules: all };
}

function objectionByPackage(workspace: Workspace, found: Package, { from, to, isCopy }: Transfer): string | undefined {
  const [before, after] = [standingIn(found, from), standingIn(found, to)];
  // A list that takes a whole folder along does not ask for the instructions in it.
  const wasAskedFor = before.rule?.ships && !before.rule.covers(join(dirname(from), 'other.md'));
  if (after.ships ? before.ships : isCopy || !wasAskedFor) return;

  const [source, target] = [workspace.nameOf(from), workspace.nameOf(to)];
  const cause = before.rule ?? after.rule;
  const place = cause ? placeOf(workspace, cause.line) : workspace.nameOf(found.file);
  const fact = after.ships
    ? `${place} keeps ${source} out of ${found.product}, but ${target} would be shipped.`
    : `${place} ships ${source} in ${found.product}, but ${target} would not be.`;
  // The new pattern must come after any that says otherwise, in a list that can name the new path.
  const deciding = after.rules.findLast((rule) => rule === after.rule || rule.line === before.rule?.line);
  if (!deciding || !isWithin(deciding.folder, to)) {
    return `${fact} ${after.ships ? `Leave ${target} out of it too` : 'Stop shipping it'} first.`;
  }
  const addition = deciding.spell(relative(deciding.folder, to), before.ships);
  // A line in .gitignore would keep the file out of git too.
  if (deciding.line.file.endsWith('/.gitignore'))
    return `${fact} Copy that file to .npmignore and add \`${addition}\` there first.`;
  const where = deciding.line === cause?.line ? 'there' : `after ${placeOf(workspace, deciding.line)}`;
  return `${fact} Add \`${addition}\` ${where} first.`;
}

const namingsIn = memoizeByKey((workspace: Workspace, folder: string) =>
  workspace
    .list(folder)
    .filter((name) => NAMING_MANIFEST.test(name))
    .map((name) =>
      linesOf(workspace, join(folder, name)).flatMap((line) =>
        possiblePatternsIn(line)
          .filter((word) => /CLAUDE|AGENTS|\.claude\b/.test(word))
          .map((word) => patternOf(line, folder, word.endsWith('/') ? word : `${word}*`)),
      ),
    ),
);

function objectionByNaming(workspace: Workspace, folder: string, { from, to }: Transfer): string | undefined {
  const unequal = namingsIn(workspace, folder).filter((patterns) => !lastCovering(patterns, to));
  const line = unequal.map((patterns) => lastCovering(patterns, from)).find(Boolean)?.line;
  if (!line || !isWithin(folder, to)) return;
  const fact = `${placeOf(workspace, line)} decides whether ${workspace.nameOf(from)} is packaged.`;
  return `${fact} Name ${relative(folder, to)} there too first.`;
}

export function objectionByPackaging(workspace: Workspace, transfer: Transfer): string | undefined {
  const folders = [transfer.from, transfer.to].flatMap((path) => foldersDownTo(dirname(path), workspace.root));
  return [...new Set(folders)]
    .flatMap((folder) => [
      ...packagesIn(workspace, folder).map((found) => objectionByPackage(workspace, found, transfer)),
      objectionByNaming(workspace, folder, transfer),
    ])
    .find(Boolean);
}
