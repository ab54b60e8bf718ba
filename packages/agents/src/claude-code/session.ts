import {
  type Delivery,
  dirname,
  extname,
  foldersDownTo,
  isWithin,
  join,
  type Launch,
  type Load,
  memoizeByKey,
  type Session,
  type Workspace,
} from '@claude-lint/core';
import { Known, nestedAgentsMd, shadowFor, withAgentsMd } from './agents-md.ts';
import { loadMemoryIndex } from './auto-memory.ts';
import { CAPS } from './caps.ts';
import { settingsFor } from './settings.ts';
import { isAroundWorktree, startFolders } from './start-folders.ts';
import { claudeUserFolder } from './user-folder.ts';
import { behaviourOf } from './versions.ts';
import { memoryPathsIn, Walk } from './walk.ts';

/** How the agent comes to touch a file. */
export type Tool = 'read' | 'write' | 'cat';

interface Start extends Load {
  /** The project's first memory file, which turns native AGENTS.md off for the whole conversation. */
  shadow?: string;
  names: ReadonlySet<string>;
  known: Known;
}

/** The Read tool refuses these, so that nothing loads. */
const BINARY_EXTENSIONS = new Set(
  `bmp ico tiff tif avif heic mp4 mov avi mkv webm wmv flv m4v mpeg mpg mp3 wav ogg flac aac m4a wma aiff opus zip tar
  gz bz2 7z rar xz z tgz iso exe dll so dylib bin o a obj lib app msi deb rpm doc docx xls xlsx ppt pptx odt ods odp ttf
  otf woff woff2 eot pyc pyo class jar war ear node wasm rlib sqlite sqlite3 db mdb idx psd ai eps sketch fig xd blend
  3ds max swf fla lockb dat data parquet npy`.split(/\s+/),
);

/** The names by which a file counts as present. A link to a file is not one of that file's names. */
function namesOf(workspace: Workspace, { path }: Delivery): string[] {
  const isMemory = /\/CLAUDE(?:\.local)?\.md$/.test(path);
  return isMemory && behaviourOf(workspace).seesThroughFolderLinks ? [path, workspace.placeOf(path)!] : [path];
}

export function hasBinaryExtension(path: string): boolean {
  return BINARY_EXTENSIONS.has(extname(path).slice(1).toLowerCase());
}

function loadStart(workspace: Workspace, { folder: launchFolder, addDirs = [] }: Launch): Start {
  const userFolder = claudeUserFolder(workspace);
  const { loadsStartFiles: loads, loadsAddedFolders } = settingsFor(workspace, launchFolder);
  const walk = new Walk(workspace, launchFolder);
  const loadShared = (folder: string) => [
    ...walk.file(join(folder, 'CLAUDE.md'), 'memory'),
    ...walk.file(join(folder, '.claude/CLAUDE.md'), 'memory'),
    ...walk.unscopedRules(folder),
  ];
  const loadFolder = (folder: string) => [
    ...(isAroundWorktree(workspace, folder) ? [] : loadShared(folder)),
    ...walk.file(join(folder, 'CLAUDE.local.md'), 'memory'),
  ];
  const users =
    userFolder && loads
      ? [...walk.file(join(userFolder, 'CLAUDE.md'), 'memory', true), ...walk.unscopedRules(userFolder, true)]
      : [];
  const projects = loads
    ? [...foldersDownTo(launchFolder), ...(loadsAddedFolders ? addDirs : [])].flatMap(loadFolder)
    : [];
  const known = new Known().add(users, { comparesText: false }).add(projects);
  const shadow = shadowFor(workspace, launchFolder);
  const merged = withAgentsMd(workspace, launchFolder, projects, known, shadow);
  const delivered = [...users, ...merged.delivered, ...loadMemoryIndex(workspace, launchFolder)];
  return {
    delivered,
    omitted: [...walk.omitted, ...merged.omitted],
    shadow,
    names: new Set(delivered.flatMap((file) => namesOf(workspace, file))),
    known: known.add(merged.delivered),
  };
}

const plainStart = memoizeByKey((workspace: Workspace, folder: string) => loadStart(workspace, { folder }));

/** The cut falls at a line's end, if there is one. */
export function cutAt(file: Delivery, cap: number): Delivery {
  if (file.text.length <= cap) return file;
  const lineEnd = file.text.lastIndexOf('\n', cap);
  return { ...file, text: file.text.slice(0, lineEnd > 0 ? lineEnd : cap).trimEnd(), truncated: true };
}

