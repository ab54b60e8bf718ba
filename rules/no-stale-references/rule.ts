import {
  count,
  type Fix,
  isForUnusedAgents,
  isWithin,
  listSome,
  type MemoryFile,
  reword,
  type Splice,
  type Workspace,
} from '@claude-lint/core';
import { linkSplices } from '../edits/respell.ts';
import { defineRule } from '../rule.ts';
import { displacedFiles, type StalePath, stalePathsIn } from './paths.ts';
import { type StaleScript, staleScriptsIn } from './scripts.ts';

const EVIDENCE = {
  case: 'It differs only in letter case from',
  git: 'Git shows that it is now',
  name: 'The only file of that name is',
};

/** The old path leads to no file, so the new one is another wording, and no mere respelling. */
function replacing({ path, document }: MemoryFile, splices: Splice[]): Fix[] {
  return [{ title: `Write \`${splices[0]!.text}\``, safe: false, plan: () => reword(path, document, splices) }];
}

function pathFinding(file: MemoryFile, { kind, start, end, written, successor }: StalePath) {
  const advice = successor ? `${EVIDENCE[successor.evidence]} \`${successor.spelling}\`.` : 'Update or remove it.';
  const splices =
    successor &&
    (kind === 'link'
      ? linkSplices(file.document, { start, end, path: written }, successor.spelling).reverse()
      : [{ start, end, text: successor.spelling }]);
  const fixes = splices && replacing(file, splices);
  return { path: file.path, range: { start, end }, messageId: kind, data: { written, advice }, fixes };
}

function scriptFinding(
  workspace: Workspace,
  file: MemoryFile,
  { start, end, script, manifest, elsewhere, similar }: StaleScript,
) {
  const owners = listSome(
    elsewhere.map((folder) => (folder === workspace.root ? 'the root package' : workspace.nameOf(folder))),
  );
  const advice = owners
    ? `It is in ${owners}; say where to run it.`
    : similar
      ? `Did you mean \`${similar}\`?`
      : 'Update or remove it.';
  return {
    path: file.path,
    range: { start, end },
    messageId: 'script' as const,
    data: { script, manifest: workspace.nameOf(manifest), advice },
    causes: [manifest],
    // A script of a similar name may do something quite different, so only a person chooses it.
    alternatives: similar ? replacing(file, [{ start, end, text: similar }]) : [],
  };
}

export const noStaleReferences = defineRule({
  name: 'no-stale-references',
  description: 'Disallow links, paths and package scripts that no longer exist.',
  agents: 'all',
  warnings: {
    link: 'This link sends the model to `{{written}}`, which does not exist. {{advice}}',
    path: 'The model is told of `{{written}}`, which does not exist. {{advice}}',
    script: 'The model is told to run `{{script}}`, but {{manifest}} has no such script. {{advice}}',
    displaced:
      'This is a symlink to {{real}}, so {{links}} written for that folder, such as `{{written}}`, cannot be followed from here. Keep the real file here, and link to it from there.',
  },
  fixes: ['unsafe'],

  *check({ workspace, files }) {
    // A user's own files speak of whichever project is open.
    for (const file of files.filter(({ path }) => isWithin(workspace.root, path))) {
      for (const stale of stalePathsIn(workspace, file)) yield pathFinding(file, stale);
      for (const stale of staleScriptsIn(workspace, file)) yield scriptFinding(workspace, file, stale);
    }
    for (const { symlink, real, broken } of displacedFiles(workspace)) {
      if (isForUnusedAgents(workspace, symlink)) continue;
      const data = { real: workspace.nameOf(real), links: count(broken.length, 'link'), written: broken[0]!.path };
      yield { path: symlink, messageId: 'displaced', data, causes: [real] };
    }
  },
});
