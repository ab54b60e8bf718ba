// The links, paths and diagram entries that lead nowhere. Whether that is a fault is judged in path-faults.ts.
import { claudeCode, skillFiles } from '@claude-lint/agents';
import {
  basename,
  cached,
  dirname,
  entriesEndingIn,
  type Document,
  isOutOfSight,
  isOwn,
  linkAt,
  memoize,
  memoryFilesOf,
  possibleLinksOf,
  type Range,
  removalsNamed,
  type Workspace,
} from '@claude-lint/core';
import { missingFilesOf } from '../valid-skill/references.ts';
import { isStandIn } from '../wording/hypothetical.ts';
import { isInDiagram, missingEntriesOf } from './diagrams.ts';
import { existsAt, EXTENSION, pathFrom, tailOf } from './lookup.ts';
import { pathMentionsOf } from './path-mentions.ts';
import { missingItemsOf } from './folder-lists.ts';
import type { Text } from '../references/texts.ts';

export interface MissingPath extends Range {
  text: Text;
  /** An `attachment` is `@path` for an agent whose imports no other rule checks. An `item` is one of a list of folders. */
  form: 'link' | 'attachment' | 'mention' | 'entry' | 'item';
  written: string;
  /** Where it is, if it can only mean one place. */
  target?: string;
  /** It may be short for the one longer path that ends in it. */
  isTailOfAnother?: boolean;
  startsPattern?: boolean;
  diagram?: Range;
  /** How much of its diagram or list is as given, from 0 to 1. */
  fit?: number;
}

function isFileBelowRoot(workspace: Workspace, rooted: string): boolean {
  const [, top = '', ...rest] = rooted.split('/');
  return (
    EXTENSION.test(rooted) && (rest.length === 0 ? top.endsWith('.md') : workspace.list(workspace.root).includes(top))
  );
}

const isReached = (workspace: Workspace, { bases }: Text, written: string) =>
  bases.some((base) => workspace.entryAt(pathFrom(base, written))) ||
  bases.some((base) => existsAt(workspace, pathFrom(base, written)));

/** Whether git remembers anything by a path's last part. Only such paths count in a text that is for any project. */
export const wasThere = (workspace: Workspace, written: string) =>
  removalsNamed(workspace, basename(tailOf(written))).length > 0;

/** Cursor's own kind of link, which starts at the root. */
const CURSOR_LINK = /(?<=\]\(mdc:)[^\s()#:]{1,300}(?=[)#])/g;

function* missingLinks(workspace: Workspace, text: Text, isSkill: boolean): Generator<MissingPath> {
  const { document } = text;
  const cursorLinks = [...(document.text.includes('](mdc:') ? document.checkedText.matchAll(CURSOR_LINK) : [])].map(
    ({ 0: path, index }) => ({ start: index, end: index + path.length, path }),
  );
  for (const link of [...(isSkill ? [] : possibleLinksOf(document)), ...cursorLinks]) {
    const written = link.path.replace(/:\d+(?:-\d+)?$/, '');
    const isRooted = written.startsWith('/');
    // A rooted link may be a page of a site, and a bare word or a host name is no file at all.
    if (/^[~@]|^www\.|^[\w-]+\.(?:com|org|io|dev|net)\b|\\/.test(written) || !/[./]|^[A-Z]+$/.test(written)) continue;
    if ((isRooted && !isFileBelowRoot(workspace, written)) || isReached(workspace, text, written)) continue;
    const home = isRooted ? workspace.root : cursorLinks.includes(link) ? text.owner : dirname(text.path);
    const target = pathFrom(home, written);
    // A label that imports the same path is a broken import.
    if (document.text.endsWith(`[@${written}](`, link.start) || isStandIn(written)) continue;
    if (isOutOfSight(workspace, target) || !linkAt(document, link)) continue;
    const end = link.end - (link.path.length - written.length);
    yield { text, form: 'link', start: link.start, end, written, target };
  }
}

/** Whether the text gives, as code, the folder from which a path leads to `found`: by name on its line, or in full above. */
function isPlacedByText(document: Document, { start, written }: Range & { written: string }, found: string): boolean {
  const folder = found.slice(0, -tailOf(written).length - 1);
  return (
    document.slice(document.lineAt(start)).includes(`\`${basename(folder)}\``) ||
    document.text.lastIndexOf(`\`${folder}/\``, start) >= 0
  );
}

function* missingMentions(workspace: Workspace, text: Text): Generator<MissingPath> {
  const { document, path } = text;
  for (const mention of pathMentionsOf(document)) {
    const isAttachment = mention.written.startsWith('@');
    const written = mention.written.slice(Number(isAttachment));
    if (text.kind === 'portable' && !wasThere(workspace, written)) continue;
    if (isAttachment && (!EXTENSION.test(written) || memoryFilesOf(workspace, claudeCode).has(path))) continue;
    if (written.startsWith('/') && !workspace.list(workspace.root).includes(written.split('/')[1]!)) continue;
    const longer = entriesEndingIn(workspace, tailOf(written));
    if (longer.length > (tailOf(written).includes('/') ? 1 : 0) || isReached(workspace, text, written)) continue;
    if (longer.some((name) => isPlacedByText(document, mention, name))) continue;
    if (!basename(tailOf(written)) || isInDiagram(document, mention.start)) continue;
    const start = mention.end - written.length;
    yield {
      ...mention,
      text,
      form: isAttachment ? 'attachment' : 'mention',
      start,
      written,
      isTailOfAnother: longer.some((name) => isOwn(workspace, workspace.pathOf(name))),
    };
  }
}

const skillsByPath = memoize((workspace: Workspace) => new Map(skillFiles(workspace).map((one) => [one.path, one])));

function findMissingPaths(workspace: Workspace, text: Text): MissingPath[] {
  const entries = [...missingEntriesOf(workspace, text)].map((entry): MissingPath => ({
    ...entry,
    text,
    form: 'entry',
  }));
  const skill = skillsByPath(workspace).get(text.path);
  // A skill's links and its own files belong to valid-skill.
  const taken = skill ? missingFilesOf(workspace, skill).map(({ written }) => tailOf(written)) : [];
  const items = [...missingItemsOf(workspace, text)].map((item): MissingPath => ({ ...item, text, form: 'item' }));
  const missing = [
    ...missingLinks(workspace, text, skill !== undefined),
    ...[...missingMentions(workspace, text)].filter(({ start }) => !items.some((item) => item.start === start)),
    ...items,
    ...entries,
  ];
  return missing.filter(({ written }) => !taken.includes(tailOf(written)));
}

const missingByText = new WeakMap<Text, MissingPath[]>();

export function missingPathsIn(workspace: Workspace, text: Text): MissingPath[] {
  return cached(missingByText, text, () => findMissingPaths(workspace, text));
}