/** One conversation with Claude Code. Making one is cheap, since the start set is worked out once a launch folder. */
export class ClaudeSession implements Session {
  readonly start: Start;
  // Each of these holds what came since the start or the last compaction.
  readonly #opened = new Set<string>();
  readonly #arrived = new Set<string>();
  /** Native AGENTS.md files and their imports are counted apart from the rest. */
  readonly #arrivedNatively = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launch,
  ) {
    this.start = launch.addDirs?.length ? loadStart(workspace, launch) : plainStart(workspace, launch.folder);
  }

  readonly read = (path: string): Load => this.touch(path);

  /** What arrives when the agent touches a file, which need not exist. */
  touch(path: string, tool: Tool = 'read'): Load {
    const { workspace, launch } = this;
    const load: Load = { delivered: [], omitted: [] };
    if (!this.canTouch(path, tool)) return load;
    const add = ({ delivered, omitted }: Load, isNew: (file: Delivery) => boolean) => {
      load.omitted.push(...omitted);
      for (const file of delivered) {
        if (isNew(file)) load.delivered.push(file);
        else load.omitted.push({ ...file, reason: 'duplicate', cause: file.path });
      }
    };

    const behaviour = behaviourOf(workspace);
    const nested = foldersDownTo(dirname(path), launch.folder).slice(1);
    this.#opened.add(path);
    if (tool === 'read' || (tool === 'write' ? behaviour.writeTriggers : behaviour.catTriggers)) {
      add(this.#findMemory(path, nested), (file) => this.#arrives(file));
    }
    if (tool === 'read') {
      this.#arrivedNatively.add(path);
      add(
        nestedAgentsMd(workspace, launch.folder, nested, this.start),
        (file) => !this.#arrivedNatively.has(file.path) && Boolean(this.#arrivedNatively.add(file.path)),
      );
    }
    return load;
  }

  /** Everything that is certain to be present after compaction. */
  compact(): Load {
    for (const paths of [this.#opened, this.#arrived, this.#arrivedNatively]) paths.clear();
    return this.start;
  }

  /** Whether a file that was found on demand is new to the conversation, which from then on has it. */
  #arrives(file: Delivery): boolean {
    const names = namesOf(this.workspace, file);
    const { skipsStartFilesOnDemand } = behaviourOf(this.workspace);
    const isPresent = (name: string) =>
      this.#arrived.has(name) || (skipsStartFilesOnDemand && this.start.names.has(name));
    if (this.#opened.has(file.path) || names.some(isPresent)) return false;
    for (const name of names) this.#arrived.add(name);
    return true;
  }

  /** False where the tool refuses the file, or nothing loads on demand for it. */
  canTouch(path: string, tool: Tool): boolean {
    const { workspace, launch } = this;
    const { isDenied, loadsOnDemand } = settingsFor(workspace, launch.folder);
    if (tool === 'read' && hasBinaryExtension(path)) return false;
    const realPath = workspace.realPath(path) ?? workspace.placeOf(path) ?? path;
    return loadsOnDemand && isWithin(launch.folder, path) && isWithin(launch.folder, realPath) && !isDenied(path);
  }

  #findMemory(path: string, nested: string[]): Load {
    const { workspace, launch } = this;
    const userFolder = claudeUserFolder(workspace);
    const behaviour = behaviourOf(workspace);
    const walk = new Walk(workspace, launch.folder, 'on-demand');
    const matchesRules = !launch.skipsScopedRules;
    const found = userFolder && matchesRules ? walk.scopedRules(userFolder, launch.folder, path, true) : [];
    const worktree = behaviour.skipsWorktreeTops ? /^(.*\/\.claude)\/worktrees\/[^/]+(?=\/)/.exec(path) : null;
    for (const folder of nested) {
      if (worktree && isWithin(worktree[1]!, folder) && isWithin(folder, worktree[0])) continue;
      found.push(
        ...memoryPathsIn(workspace, folder).flatMap((memory) => walk.file(memory, 'memory')),
        ...(matchesRules ? walk.nestedRules(folder, path) : walk.unscopedRules(folder)),
      );
    }
    if (matchesRules) {
      found.push(...startFolders(workspace, launch.folder).flatMap((folder) => walk.scopedRules(folder, folder, path)));
    }

    const isSmall = settingsFor(workspace, launch.folder).hasSmallWindow;
    const windowCap = isSmall ? CAPS.onDemandCharactersInSmallWindow : CAPS.onDemandCharacters;
    const cap = behaviour.cutsOnDemandFiles ? windowCap : Infinity;
    const tagEscape = behaviour.escapesTagsOnDemand ? 'backslash' : undefined;
    return { delivered: found.map((file) => ({ ...cutAt(file, cap), tagEscape })), omitted: walk.omitted };
  }
}
