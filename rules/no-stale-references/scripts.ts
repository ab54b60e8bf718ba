// Commands that run a package script that is gone. Nothing is run to find out.
import { jsonAt } from '@claude-lint/agents';
import {
  basename,
  addTo,
  closestName,
  dig,
  dirname,
  type Document,
  extentOf,
  findOwn,
  foldersDownTo,
  groupBy,
  headingAt,
  isObject,
  isWithin,
  join,
  memoize,
  lineChangesIn,
  listSome,
  resolve,
  scalarText,
  type Workspace,
} from '@claude-lint/core';
import { isHypothetical, isStandIn, says } from '../wording/hypothetical.ts';
import { codeBlockAt, placeOf } from '../references/places.ts';
import { pastedListsIn, type ScriptCall, scriptCallsIn } from '../references/script-calls.ts';
import { isGrounded } from './grounded.ts';
import type { Stale } from './stale.ts';
import type { Text } from '../references/texts.ts';

const manifestOf = (workspace: Workspace, folder: string) => jsonAt(workspace, join(folder, 'package.json'));

function keysOf(workspace: Workspace, folder: string, field: string): string[] {
  const value = dig(manifestOf(workspace, folder), field);
  return isObject(value) ? Object.keys(value) : [];
}

const packages = memoize((workspace: Workspace) => {
  const folders = findOwn(workspace, /(?:^|\/)package\.json$/).map(dirname);
  const byScript = new Map<string, string[]>();
  for (const folder of folders) {
    for (const script of keysOf(workspace, folder, 'scripts')) addTo(byScript, script, folder);
  }
  return {
    byScript,
    outermost: folders.filter(
      (folder) => keysOf(workspace, folder, 'scripts').length > 0 && packagesAbove(workspace, folder).length === 1,
    ),
    byName: groupBy(folders, (folder) => manifestOf(workspace, folder).name),
  };
});

/** The folders with a package.json at or above one, the nearest first. */
function packagesAbove(workspace: Workspace, folder: string): string[] {
  return foldersDownTo(folder, workspace.root)
    .filter((above) => workspace.isFile(join(above, 'package.json')))
    .reverse();
}

const MOST_FRONT_ENDS = 8;

/** The packages in which the command may be meant to run, the likeliest first. Empty if that cannot be told. */
function packagesFor(workspace: Workspace, { owner, path }: Text, { target }: ScriptCall): string[] {
  if (target === undefined) {
    const above = [...packagesAbove(workspace, owner), ...packagesAbove(workspace, dirname(path))];
    // A project in another language may have a few front ends or bindings below it.
    const below = packages(workspace).outermost.filter((folder) => above.length === 0 && isWithin(owner, folder));
    return below.length > MOST_FRONT_ENDS ? [] : [...above, ...below];
  }
  const folders = foldersDownTo(owner, workspace.root)
    .reverse()
    .map((base) => resolve(base, target));
  const named = packages(workspace).byName.get(target) ?? [];
  return [...named, ...folders.filter((folder) => workspace.isFile(join(folder, 'package.json')))];
}

/** What a script runs. Empty if no package that may be meant has it. */
export function commandOf(workspace: Workspace, text: Text, call: ScriptCall): string {
  const folders = [...packagesFor(workspace, text, call), ...(packages(workspace).byScript.get(call.script) ?? [])];
  return scalarText(folders.map((folder) => dig(manifestOf(workspace, folder), 'scripts', call.script)).find(Boolean));
}

const MANAGERS_OWN =
  /^(?:add|audit|create|dedupe|dlx|exec|init|install|link|list|outdated|pack|publish|remove|setup|update|upgrade|version|why)$/;
const MANY_PACKAGES = 3;
const USUAL_SCRIPT =
  /^(?:build|check|clean|codegen|deploy|dev|e2e|format|generate|lint|migrate|release|seed|start|test|type-?check)(?:$|-)/;

/** Without `run`, and in Yarn and Bun with it too, the word may name a dependency's program. */
function mayBeProgram(workspace: Workspace, { script, runsPrograms }: ScriptCall, folders: string[]): boolean {
  if (!runsPrograms || script.includes(':')) return false;
  if (MANAGERS_OWN.test(script)) return true;
  const dependencies = [...folders, workspace.root].flatMap((folder) =>
    ['dependencies', 'devDependencies'].flatMap((field) => keysOf(workspace, folder, field)),
  );
  if (dependencies.some((name) => basename(name) === script)) return true;
  return !USUAL_SCRIPT.test(script) && !removalOf(workspace, folders, script);
}

/** The commit that took a script out of one of the packages. */
function removalOf(workspace: Workspace, folders: string[], script: string): string | undefined {
  // The value of a dependency is a version, and that of a script is a command.
  const entry = new RegExp(`^\\s*"${script}": "(?![\\d^~*<>=]|\\w+:|latest)`, 'm');
  const manifests = folders.map((folder) => join(folder, 'package.json'));
  return lineChangesIn(workspace, manifests).find(({ removed }) => entry.test(removed))?.commit;
}

/** What the package managers run although the package has no script of that name. */
function worksWithoutScript(workspace: Workspace, { script, manager }: ScriptCall, folder: string): boolean {
  const has = (name: string) => workspace.isFile(join(folder, name));
  if (script === 'start' && has('server.js')) return true;
  if (manager === 'bun') return ['ts', 'tsx', 'js', 'jsx', 'mjs'].some((extension) => has(`${script}.${extension}`));
  if (manager === 'yarn')
    return script.includes(':') && packages(workspace).byScript.has(script) && !isClassicYarn(workspace);
  return manager === 'pnpm' ? script === 'clean' : script === 'env';
}

