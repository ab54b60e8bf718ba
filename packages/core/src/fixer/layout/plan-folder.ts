import { memoryTextOf } from '../../loader/walk.ts';
import { contains } from '../../markdown/text.ts';
import { generatedBlocksOf } from '../../prose/generated.ts';
import type { Layout } from '../../workspace/config.ts';
import { join } from '../../workspace/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { combine, isRefusal, type Plan, type Refusal } from '../plan.ts';
import type { Folder } from './folder.ts';
import type { Job, Retargeting } from './job.ts';
import { share } from './share.ts';
import { divide } from './texts.ts';
import { OWN_TEXT, wire } from './wire.ts';

/** The folder's AGENTS.md, if it has text of its own that may begin to load. */
export function awaitedIn({ agentsMd, agentsRole }: Folder): string[] {
  return agentsRole === 'text' || agentsRole === 'pointer' ? [agentsMd] : [];
}

function objectionToUntouchable({ workspace, folder, layout }: Job): string | undefined {
  const needed = layout === 'native' ? folder.slots : [folder.claudeMd];
  const path =
    folder.agentsRole === 'untouchable' ? folder.agentsMd : needed.find(({ role }) => role === 'untouchable')?.path;
  return (
    path &&
    `${workspace.nameOf(path)} is ignored, unreadable or leads outside the repository. Remove it, or track it in git.`
  );
}

function objectionToGenerated({ workspace, folder, layout, divisions }: Job): string | undefined {
  for (const { slot, document, own } of divisions) {
    for (const block of generatedBlocksOf(document).filter(({ start }) =>
      own.some((range) => contains(range, start)),
    )) {
      const subject = `The generated block at ${workspace.nameOf(slot.path)}:${document.positionAt(block.start).line}`;
      if (slot.path !== join(folder.path, OWN_TEXT[layout])) {
        return `${subject} would have to move. Point its generator at AGENTS.md first.`;
      }
      if (slot.role === 'text' && workspace.textOf(folder.agentsMd)?.includes(document.slice(block).trim())) {
        return `${subject} stands in AGENTS.md too, and would arrive twice. Use --layout symlink, or generate it into AGENTS.md only.`;
      }
    }
  }
}

/** The edits that put one folder into a layout, whatever state it is in. References from other files are not among them. */
export function planFolder(
  workspace: Workspace,
  folder: Folder,
  layout: Layout,
  retargeting: Retargeting = {},
): Plan | Refusal {
  const divisions = divide(workspace, folder, layout);
  const sources = divisions.filter(({ shared }) => shared.length > 0);
  const eol = (divisions[0]?.document ?? workspace.documentOf(folder.agentsMd))?.eol ?? '\n';
  const job: Job = { workspace, folder, layout, retargeting, divisions, sources, eol };

  const objection = objectionToUntouchable(job) ?? objectionToGenerated(job);
  const wiring = objection ? { refused: objection } : wire(job);
  if (isRefusal(wiring)) return wiring;
  const { edits } = combine(share(job), wiring);
  const moved = edits.flatMap((one) => (one.kind === 'move' ? one.from : []));
  const files = [folder.agentsMd, ...folder.slots.map(({ path }) => path)];
  return {
    edits: edits.filter(({ kind, path }) => kind !== 'remove' || !moved.includes(path)),
    effect: {
      shares: [folder.agentsMd],
      loads: awaitedIn(folder),
      repeats: files.map((path) => memoryTextOf(workspace, path)),
    },
  };
}
