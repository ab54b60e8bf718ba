import { entriesReaching, isWithin, ownerOf, pathsOf, type Plan, type Workspace } from '@claude-lint/core';
import type { Problem } from './problems.ts';

/** The part of a workspace that the user asked about. */
export class Selection {
  readonly #folders: string[];
  readonly #files: Set<string>;
  readonly #foldersOfFiles: Set<string>;

  constructor(
    private readonly workspace: Workspace,
    paths: readonly string[],
  ) {
    const files = paths.filter((path) => workspace.kindOf(path) !== 'folder');
    this.#folders = paths.length > 0 ? paths.filter((path) => workspace.kindOf(path) === 'folder') : ['/'];
    this.#files = new Set(files.flatMap((path) => [path, workspace.realPath(path) ?? path]));
    this.#foldersOfFiles = new Set([...this.#files].map(ownerOf));
    // The user's own files belong to a lint of the whole repository.
    if (this.#folders.includes(workspace.root)) this.#folders = ['/'];
  }

  /** Whether a problem stands in, or is caused by, a chosen file. */
  includes({ finding }: Problem): boolean {
    const involved = [finding.path, ...(finding.causes ?? [])];
    if (involved.some((path) => this.#has(path))) return true;
    return entriesReaching(this.workspace, [finding.path]).some((entry) => this.#files.has(entry));
  }

  /** Whether a plan concerns the choice and stays within the chosen folders, so that no wider change starts. */
  allows(problem: Problem, plan: Plan): boolean {
    const paths = pathsOf(plan);
    const staysWithin = paths.every((path) => this.#has(path) || this.#foldersOfFiles.has(ownerOf(path)));
    return staysWithin && (this.includes(problem) || paths.some((path) => this.#has(path)));
  }

  #has(path: string): boolean {
    return this.#files.has(path) || this.#folders.some((folder) => isWithin(folder, path));
  }
}
