import { applySplices, bomLength, type Fix, type Plan, selectProven, type Workspace } from '@claude-lint/core';
import type { Problem } from './problems.ts';

export interface TextEdit {
  range: [number, number];
  text: string;
}

export interface Offer {
  fix?: { source: Fix; edit: TextEdit };
  suggestions: { title: string; edit: TextEdit }[];
}

/** Each suggestion needs a proof of its own, so a file with very many findings gets them for the first ones only. */
const MOST_WITH_SUGGESTIONS = 50;

/** ESLint takes one range a fix, counted from after the byte-order mark. */
function toTextEdit(text: string, { edits }: Plan): TextEdit {
  const splices = edits.filter((edit) => edit.kind === 'splice');
  const start = Math.min(...splices.map((splice) => splice.start));
  const end = Math.max(...splices.map((splice) => splice.end));
  const skipped = bomLength(text);
  return { range: [start - skipped, end - skipped], text: applySplices(text.slice(start, end), splices, start) };
}

/** The proven edits within one file that each of its problems can offer. */
export function offersFor(workspace: Workspace, path: string, problems: readonly Problem[]): Offer[] {
  const text = workspace.textOf(path) ?? '';
  const isInFile = ({ edits }: Plan) => edits.every((edit) => edit.kind === 'splice' && edit.path === path);
  const prove = (fixes: Fix[]) => selectProven(workspace, fixes, isInFile).accepted;
  const candidates = problems.map(({ finding }): Partial<Problem['finding']> => (finding.spansFiles ? {} : finding));
  const automatic = prove(candidates.flatMap(({ fixes }) => fixes?.find((fix) => fix.safe) ?? []));

  return candidates.map(({ fixes = [], alternatives = [] }, index) => {
    const source = fixes.find((fix) => automatic.has(fix));
    const others =
      index < MOST_WITH_SUGGESTIONS ? [...fixes, ...alternatives].filter((fix) => !automatic.has(fix)) : [];
    return {
      fix: source && { source, edit: toTextEdit(text, automatic.get(source)!) },
      suggestions: others.flatMap((fix) =>
        [...prove([fix]).values()].map((proven) => ({ title: fix.title, edit: toTextEdit(text, proven) })),
      ),
    };
  });
}
