import { setImmediate } from 'node:timers/promises';
import {
  count,
  type Fix,
  groupBy,
  isForUnusedAgents,
  listSome,
  memoize,
  readHistoryAhead,
  reword,
  type Workspace,
} from '@claude-lint/core';
import { linkSplices } from '../edits/respell.ts';
import { isCopiedSkill } from '../references/copied-skills.ts';
import { MOST_NAMED, otherFilesOf, otherPlacesOf, otherRangesOf } from '../references/repeats.ts';
import { defineRule, type Finding } from '../rule.ts';
import { readNamesAhead } from './absent-names.ts';
import { staleAliasesIn } from './aliases.ts';
import { staleAnchorsIn } from './anchors.ts';
import { displacedFiles } from './displaced.ts';
import { isGrounded } from './grounded.ts';
import { missingPathsIn } from './missing-paths.ts';
import { staleNamesIn } from './names.ts';
import { stalePackagesIn } from './packages.ts';
import { stalePathsIn } from './paths.ts';
import { staleScriptsIn } from './scripts.ts';
import { staleSectionsIn } from './sections.ts';
import { staleCommandsIn } from './slash-commands.ts';
import type { Stale } from './stale.ts';
import { swallowedOptionsIn } from './swallowed-options.ts';
import { staleTargetsIn } from './targets.ts';
import { readMentionsAhead } from './witness.ts';
import { type Text, textsOf } from '../references/texts.ts';

/** In the order of the texts, and of the lines in each. */
function staleIn(workspace: Workspace, texts: readonly Text[]): Stale[] {
  const paths = groupBy(stalePathsIn(workspace, texts), ({ text }) => text);
  return texts.flatMap((text) =>
    [
      staleAliasesIn,
      staleScriptsIn,
      swallowedOptionsIn,
      staleTargetsIn,
      staleCommandsIn,
      stalePackagesIn,
      staleSectionsIn,
      staleAnchorsIn,
      staleNamesIn,
    ]
      .flatMap((find) => [...find(workspace, text)])
      .concat(paths.get(text) ?? [])
      .filter(() => isGrounded(workspace, text) || !isCopiedSkill(workspace, text.path))
      .sort((a, b) => a.start - b.start),
  );
}

const staleByPath = memoize((workspace: Workspace) =>
  groupBy(staleIn(workspace, textsOf(workspace)), ({ text }) => text.path),
);

/** Typing in one text adds and removes no file, so what is stale in the saved others is worked out only once. */
function withOtherTexts(workspace: Workspace, wanted: ReadonlySet<Text>, found: Stale[]): Stale[] {
  const { origin } = workspace;
  const isAsSaved = (text: Text) => wanted.has(text) || text.document === origin.documentOf(text.path);
  const texts = textsOf(workspace);
  const others = staleByPath(workspace.files === origin.files && texts.every(isAsSaved) ? origin : workspace);
  const byText = groupBy(found, ({ text }) => text);
  return texts.flatMap((text) => (wanted.has(text) ? byText.get(text) : others.get(text.path)) ?? []);
}

/** References belong together if a chain of shared causes links them. */
function byCause(references: Stale[]): Iterable<Stale[]> {
  const joinedTo = new Map<string, string>();
  const rootOf = (cause: string) => {
    while (joinedTo.has(cause)) cause = joinedTo.get(cause)!;
    return cause;
  };
  for (const { causes } of references) {
    const [root, ...others] = new Set(causes.map(rootOf).reverse());
    for (const other of others) joinedTo.set(other, root!);
  }
  return groupBy(references, ({ causes }) => rootOf(causes[0]!)).values();
}

/** One fix a file. The old name leads to nothing, so the new one is another wording, and no mere respelling. */
function replacing(references: Stale[]): Fix[] {
  return [...groupBy(references, ({ text }) => text)].map(([{ path, document }, inFile]) => {
    const splices = inFile.flatMap(({ kind, start, end, written, replacement }) =>
      kind === 'link'
        ? linkSplices(document, { start, end, path: written }, replacement!.text).reverse()
        : { start, end, text: replacement!.text },
    );
    return { title: `Write \`${splices[0]!.text}\``, safe: false, plan: () => reword(path, document, splices) };
  });
}

