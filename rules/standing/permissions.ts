// Text that Claude Code may not touch, or only after asking, stays so.
import { denialMatchers, jsonAt } from '@claude-lint/agents';
import {
  dig,
  dirname,
  foldersDownTo,
  isWithin,
  join,
  memoizeByKey,
  relative,
  stringsIn,
  type Transfer,
  type Workspace,
} from '@claude-lint/core';
import { lineHolding, placeOf } from './pattern-lines.ts';

const TOOL = /^(?:Edit|Write|Read)(?=\(|$)/;

const rulesIn = memoizeByKey((workspace: Workspace, folder: string) =>
  ['settings.json', 'settings.local.json'].flatMap((name) =>
    ['deny', 'ask'].flatMap((list) => {
      const file = join(folder, `.claude/${name}`);
      return stringsIn(dig(jsonAt(workspace, file), 'permissions', list)).flatMap((written) => {
        const tool = TOOL.exec(written)?.[0];
        // Paths are spelled alike for every tool and in both lists.
        const asDenial = { permissions: { deny: [written.replace(TOOL, 'Read')] } };
        const [covers] = denialMatchers(asDenial, { launchFolder: folder, home: workspace.home, anchor: folder });
        return tool && covers ? { file, folder, list, written, tool, covers } : [];
      });
    }),
  ),
);

export function objectionByPermissions(workspace: Workspace, { from, to, isCopy }: Transfer): string | undefined {
  const rules = foldersDownTo(dirname(from), workspace.root).flatMap((folder) => rulesIn(workspace, folder));
  const lost = rules.find(({ list, tool, folder, covers }) => {
    if (!covers(from) || !isWithin(folder, to) || (isCopy && tool !== 'Read' && workspace.entryAt(to))) return false;
    const tools = tool === 'Write' ? ['Write', 'Edit'] : [tool];
    return !rules.some(
      (other) => tools.includes(other.tool) && [list, 'deny'].includes(other.list) && other.covers(to),
    );
  });
  if (!lost) return;
  const place = placeOf(workspace, lineHolding(workspace, lost.file, `"${lost.list}"`, lost.written));
  const fact = `${place} guards ${workspace.nameOf(from)} with \`${lost.written}\`, but not ${workspace.nameOf(to)}.`;
  return `${fact} Add \`"${lost.tool}(/${relative(lost.folder, to)})"\` to \`${lost.list}\` there first.`;
}
