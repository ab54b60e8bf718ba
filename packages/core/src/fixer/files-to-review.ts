// The files that name a CLAUDE.md which a migration has changed, and that no fix can update.
import { filesHolding } from '../workspace/mentions.ts';
import { ANY_MIRROR_NOTE } from '../workspace/mirror.ts';
import { dirname, foldersDownTo } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** From the likeliest to break to the least. */
const KINDS = ['configuration or script', 'source', 'instructions', 'docs', 'history'] as const;

export interface FileToReview {
  path: string;
  /** Where it first names the file. */
  line: number;
  kind: (typeof KINDS)[number];
}

export const PROSE =
  /\.(?:md|mdx|mdc|markdown|rst|txt|adoc|org|html?|patch|diff|log)$|\/(?:readme|changelog|changes|news)$/i;
const HISTORY =
  /\/\.?(?:change(?:log|set)?s?|history|news|release[-_]notes|releases|(?:\w+-)?plans?|archived?|adrs?|decisions|blog)[/._-]|\/(?:changelog|changes|news)$|\/\d{4}-\d\d-\d\d|\.(?:patch|diff|log)$/i;
const INSTRUCTIONS = /\/(?:CLAUDE|AGENTS|GEMINI|SKILL)\.md$|\/\.\w+\/(?:commands|skills|agents|rules|prompts)\//;
const SOURCE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|exs?|c|h|cc|cpp|vue|svelte|dart|scala)$/;
const TOOLING = /\/(?:\.[^/]+|scripts?|tools?|bin|hooks|ci)\/|[./]config\.\w+$/;

/** `name` is relative to the root, with a leading slash. */
function kindOf(name: string): FileToReview['kind'] {
  if (!PROSE.test(name)) return SOURCE.test(name) && !TOOLING.test(name) ? 'source' : 'configuration or script';
  return INSTRUCTIONS.test(name) ? 'instructions' : HISTORY.test(name) ? 'history' : 'docs';
}

/** Where a file first names one of `targets`, by a path from its own folder or from one above. */
function firstMention(workspace: Workspace, path: string, targets: ReadonlySet<string>): number | undefined {
  const text = workspace.entryAt(path) === 'file' ? (workspace.textOf(path) ?? '') : '';
  const bases = foldersDownTo(dirname(path), workspace.root);
  const noteAt = ANY_MIRROR_NOTE.exec(text);
  const isInNote = (index: number) => !!noteAt && index >= noteAt.index && index < noteAt.index + noteAt[0].length;
  return [...text.matchAll(/(?<![\w.~/$-])\$?[\w.~/-]{0,200}CLAUDE\.md/g)].find(({ 0: spelling, index }) => {
    // What leads the path may be a variable that holds the root.
    const name = spelling.replace(/^\$\w*/, '').replace(/^(?:\.{0,2}\/)+/, '');
    return !/^(?:~|\$HOME)/.test(spelling) && !isInNote(index) && bases.some((base) => targets.has(`${base}/${name}`));
  })?.index;
}

/**
 * `emptied` are the CLAUDE.md files that no longer hold their text. Those in `mirrored` still do, so they matter only
 * to a program, which may write to one or treat it specially.
 */
export function filesToReview(
  after: Workspace,
  changed: readonly string[],
  { emptied, mirrored }: { emptied: readonly string[]; mirrored: readonly string[] },
): FileToReview[] {
  const [forProse, forPrograms] = [new Set(emptied), new Set([...emptied, ...mirrored])];
  if (forPrograms.size === 0) return [];
  const candidates = [...new Set([...filesHolding(after.origin, ['CLAUDE.md']), ...changed])].sort();
  const found = candidates.flatMap((path): FileToReview | [] => {
    const name = `/${after.nameOf(path)}`;
    const offset = firstMention(after, path, PROSE.test(name) ? forProse : forPrograms);
    return offset === undefined
      ? []
      : { path, line: after.documentOf(path)!.positionAt(offset).line, kind: kindOf(name) };
  });
  return found.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}
