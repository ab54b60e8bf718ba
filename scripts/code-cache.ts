// V8 compiles a function when it is first called, so the commands are run once before their bytecode is stored.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { cacheFileIn, loadCommand } from '../packages/cli/src/code-cache.ts';

const dist = path.resolve('dist');
const { script, run } = loadCommand(dist);
process.chdir('examples/monorepo');
for (const args of [[], ['--format', 'json'], ['--diff'], ['explain']]) {
  await setImmediate();
  process.argv.splice(2, Infinity, ...args);
  run();
  await once(process, 'beforeExit');
}
fs.writeFileSync(cacheFileIn(dist), script.createCachedData());
process.exitCode = 0;
