// Runs the built command and ESLint's as a process would, in a thread that has loaded and compiled them already.
const { Console } = require('node:console');
const fs = require('node:fs');
const path = require('node:path');
const { Writable } = require('node:stream');
const vm = require('node:vm');
const { createRequire } = require('node:module');
const { runAsWorker } = require('synckit');

const bundles = new Map();

/** The bundle is evaluated anew each time, so no run sees the state of another. */
async function runBundle(file, argv, streams) {
  if (!bundles.has(file)) {
    const source = fs.readFileSync(file, 'utf8');
    bundles.set(file, vm.compileFunction(source, ['module', 'require', '__dirname', 'process'], { filename: file }));
  }
  const own = Object.create(process, Object.getOwnPropertyDescriptors({ argv, ...streams, exitCode: undefined }));
  const bundle = {};
  bundles.get(file)(bundle, createRequire(file), path.dirname(file), own);
  await bundle.exports.main(argv.slice(2));
  return own.exitCode ?? 0;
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
