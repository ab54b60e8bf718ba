// The corpus is other people's text, so it is read from a folder outside the project and laid out only for a moment.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseJsonObject } from '@claude-lint/core';
import { type LaidOutTree, type TreeSpec, withTree } from '@claude-lint/probe';

export type Snapshot = TreeSpec & { files: Record<string, string> };

export function repositoryNames(shared: string): string[] {
  return fs.readdirSync(path.join(shared, 'corpus')).flatMap((file) => /^(.+)\.json\.gz$/.exec(file)?.[1] ?? []);
}

export function readSnapshot(shared: string, name: string): Snapshot {
  return JSON.parse(gunzipSync(fs.readFileSync(path.join(shared, 'corpus', `${name}.json.gz`))).toString()) as Snapshot;
}

/** For a tree that a real agent will run in: settings can name hooks and servers, so only what affects loading is kept. */
export function inert(snapshot: Snapshot): Snapshot {
  const files = Object.entries(snapshot.files).map(([name, text]) => {
    const isSettings = /(?:settings[^/]*|\.mcp)\.json$/.test(name);
    return [
      name,
      isSettings ? JSON.stringify({ claudeMdExcludes: parseJsonObject(text).claudeMdExcludes }) : text,
    ] as const;
  });
  return { ...snapshot, files: Object.fromEntries(files) };
}

/** Lays a snapshot out with every file tracked, for as long as `use` takes. */
export function withRepository<Result>(
  snapshot: TreeSpec,
  use: (tree: LaidOutTree) => Result | Promise<Result>,
): Promise<Result> {
  return withTree(snapshot, (tree) => {
    execFileSync('git', ['add', '--all', '--force'], { cwd: tree.repo, stdio: 'ignore' });
    return use(tree);
  });
}