/** What else a cause has left stale, and where. */
function repeatsOf(workspace: Workspace, references: Stale[]): string {
  const [first] = references;
  const names = [...new Set(references.map(({ written }) => `\`${written}\``))].slice(1);
  const outsideDiagram = references.filter(
    (one) => one === first || one.kind !== 'diagram' || one.text !== first!.text,
  );
  const others = names[0] && first!.kind !== 'option' ? ` Also missing: ${listSome(names, MOST_NAMED)}.` : '';
  return others + otherPlacesOf(workspace, outsideDiagram);
}

function findingFor(workspace: Workspace, references: Stale[]): Finding<Stale['kind']> {
  const { text, start, end, kind, written, place, replacement } = references[0]!;
  const advice = (references[0]!.advice ?? 'Update or remove the reference.') + repeatsOf(workspace, references);
  return {
    path: text.path,
    range: { start, end },
    messageId: kind,
    data: { written, advice, place: place ? workspace.nameOf(place) : '' },
    alsoAt: otherRangesOf(references),
    causes: [...otherFilesOf(references), ...(place ? [place] : [])],
    fixes: replacing(references.filter((one) => one.replacement && !one.replacement.isGuess)),
    alternatives: replacing(replacement?.isGuess ? references.slice(0, 1) : []),
  };
}

export const noStaleReferences = defineRule({
  name: 'no-stale-references',
  description: 'Disallow paths, commands and names that the repository no longer has.',
  agents: 'all',
  warnings: {
    link: 'This link sends the model to `{{written}}`, which does not exist. {{advice}}',
    path: 'The model is told of `{{written}}`, which does not exist. {{advice}}',
    diagram: 'This diagram shows `{{written}}`, which does not exist. {{advice}}',
    script: 'The model is told to run `{{written}}`, but {{place}} has no such script. {{advice}}',
    option: 'npm keeps `{{written}}` for itself, so the script runs without it. {{advice}}',
    target: 'The model is told to run `{{written}}`, but {{place}} does not define it. {{advice}}',
    command: 'The project has no command, skill or subagent `{{written}}`. {{advice}}',
    name: 'The model is told of `{{written}}`, which occurs in no source file. {{advice}}',
    package: 'The model is told of `{{written}}`, but no manifest here has that name. {{advice}}',
    section: 'The model is sent to the section `{{written}}`, which this file does not have. {{advice}}',
    anchor: 'The model is sent to the section `{{written}}`, which {{place}} does not have. {{advice}}',
    displaced:
      'This is a symlink to {{real}}, so {{links}} written for that folder, such as `{{written}}`, cannot be followed from here. Keep the real file here, and link to it from there.',
  },
  fixes: ['unsafe'],
  readsHistory: true,

  async readAhead(workspace) {
    const mentions = readHistoryAhead(workspace).then(() => readMentionsAhead(workspace));
    // The history needs no file, so it gets a start on the listing of them.
    await setImmediate();
    const names = readNamesAhead(workspace, mentions);
    // This needs no answer from git, and so fills the wait.
    for (const text of textsOf(workspace).filter(({ kind }) => kind !== 'portable')) {
      missingPathsIn(workspace, text);
      await setImmediate();
    }
    await names;
  },

  *check({ workspace, wants, isOn }) {
    const texts = textsOf(workspace).filter(({ path }) => isOn(path));
    const wanted = texts.filter(({ path }) => wants(path));
    const found = staleIn(workspace, wanted);
    // An editor wants one file. The others are read only if they may share a cause with it.
    const all =
      found.length > 0 && wanted.length < texts.length ? withOtherTexts(workspace, new Set(wanted), found) : found;
    for (const references of byCause(all)) yield findingFor(workspace, references);

    for (const { symlink, real, broken } of displacedFiles(workspace)) {
      if (isForUnusedAgents(workspace, symlink)) continue;
      const data = { real: workspace.nameOf(real), links: count(broken.length, 'link'), written: broken[0]!.path };
      yield { path: symlink, messageId: 'displaced', data, causes: [real] };
    }
  },
});
