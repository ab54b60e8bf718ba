import { Conversation } from '../loader/claude.ts';
import { loadCodex } from '../loader/codex.ts';
import type { Delivery } from '../loader/delivery.ts';
import { matchesSomeFile } from '../loader/pattern-faults.ts';
import { RuleScope, scopeOf } from '../loader/rule-paths.ts';
import { folderLoadOf, instructionFoldersBelow, startOf } from '../loader/survey.ts';
import type { Agent } from '../workspace/config.ts';
import {
  isInRulesFolder,
  isPossibleLaunchFolder,
  ownerOf,
  possibleLaunchFolders,
} from '../workspace/launch-folders.ts';
import { dirname, foldersDownTo, isWithin, join, relative } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** An agent, started somewhere, that perhaps reads one file. */
export interface Scenario {
  agent: Agent;
  launchFolder: string;
  /** The file that is read or, where any file would do, its folder. */
  reads?: string;
  deliveries: (workspace: Workspace) => Delivery[];
}

const PLAIN_FOLDER = 'a plain subfolder';

/** A name for each pattern of a scope to match. */
function triggersOf(workspace: Workspace, owner: string, scope: RuleScope): string[] {
  const invented = scope.patterns
    .flatMap(({ expanded }) => expanded[0] ?? [])
    .map((pattern) =>
      pattern.replace(
        /\\(.)|\[(\w)[^\]]*\]|([*?]+)/g,
        (_, literal?: string, first?: string) => literal ?? first ?? 'x',
      ),
    )
    .map((name) =>
      name
        .split('/')
        .filter((part) => part !== '' && part !== '.' && part !== '..')
        .join('/'),
    )
    .map((name) => (/\.\w+$/.test(name) ? name : `${name}/x`))
    .filter((name) => !name.startsWith('/') && scope.matches(name));
  if (invented.length > 0) return invented.map((name) => join(owner, name));
  const paths = workspace.files.map((name) => workspace.pathOf(name));
  return [paths.find((path) => isWithin(owner, path) && scope.matches(relative(owner, path))) ?? []].flat();
}

/** A pattern that matches no file may be respelled: nothing is lost by a name that only it would match. */
function scopesToTry(before: Workspace, after: Workspace, rule: string): (RuleScope | undefined)[] {
  const [was, is] = [scopeOf(before, rule), scopeOf(after, rule)];
  if (was === is) return [was];
  if (!was || !is) return [was, is];
  const live = was.patterns.filter(({ written }) => matchesSomeFile(before, ownerOf(before, rule), written));
  return [live.length > 0 ? new RuleScope(live) : undefined, is];
}

/** Every scenario in which one of the entries could load, before or after the edits. */
export function* scenariosFor(before: Workspace, after: Workspace, entries: readonly string[]): Generator<Scenario> {
  const { root } = before;
  const owners = new Set(
    entries.map((path) => ownerOf(before, path)).map((owner) => (isWithin(root, owner) ? owner : root)),
  );
  const isUnderOwner = (folder: string) => foldersDownTo(folder, root).some((above) => owners.has(above));
  const launchesAtOrAbove = (folder: string) =>
    foldersDownTo(folder, root).filter((above) => isPossibleLaunchFolder(before, above));

  const tops = [...owners].filter((owner) => owner === root || !isUnderOwner(dirname(owner)));
  for (const launchFolder of possibleLaunchFolders(before).filter(isUnderOwner)) {
    yield { agent: 'claude', launchFolder, deliveries: (workspace) => startOf(workspace, launchFolder).delivered };
    yield { agent: 'codex', launchFolder, deliveries: (workspace) => loadCodex(workspace, launchFolder).delivered };
  }
  if (owners.has(root) && !before.config.launchFrom) {
    // Any plain folder below the root stands for all: from there, none of the root's imports loads.
    const launchFolder = join(root, PLAIN_FOLDER);
    yield { agent: 'claude', launchFolder, deliveries: (workspace) => startOf(workspace, launchFolder).delivered };
  }
  const readFolders = new Set([...owners, ...tops.flatMap((top) => instructionFoldersBelow(before, top))]);
  for (const folder of readFolders) {
    for (const launchFolder of launchesAtOrAbove(folder).filter((above) => above !== folder)) {
      const deliveries = (workspace: Workspace) => [
        ...startOf(workspace, launchFolder).delivered,
        ...folderLoadOf(workspace, launchFolder, folder).delivered,
      ];
      yield { agent: 'claude', launchFolder, reads: folder, deliveries };
    }
  }

  const triggers = entries
    .filter((entry) => isInRulesFolder(before, entry) && isWithin(root, entry))
    .flatMap((rule) =>
      scopesToTry(before, after, rule).flatMap((scope) =>
        scope ? triggersOf(before, ownerOf(before, rule), scope) : [],
      ),
    );
  for (const reads of new Set(triggers)) {
    for (const launchFolder of launchesAtOrAbove(dirname(reads))) {
      const deliveries = (workspace: Workspace) => {
        const conversation = new Conversation(workspace, { folder: launchFolder });
        return [...conversation.start.delivered, ...conversation.touch(reads).delivered];
      };
      yield { agent: 'claude', launchFolder, reads, deliveries };
    }
  }
}
