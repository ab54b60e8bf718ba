import { joinBlocks, type Range, sliceWith, type Splice } from '../../markdown/text.ts';
import type { Layout } from '../../workspace/config.ts';
import { dirname } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Relocation, respell } from '../respell.ts';
import type { Folder } from './folder.ts';
import type { Division } from './texts.ts';

/** The new targets of links and imports, where several folders' files move at once. */
export type Retargeting = Omit<Relocation, 'folder'>;

/** One folder on its way into a layout. */
export interface Job {
  workspace: Workspace;
  folder: Folder;
  layout: Layout;
  retargeting: Retargeting;
  divisions: Division[];
  /** The divisions that have text for AGENTS.md. */
  sources: Division[];
  eol: string;
}

/** The splices that keep a file's links and imports right once its text stands in `destination`. */
export function respellFor(job: Job, { slot }: Division, destination: string): Splice[] {
  return respell(job.workspace, slot.path, { ...job.retargeting, folder: dirname(destination) });
}

export function textOf(job: Job, { document }: Division, ranges: readonly Range[], splices: readonly Splice[]): string {
  const parts = ranges.map((range) => sliceWith(document.text, range, splices));
  return joinBlocks(parts, job.eol);
}

export function insertion(offset: number, text: string): Splice[] {
  return text ? [{ start: offset, end: offset, text }] : [];
}
