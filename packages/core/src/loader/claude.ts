import { memoizeByKey } from '../memo.ts';
import { dirname, foldersDownTo, join } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { loadMemoryIndex } from './auto-memory.ts';
import { CAPS } from './caps.ts';
import { type Delivery, entryVisit, type Load } from './delivery.ts';
import { settingsFor } from './settings.ts';
import { behaviourOf } from './versions.ts';
import { Walk } from './walk.ts';

export interface Launch {
  folder: string;
  /** Folders given with `--add-dir` while CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD is set. */
  addDirs?: readonly string[];
  /** A context window under 1M tokens, which cuts on-demand files sooner. */
  smallWindow?: boolean;
  /** Leaves out what depends on which file of a folder is touched. */
  skipsScopedRules?: boolean;
}

/** How the agent comes to touch a file. */
export type Tool = 'read' | 'write' | 'cat';

export const MEMORY_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
export const AGENTS_MD_NAMES = ['AGENTS.md', '.claude/AGENTS.md'];

/** When AGENTS.md is read with no import: where no CLAUDE.md is, unless the user chose otherwise. */
function agentsMdMode(workspace: Workspace, launchFolder: string): 'never' | 'fallback' | 'always' | 'nothing-at-all' {
  if (!behaviourOf(workspace).nativeAgentsMd) return 'never';
  const choice = settingsFor(workspace, launchFolder).instructionFiles;
  if (choice === 'managed-only') return 'nothing-at-all';
  return choice === 'claude-md' ? 'never' : choice === 'claude-md-and-agents-md' ? 'always' : 'fallback';
}

interface Start extends Load {
  /** The project's first memory file, which turns native AGENTS.md off for the whole conversation. */
  shadow?: string;
}

/** Loads a folder's AGENTS.md files, or notes the memory file that is read instead. */
function agentsMdOf(workspace: Workspace, walk: Walk, folder: string, shadow: string | undefined): Delivery[] {
  return AGENTS_MD_NAMES.map((name) => join(folder, name)).flatMap((path) => {
    if (!shadow) return walk.file(path, 'agents-md');
    const realPath = workspace.realPath(path);
    if (realPath) walk.omitted.push({ ...entryVisit(path, realPath, 'agents-md'), reason: 'shadowed', cause: shadow });
    return [];
  });
}

function loadStart(workspace: Workspace, { folder: launchFolder, addDirs = [] }: Launch): Start {
  const mode = agentsMdMode(workspace, launchFolder);
  if (mode === 'nothing-at-all') return { delivered: [], omitted: [] };
  const walk = new Walk(workspace, launchFolder);
  const { home } = workspace;
  const users = home
    ? [...walk.file(join(home, '.claude/CLAUDE.md'), 'memory', true), ...walk.unscopedRules(home, true)]
    : [];
  const loadFolder = (folder: string) => [
    ...walk.file(join(folder, 'CLAUDE.md'), 'memory'),
    ...walk.file(join(folder, '.claude/CLAUDE.md'), 'memory'),
    ...walk.unscopedRules(folder),
    ...walk.file(join(folder, 'CLAUDE.local.md'), 'memory'),
  ];
  const folders = foldersDownTo(launchFolder);
  const projects = folders.map(loadFolder);
  const added = addDirs.flatMap(loadFolder);
  const shadow = mode === 'fallback' ? projects.flat().find(({ source }) => source === 'memory')?.path : undefined;
  if (mode !== 'never') {
    folders.forEach((folder, index) => projects[index]!.push(...agentsMdOf(workspace, walk, folder, shadow)));
  }
  const delivered = [...users, ...projects.flat(), ...added, ...loadMemoryIndex(workspace, launchFolder)];
  return { delivered, omitted: walk.omitted, shadow };
}

const plainStart = memoizeByKey((workspace: Workspace, folder: string) => loadStart(workspace, { folder }));

function cutAt(delivery: Delivery, cap: number): Delivery {
  return delivery.text.length > cap ? { ...delivery, text: delivery.text.slice(0, cap), truncated: true } : delivery;
}

/** One conversation with Claude Code. Making one is cheap, since the start set is worked out once a launch folder. */
export class Conversation {
  readonly start: Start;
  /** Paths that arrived on demand or were opened by a tool since the start or the last compaction. */
  #present = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launch,
  ) {
    this.start = launch.addDirs?.length ? loadStart(workspace, launch) : plainStart(workspace, launch.folder);
  }

  /** What arrives when the agent touches a file, which need not exist. */
  touch(path: string, tool: Tool = 'read'): Load {
    const behaviour = behaviourOf(this.workspace);
    const triggers = tool === 'read' || (tool === 'write' ? behaviour.writeTriggers : behaviour.catTriggers);
    const walk = new Walk(this.workspace, this.launch.folder);
    this.#present.add(path);
    const delivered = (triggers ? this.#find(walk, path, tool) : []).filter((file) => {
      const isInStart =
        behaviour.skipsStartFilesOnDemand && this.start.delivered.some((other) => other.path === file.path);
      if (isInStart || this.#present.has(file.path)) {
        walk.omitted.push({ ...file, reason: 'duplicate', cause: file.path });
        return false;
      }
      return this.#present.add(file.path);
    });
    return { delivered, omitted: walk.omitted };
  }

  /** Everything that is certain to be present after compaction. */
  compact(): Load {
    this.#present = new Set();
    return this.start;
  }

  #find(walk: Walk, path: string, tool: Tool): Delivery[] {
    const { workspace, launch } = this;
    const mode = agentsMdMode(workspace, launch.folder);
    const between = foldersDownTo(dirname(path), launch.folder);
    if (between.length === 0 || mode === 'nothing-at-all') return [];

    const { home } = workspace;
    const matchesRules = !launch.skipsScopedRules;
    const found = home && matchesRules ? walk.scopedRules(home, launch.folder, path, true) : [];
    const shadows = new Map<string, string | undefined>();
    for (const folder of between.slice(1)) {
      const memory = MEMORY_NAMES.flatMap((name) => walk.file(join(folder, name), 'memory'));
      shadows.set(folder, mode === 'fallback' ? (this.start.shadow ?? memory[0]?.path) : undefined);
      found.push(...memory, ...(matchesRules ? walk.nestedRules(folder, path) : walk.unscopedRules(folder)));
    }
    if (matchesRules)
      found.push(...foldersDownTo(launch.folder).flatMap((folder) => walk.scopedRules(folder, folder, path)));

    const windowCap = launch.smallWindow ? CAPS.onDemandCharactersInSmallWindow : CAPS.onDemandCharacters;
    const cap = behaviourOf(workspace).cutsOnDemandFiles ? windowCap : Infinity;
    const native = mode === 'never' || tool !== 'read' ? [] : [...shadows];
    return [
      ...found.map((file) => cutAt(file, cap)),
      ...native
        .flatMap(([folder, shadow]) => agentsMdOf(workspace, walk, folder, shadow))
        .map((file) => cutAt(file, CAPS.nestedAgentsMdCharacters)),
    ];
  }
}
