// Commands and statements that name another package manager than the repository uses.
import { jsonAt } from '@claude-lint/agents';
import {
  dig,
  type Document,
  isListed,
  join,
  memoize,
  memoizeByKey,
  scalarText,
  type Workspace,
} from '@claude-lint/core';
import { codeBlockAt, placeOf } from '../references/places.ts';
import { changedFolder, scriptCallsIn } from '../references/script-calls.ts';
import type { Text } from '../references/texts.ts';
import { isHypothetical } from '../wording/hypothetical.ts';
import { amongThemselves, type Claim, type Contradiction, foldersAround } from './contradiction.ts';

/** For each language, the managers with their lock files. */
const FAMILIES: Record<string, string[]>[] = [
  {
    npm: ['package-lock.json', 'npm-shrinkwrap.json'],
    pnpm: ['pnpm-lock.yaml'],
    yarn: ['yarn.lock'],
    bun: ['bun.lock', 'bun.lockb'],
  },
  { uv: ['uv.lock'], poetry: ['poetry.lock'], pipenv: ['Pipfile.lock'], pdm: ['pdm.lock'] },
];

const familyOf = (manager: string) => FAMILIES.find((family) => manager in family)!;

/** Installs the project's own dependencies, unlike a command that names a package. */
const INSTALL =
  /(?<![\w./-])(?:(npm|pnpm|yarn|bun) (?:install|ci|i)(?: --(?!global)[\w-]+)*(?=[ \t]*(?:[`#&;\r\n]|$))|(poetry|pipenv|pdm) (?:install|run)\b|(uv) sync\b)/g;
const STATEMENT = /(npm|pnpm|yarn|bun|uv|poetry|pipenv|pdm)\b(?<=\bpackage manager(?: is)?[ *:|`]{1,30}\1)/gi;

interface Mention extends Omit<Claim, 'text'> {
  isStatement?: boolean;
  script?: string;
}

const mentionsIn = memoize((document: Document): Mention[] => {
  const matching = (pattern: RegExp) =>
    [...document.checkedText.matchAll(pattern)].map((match) => ({
      start: match.index,
      end: match.index + match[0].length,
      said: match.slice(1).find(Boolean)!.toLowerCase(),
    }));
  // Bun is also a runtime, which runs scripts in any project.
  const calls = scriptCallsIn(document).filter(({ manager, target }) => manager !== 'bun' && target === undefined);
  return [
    ...matching(STATEMENT).map((mention) => ({ ...mention, isStatement: true })),
    ...matching(INSTALL),
    ...calls.map(({ command, manager, script }) => ({ ...command, said: manager!, script })),
  ].sort((a, b) => a.start - b.start);
});

/** The managers that a folder shows to be in use, each with the file that shows it. */
const managersIn = memoizeByKey((workspace: Workspace, folder: string): [manager: string, path: string][] => {
  const manifest = join(folder, 'package.json');
  const [declared = ''] = scalarText(jsonAt(workspace, manifest).packageManager).split('@');
  const locks = FAMILIES.flatMap((family) => Object.entries(family)).flatMap(([manager, names]) =>
    names
      .map((name): [string, string] => [manager, join(folder, name)])
      .filter(([, path]) => workspace.isFile(path) && isListed(workspace, path)),
  );
  return Object.hasOwn(FAMILIES[0]!, declared) ? [[declared, manifest], ...locks] : locks;
});

/** Whether a command is one for this project, given without the right one beside it. */
function isMeant(workspace: Workspace, claim: Claim & Mention, rightManager: string): boolean {
  const { text, start, script, isStatement } = claim;
  const { document } = text;
  const hasScript = (folder: string) => dig(jsonAt(workspace, join(folder, 'package.json')), 'scripts', script!);
  if (script && !foldersAround(workspace, text).above.some(hasScript)) return false;
  // A skill may be written for any project, unless it names a script that few have.
  if (text.kind === 'task' && !script?.includes(':')) return false;
  if (!isStatement && (placeOf(document, claim) !== 'command' || changedFolder(document, start))) return false;
  const around = document.slice(codeBlockAt(document, start) ?? document.sectionAt(start) ?? claim);
  return !new RegExp(`\\b${rightManager}\\b`, 'i').test(around) && !isHypothetical(document, claim, 'command');
}

export function wrongManagersIn(workspace: Workspace, texts: readonly Text[]): Contradiction[] {
  const unsettled: Claim[] = [];
  const refuted = texts
    .filter(({ kind, document }) => kind !== 'portable' && mentionsIn(document).length > 0)
    .flatMap((text) => {
      const { above, below } = foldersAround(workspace, text);
      return mentionsIn(text.document).flatMap((mention): Contradiction[] => {
        const claim = { ...mention, text };
        const rivals = (folder: string) => managersIn(workspace, folder).filter(([one]) => one in familyOf(claim.said));
        const nearest = above.map(rivals).find(({ length }) => length > 0) ?? [];
        if (nearest.length === 0 && claim.isStatement && text.kind !== 'task') unsettled.push(claim);
        const isIt = ([manager]: [string, string]) => manager === claim.said;
        if (!nearest[0] || nearest.some(isIt) || below.flatMap(rivals).some(isIt)) return [];
        const [actual, witness] = nearest[0];
        return isMeant(workspace, claim, actual) ? [{ ...claim, kind: 'manager', witness, actual }] : [];
      });
    });
  const differ = (a: Claim, b: Claim) => a.said !== b.said && familyOf(a.said) === familyOf(b.said);
  return [...refuted, ...amongThemselves(workspace, unsettled, differ)];
}
