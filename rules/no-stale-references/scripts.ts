// Commands that run a package script that is gone. Nothing is run to find out.
import { jsonAt } from '@claude-lint/agents';
import {
  basename,
  cached,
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
  type MemoryFile,
  type Range,
  resolve,
  scalarText,
  type Workspace,
} from '@claude-lint/core';
import { isHypothetical, isStandIn } from '../wording/hypothetical.ts';
import { type ScriptCall, scriptCallsIn } from './script-calls.ts';

export interface StaleScript extends Range {
  script: string;
  /** The package.json in which the command looks. */
  manifest: string;
  /** The folders of the packages that do have the script. */
  elsewhere: string[];
  similar?: string;
}

const manifestOf = (workspace: Workspace, folder: string) => jsonAt(workspace, join(folder, 'package.json'));

function keysOf(workspace: Workspace, folder: string, field: string): string[] {
  const value = dig(manifestOf(workspace, folder), field);
  return isObject(value) ? Object.keys(value) : [];
}

const packages = memoize((workspace: Workspace) => {
  const folders = findOwn(workspace, /(?:^|\/)package\.json$/).map(dirname);
  const byScript = new Map<string, string[]>();
  for (const folder of folders) {
    for (const script of keysOf(workspace, folder, 'scripts')) cached(byScript, script, () => []).push(folder);
  }
  return {
    byScript,
    byName: groupBy(folders, (folder) => manifestOf(workspace, folder).name),
  };
});

/** The folders with a package.json at or above one, the nearest first. */
function packagesAbove(workspace: Workspace, folder: string): string[] {
  return foldersDownTo(folder, workspace.root)
    .filter((above) => workspace.isFile(join(above, 'package.json')))
    .reverse();
}

/** The packages in which the command may be meant to run, the likeliest first. Empty if that cannot be told. */
function packagesFor(workspace: Workspace, { owner, path }: MemoryFile, { target }: ScriptCall): string[] {
  if (target === undefined) return [...packagesAbove(workspace, owner), ...packagesAbove(workspace, dirname(path))];
  const folders = foldersDownTo(owner, workspace.root)
    .reverse()
    .map((base) => resolve(base, target));
  const named = packages(workspace).byName.get(target) ?? [];
  return [...named, ...folders.filter((folder) => workspace.isFile(join(folder, 'package.json')))];
}

const MANY_PACKAGES = 5;
const USUAL_SCRIPT =
  /^(?:build|check|clean|codegen|deploy|dev|e2e|format|generate|lint|migrate|release|seed|start|test|type-?check)(?:$|-)/;

/** Without `run`, and in Yarn and Bun with it too, the word may name a dependency's program. */
function mayBeProgram(workspace: Workspace, { script, runsPrograms }: ScriptCall, folders: string[]): boolean {
  if (!runsPrograms || script.includes(':')) return false;
  const dependencies = [...folders, workspace.root].flatMap((folder) =>
    ['dependencies', 'devDependencies'].flatMap((field) => keysOf(workspace, folder, field)),
  );
  return !USUAL_SCRIPT.test(script) || dependencies.some((name) => basename(name) === script);
}

const IN_A_PACKAGE =
  /\bcd\s|\b(?:each|every|any|per|individual|relevant|specific|that|the|a)[ -](?:\w+ )?(?:package|workspace|app)\b|\bpackage[- ](?:level|director|folder)|各パッケージ|パッケージ(?:内|ごと|の)|各个?包|每个包|子包|包目录/i;

/** Whether the text around a command says that it is for one of these packages. */
function pointsTo(workspace: Workspace, document: Document, offset: number, folders: string[]): boolean {
  const heading = headingAt(document, offset);
  const section = heading ? document.slice(extentOf(document, heading)) : document.text;
  const text = `${heading?.parent?.title ?? ''} ${section}`;
  const words = new Set(text.toLowerCase().split(/[^\w-]+/));
  const namesOf = (folder: string) => [basename(folder), basename(scalarText(manifestOf(workspace, folder).name))];
  return IN_A_PACKAGE.test(text) || folders.flatMap(namesOf).some((name) => words.has(name.toLowerCase()));
}

function isInCommand(document: Document, offset: number): boolean {
  const section = document.sectionAt(offset)!;
  const node = section.kind === 'fence' ? undefined : document.nodesAt(offset).at(-1);
  if (node && node.type !== 'code') return node.type === 'inlineCode';
  const language = node ? node.lang : /^[`~]+[ \t]*(\w*)/.exec(document.slice(section))![1];
  return /^(?:|(?:ba|z|fi)?sh|shell|console|terminal|powershell|text)$/i.test(language ?? '');
}

export function* staleScriptsIn(workspace: Workspace, file: MemoryFile): Generator<StaleScript> {
  const { document, source, owner } = file;
  for (const call of scriptCallsIn(document)) {
    const { script, start, end, target } = call;
    const folders = packagesFor(workspace, file, call);
    const scripts = folders.flatMap((folder) => keysOf(workspace, folder, 'scripts'));
    if (!folders[0] || scripts.includes(script) || isStandIn(script) || mayBeProgram(workspace, call, folders))
      continue;
    // A package.json that cannot be read says nothing.
    if (Object.keys(manifestOf(workspace, folders[0])).length === 0) continue;

    const elsewhere = packages(workspace).byScript.get(script) ?? [];
    const isForFilesBelow = source === 'rule' || !workspace.isFile(join(owner, 'package.json'));
    if (target === undefined && elsewhere.length > 0) {
      // A script that samples or many packages have is one to run in whichever is at hand.
      if (elsewhere.length > MANY_PACKAGES) continue;
      if (elsewhere.some((folder) => /(?:^|\/)examples?\//.test(workspace.nameOf(folder)))) continue;
      if (isForFilesBelow && elsewhere.some((folder) => isWithin(owner, folder))) continue;
      if (pointsTo(workspace, document, start, elsewhere)) continue;
    }
    if (isHypothetical(document, call.command, 'command') || !isInCommand(document, start)) continue;
    yield {
      start,
      end,
      script,
      elsewhere,
      manifest: join(folders[0], 'package.json'),
      similar: closestName(script, scripts),
    };
  }
}
