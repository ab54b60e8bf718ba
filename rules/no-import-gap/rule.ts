import { behaviourOf, SINCE } from '@claude-lint/agents';
import { count, excerpt, join, relative, type Workspace } from '@claude-lint/core';
import { isPrintedAtStart } from '../hooks/hook-output.ts';
import { type Folder, foldersOf } from '../layout/folder.ts';
import { foldersInLockstep, importOnlyFix, lockstepFix, migrationOf, repairOf } from '../layout/migration.ts';
import { stubImport } from '../layout/stub.ts';
import { defineRule } from '../rule.ts';
import { type Gap, gapIn } from './gaps.ts';
import { gapsOfOtherAgents, WARNINGS_ON_OTHERS } from './other-agents.ts';

/** An older version reads no AGENTS.md by itself. Where git ignores CLAUDE.md, people make their own. */
function missesAllText(workspace: Workspace): boolean {
  if (behaviourOf(workspace).nativeAgentsMd) return false;
  const hasClaudeMd = foldersOf(workspace).some(({ slots }) => slots.some(({ role }) => role !== 'absent'));
  const isChosen = workspace.config.layout === 'native' || workspace.gitIgnores.matches(workspace.pathOf('CLAUDE.md'));
  return !hasClaudeMd && foldersInLockstep(workspace).size > 0 && !isChosen;
}

/** A stub under the wrong name or in UTF-16 has a finding of no-unloaded-files, and mending that closes the gap. */
function hasUnreadStub(workspace: Workspace, { path }: Folder): boolean {
  return workspace.list(path).some((name) => {
    const text = /^claude\.md$/i.test(name) ? (workspace.textOf(join(path, name)) ?? '') : '';
    return (name !== 'CLAUDE.md' || text.includes('\0')) && text.replaceAll('\0', '').includes('@AGENTS.md');
  });
}

function isServedOtherwise(workspace: Workspace, folder: Folder): boolean {
  return hasUnreadStub(workspace, folder) || isPrintedAtStart(workspace, folder.agentsMd);
}

function describe(workspace: Workspace, folder: Folder, gap: Gap) {
  const nearby = (path: string) =>
    path.startsWith(`${folder.path}/`) ? relative(folder.path, path) : workspace.nameOf(path);
  const fix =
    gap.slot && gap.kind !== 'pointer' ? repairOf(workspace, folder, gap.slot) : migrationOf(workspace, folder.path);
  const data = {
    cause: gap.cause ? nearby(gap.cause) : '',
    target: (gap.slot && workspace.linkTarget(gap.slot.path)) ?? '',
    import: stubImport(workspace, (gap.slot ?? folder.claudeMd).path, folder.agentsMd),
    launch: workspace.nameOf(gap.launchFolder ?? workspace.root),
    lines: count(gap.missed?.length ?? 0, 'line'),
    example: excerpt(gap.missed?.[0] ?? ''),
    run: fix.safe ? 'Run' : 'Copy the right one over the other, or run',
    command: fix.safe ? 'claude-lint --fix' : 'claude-lint --fix --unsafe',
  };
  const causes = [folder.agentsMd, ...folder.slots.map(({ path }) => path), ...(gap.cause ? [gap.cause] : [])];
  const path = gap.path ?? gap.slot?.path ?? folder.agentsMd;
  return {
    path,
    range: gap.range,
    messageId: gap.kind,
    data,
    causes,
    // Copies that are kept by hand drift everywhere, and one command joins them all.
    sharedCause: gap.kind === 'drifted' ? data.command : undefined,
    fixes: [fix],
    alternatives: gap.kind === 'pointer' && fix.safe ? [importOnlyFix(workspace, folder)] : [],
    spansFiles: !gap.slot,
    isPersonal: gap.kind === 'personal' || undefined,
  };
}

export const noImportGap = defineRule({
  name: 'no-import-gap',
  description: 'Disallow shared text that an agent in use never receives.',
  agents: ['claude'],
  messageAgents: {
    gemini: ['gemini'],
    geminiSettings: ['gemini'],
    override: ['codex'],
    opencode: ['opencode'],
    driftedCopy: 'all',
    behindSource: 'all',
  },
  errors: {
    pointer:
      'Claude Code never receives AGENTS.md: a link or a sentence loads nothing. Write `{{import}}` on a line of its own, or run `{{command}}`.',
    nested:
      'Claude Code never receives this file, since it passes over every AGENTS.md once it finds {{cause}}. Add a CLAUDE.md with `{{import}}` beside it, or run `claude-lint --fix`.',
    launch:
      'Claude Code started in {{launch}} does not receive this file, since it passes over every AGENTS.md once it finds {{cause}}. Run `claude-lint --fix` to add a CLAUDE.md beside it.',
    dangling:
      'This link leads to `{{target}}`, which does not exist, so it brings Claude Code nothing. Point it at AGENTS.md, or run `claude-lint --fix`.',
    wrongCase:
      'This link leads to `{{target}}`, which differs from AGENTS.md only by letter case, so it dangles on Linux. Point it at AGENTS.md, or run `claude-lint --fix`.',
    flattened:
      'This is a symlink that was checked out as text, so Claude Code receives only the path and never AGENTS.md. Write `{{import}}` here, or run `claude-lint --fix`.',
    flattenedBridge:
      'This is a symlink that was checked out as text, so Claude Code started in a folder below never receives AGENTS.md. Run `claude-lint --fix` to make CLAUDE.md a copy that works in any checkout.',
    mirror:
      'This file is to hold the same text as {{cause}}, but differs, so Claude Code and the other agents get different instructions. {{run}} `{{command}}` to bring them together.',
    drifted:
      'Claude Code reads {{cause}}, a copy that has drifted from this file, and misses {{lines}} such as "{{example}}". Run `{{command}}` to join the two.',
  },
  warnings: {
    personal:
      'On this machine Claude Code does not receive this file, since it passes over every AGENTS.md once it finds {{cause}}. Add a CLAUDE.md with `{{import}}` beside it, or run `claude-lint --fix`.',
    independent:
      'Claude Code reads {{cause}} and never this file. If it is meant for Claude Code too, import it with `{{import}}`, or run `claude-lint --fix --unsafe` to join the two.',
    tooOld: `Before ${SINCE.nativeAgentsMd}, Claude Code reads no AGENTS.md by itself, so it receives none of the instructions. Run \`claude-lint --fix\` to add a CLAUDE.md beside each.`,
    ...WARNINGS_ON_OTHERS,
  },
  fixes: ['safe', 'unsafe'],

  *check({ workspace, wants }) {
    const gaps = foldersOf(workspace)
      .filter((folder) => wants(folder.agentsMd) || folder.slots.some(({ path }) => wants(path)))
      .flatMap((folder) => {
        const gap = gapIn(workspace, folder);
        return gap && (gap.kind === 'mirror' || !isServedOtherwise(workspace, folder))
          ? describe(workspace, folder, gap)
          : [];
      });
    yield* [...gaps, ...gapsOfOtherAgents(workspace)];

    const [first, ...others] = foldersInLockstep(workspace);
    if (!missesAllText(workspace) || gapIn(workspace, first!) || isServedOtherwise(workspace, first!)) return;
    const path = workspace.realPath(first!.agentsMd)!;
    yield {
      path,
      messageId: 'tooOld',
      isSummary: true,
      causes: others.map(({ agentsMd }) => agentsMd),
      fixes: [lockstepFix(workspace)],
      spansFiles: true,
    };
  },
});
