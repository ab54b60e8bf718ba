// Runs the built command and ESLint's as a process would, in a thread that has loaded and compiled them already.
const { Console } = require('node:console');
const fs = require('node:fs');
const path = require('node:path');
const { Writable } = require('node:stream');
const vm = require('node:vm');
const { createRequire } = require('node:module');
const { runAsWorker } = require('synckit');

const bundles = new Map();

/** The bundle is evaluated anew each time, so no run sees the state of another. It has ended once it sets its exit code. */
function runBundle(file, argv, streams) {
  if (!bundles.has(file)) {
    const source = fs.readFileSync(file, 'utf8');
    bundles.set(file, vm.compileFunction(source, ['require', '__dirname', 'process'], { filename: file }));
  }
  return new Promise((resolve) => {
    const own = Object.create(process, {
      ...Object.getOwnPropertyDescriptors({ argv, ...streams }),
      exitCode: { set: resolve },
    });
    bundles.get(file)(createRequire(file), path.dirname(file), own);
  });
}

/** What ESLint's own bin file does. */
function runESLint(file, argv, streams) {
  globalThis.console = new Console(streams);
  return require(file)
    .execute(argv)
    .catch((error) => {
      streams.stderr.write(error.stack);
      return 2;
    });
}

runAsWorker(async (kind, file, args, env) => {
  process.env = env;
  const printed = { stdout: '', stderr: '' };
  const collect = (name) =>
    new Writable({
      write(chunk, _, done) {
        printed[name] += chunk;
        done();
      },
    });
  const streams = { stdout: collect('stdout'), stderr: collect('stderr') };
  const status = await (kind === 'eslint' ? runESLint : runBundle)(file, [process.execPath, file, ...args], streams);
  return { status, ...printed };
});