function isClassicYarn(workspace: Workspace): boolean {
  const declared = scalarText(manifestOf(workspace, workspace.root).packageManager);
  return declared ? declared.startsWith('yarn@1.') : !workspace.isFile(workspace.pathOf('.yarnrc.yml'));
}

/** Whether the text around a command says that it is for one of these packages. */
function pointsTo(workspace: Workspace, document: Document, offset: number, folders: string[]): boolean {
  const heading = headingAt(document, offset);
  const section = heading ? document.slice(extentOf(document, heading)) : document.text;
  const text = `${heading?.parent?.title ?? ''} ${section}`;
  const words = new Set(text.toLowerCase().split(/[^\w-]+/));
  const namesOf = (folder: string) => [basename(folder), basename(scalarText(manifestOf(workspace, folder).name))];
  return says('inAPackage', text) || folders.flatMap(namesOf).some((name) => words.has(name.toLowerCase()));
}

/** Whether a script that other packages have is meant to be run in one of those. */
function isForAnotherPackage(workspace: Workspace, text: Text, { start }: ScriptCall, elsewhere: string[]): boolean {
  const { document, kind, owner } = text;
  const isForFilesBelow = kind !== 'memory' || !workspace.isFile(join(owner, 'package.json'));
  return (
    // A script that samples or many packages have is one to run in whichever is at hand.
    elsewhere.length > MANY_PACKAGES ||
    elsewhere.some((folder) => /(?:^|\/)examples?\//.test(workspace.nameOf(folder))) ||
    (isForFilesBelow && elsewhere.some((folder) => isWithin(owner, folder))) ||
    pointsTo(workspace, document, start, elsewhere)
  );
}

/** The entries of those pasted lists in which at least half are scripts of the nearest package. */
function pastedScriptsIn(workspace: Workspace, { document, owner }: Text): ScriptCall[] {
  const scripts = keysOf(workspace, packagesAbove(workspace, owner)[0] ?? owner, 'scripts');
  const isCopy = (list: ScriptCall[]) =>
    list.filter(({ script }) => scripts.includes(script)).length * 2 >= list.length;
  // A whole manifest, with a name, is the sample for a new package.
  const isSample = ([first]: ScriptCall[]) => {
    const block = first && codeBlockAt(document, first.start);
    return block && document.slice(block).includes('"name":');
  };
  return pastedListsIn(document)
    .filter((list) => isCopy(list) && !isSample(list))
    .flat();
}

const withoutSeparators = (script: string) => script.replace(/[-_:]/g, '');

export function* staleScriptsIn(workspace: Workspace, text: Text): Generator<Stale> {
  const { document, kind } = text;
  for (const call of kind === 'portable' ? [] : [...scriptCallsIn(document), ...pastedScriptsIn(workspace, text)]) {
    const { script, start, end, target, manager } = call;
    const folders = packagesFor(workspace, text, call);
    const scripts = folders.flatMap((folder) => keysOf(workspace, folder, 'scripts'));
    if (!folders[0] || scripts.includes(script) || isStandIn(script)) continue;
    // A package.json that cannot be read says nothing.
    if (Object.keys(manifestOf(workspace, folders[0])).length === 0) continue;
    if (manager ? placeOf(document, call) !== 'command' : !document.isInCodeBlock(start)) continue;
    if (worksWithoutScript(workspace, call, folders[0]) || mayBeProgram(workspace, call, folders)) continue;

    const elsewhere = packages(workspace).byScript.get(script) ?? [];
    if (target === undefined && elsewhere.length > 0 && isForAnotherPackage(workspace, text, call, elsewhere)) continue;
    const removal = removalOf(workspace, folders, script);
    // A skill is often written for any project, and names the scripts that most have.
    const isForAnyProject = kind === 'task' && !script.includes(':') && target === undefined;
    const isMisspelt = scripts.some((other) => withoutSeparators(other) === withoutSeparators(script));
    if (!removal && isForAnyProject && !isMisspelt && !isGrounded(workspace, text)) continue;
    if (isHypothetical(document, call.command, removal ? 'witnessed' : 'command')) continue;

    const similar = closestName(script, scripts);
    const owners = elsewhere.map((folder) =>
      folder === workspace.root ? 'the root package' : workspace.nameOf(folder),
    );
    const removed = removal ? `Commit ${removal.slice(0, 7)} removed it. ` : '';
    const home =
      folders.find((folder) => removal && removalOf(workspace, [folder], script)) ??
      folders.find((folder) => similar && keysOf(workspace, folder, 'scripts').includes(similar));
    const place = join(home ?? folders[0], 'package.json');
    yield {
      text,
      start,
      end,
      kind: 'script',
      written: script,
      causes: [`script ${script}`, `${place} ${removal}`],
      place,
      advice: owners[0]
        ? `It is in ${listSome(owners)}; say where to run it.`
        : removed + (similar ? `Did you mean \`${similar}\`?` : 'Update or remove the command.'),
      // A script of a similar name may do something quite different, so only a person chooses it.
      replacement: similar ? { text: similar, isGuess: true } : undefined,
    };
  }
}
