// When the texts first spoke of something. What was gone by then is spoken of as gone, or as another thing.
import {
  askGitOnce,
  dirname,
  findFirstLines,
  findLineChanges,
  horizonOf,
  join,
  memoizeByKey,
  type Workspace,
} from '@claude-lint/core';
import { type Text, textsOf } from '../references/texts.ts';
import { isGrounded } from './grounded.ts';
import { missingPathsIn, wasThere } from './missing-paths.ts';
import { importsIn } from './name-mentions.ts';

/** Most skills speak of no project in particular, and reading the past of hundreds would take longer than the lint. */
function mayNeedWitness(workspace: Workspace, text: Text): boolean {
  return (
    isGrounded(workspace, text, 'history') ||
    (text.kind === 'task' && importsIn(text.document).length > 0) ||
    missingPathsIn(workspace, text).some(({ written }) => wasThere(workspace, written))
  );
}

const changesToTexts = askGitOnce(function* (workspace: Workspace) {
  const texts = textsOf(workspace).filter((text) => mayNeedWitness(workspace, text));
  // Text often moves from one agent's file to another's.
  const earlierHomes = texts
    .filter(({ kind }) => kind === 'memory')
    .flatMap(({ path }) => workspace.fileNames.main.map((name) => join(dirname(path), name)));
  const paths = [...earlierHomes, ...texts.map(({ path }) => path)];
  return [...(yield* findLineChanges(workspace, paths)), ...(yield* findFirstLines(workspace, paths))];
});

const firstMention = memoizeByKey((workspace: Workspace, words: string) => {
  const first = changesToTexts(workspace).findLast(({ added }) => added.includes(words));
  // Words that a commit only moved, or that none added, are older than what is read of the history.
  const isOlder = !first || first.removed.includes(words);
  return (isOlder ? horizonOf(workspace) : undefined) ?? first?.commit;
});

/** The oldest of the recent commits that put some words into any text. */
export function firstMentionOf(workspace: Workspace, words: string): string | undefined {
  return firstMention(workspace.origin, words);
}

export const readMentionsAhead = (workspace: Workspace) => changesToTexts.ahead(workspace.origin);
