// Compiling the bundle takes longer than linting a small repository, so the build stores V8's bytecode beside it.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';

type Bundle = (require: NodeJS.Require, dirname: string) => void;

/** Bytecode is good for one build of Node only. Any other compiles the source as usual. */
export function cacheFileIn(dist: string): string {
  return path.join(dist, `command-${process.version}-${process.platform}-${process.arch}.bin`);
}

export function loadCommand(dist: string): { script: vm.Script; run: () => void } {
  const filename = path.join(dist, 'command.cjs');
  const cachedData = fs.existsSync(cacheFileIn(dist)) ? fs.readFileSync(cacheFileIn(dist)) : undefined;
  const source = `(function (require, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`;
  const script = new vm.Script(source, { filename, cachedData });
  const bundle = script.runInThisContext() as Bundle;
  return { script, run: () => bundle(createRequire(filename), dist) };
}
