// Times a lint through each interface on full checkouts: whole processes, and a changed buffer in a running one.
// Usage: npm run bench:interfaces -- CHECKOUT...
import fs from 'node:fs';
import path from 'node:path';
import { ESLint } from 'eslint';
import type Plugin from '../packages/eslint-plugin/src/index.ts';
import { bin, projectRoot } from '../test/support/cli.ts';
import { printCheckoutTable } from './checkout-table.ts';
import { median, printRow, timeSideBySide } from './measure.ts';

const KEYSTROKES = 21;
const { default: claudeLint } = (await import(`${projectRoot}dist/eslint.js`)) as { default: typeof Plugin };

function processesIn(scratch: string) {
  const config = path.join(scratch, 'eslint.config.mjs');
  fs.writeFileSync(
    config,
    `import plugin from '${projectRoot}dist/eslint.js';\nexport default plugin.configs.recommended;\n`,
  );
  return {
    command: { command: [process.execPath, bin] },
    api: { command: [process.execPath, '--eval', `import('${projectRoot}dist/index.js').then(({ lint }) => lint())`] },
    eslint: { command: [process.execPath, `${projectRoot}node_modules/eslint/bin/eslint.js`, '--config', config, '.'] },
  };
}

/** Where the root has no main file, the editor has a new one open. */
function largestRootFile(repo: string): { filePath: string; saved: string } {
  const [largest] = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']
    .map((name) => path.join(repo, name))
    .flatMap((file) => (fs.existsSync(file) ? fs.realpathSync(file) : []))
    .map((filePath) => ({ filePath, saved: fs.readFileSync(filePath, 'utf8') }))
    .sort((a, b) => b.saved.length - a.saved.length);
  return largest ?? { filePath: path.join(repo, 'AGENTS.md'), saved: '' };
}

async function timeTyping(cwd: string): Promise<number> {
  const { filePath, saved } = largestRootFile(cwd);
  const times: number[] = [];
  for (let typed = 0; typed < KEYSTROKES; typed++) {
    const start = performance.now();
    // Editors make a new ESLint for each lint, as this does.
    const eslint = new ESLint({ cwd, overrideConfigFile: true, overrideConfig: claudeLint.configs.recommended });
    await eslint.lintText(`${saved}\nTyped ${'x'.repeat(typed)}\n`, { filePath });
    times.push(performance.now() - start);
  }
  return median(times);
}

const checkouts = process.argv.slice(2);
const headings = ['Command (ms)', 'API (ms)', 'eslint . (ms)', 'Editor (ms)', 'Editor / command'];
const columns = await printCheckoutTable(checkouts, headings, async (tree) => {
  const { command, api, eslint } = timeSideBySide(processesIn(tree.base), tree, 3);
  const editor = await timeTyping(tree.repo);
  return [command, api, eslint, editor, editor / command];
});
printRow('Most', ...columns.map((column) => Math.max(...column)));
