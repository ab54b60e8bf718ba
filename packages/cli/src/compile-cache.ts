// Node's compile cache, which it has from version 22.8 on, stores a file as it is straight after compiling, when V8
// has put off nearly all of its functions. Compiled again after a run, the file comes with those that the run used.
import fs from 'node:fs';
import type Module from 'node:module';
import path from 'node:path';

const ENABLED = 1;

/** Loads a bundle, from the cache if it is there. Otherwise `keep` puts it there, and is best called after a run. */
export function loadCached(bundle: string, purpose: string): { exports: unknown; keep: () => void } {
  // These are loaded only now, to keep the edit hook's early exit quick.
  const modules: typeof Module & { enableCompileCache?: (folder: string) => { status: number } } =
    process.getBuiltinModule('node:module');
  const temporary = process.getBuiltinModule('node:os').tmpdir();

  const load = modules.createRequire(bundle);
  const { ino, mtimeMs } = fs.statSync(bundle);
  const name = ['claude-lint', purpose, process.version, ino, mtimeMs].join('-');
  const folder = path.join(temporary, 'node-compile-cache', name);
  if (fs.existsSync(folder)) modules.enableCompileCache?.(folder);
  const keep = () => {
    if (modules.enableCompileCache?.(folder).status !== ENABLED) return;
    delete load.cache[bundle];
    load(bundle);
  };
  return { exports: load(bundle), keep };
}
