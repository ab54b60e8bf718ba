// Times a lint of a changed buffer in a running process against a whole run of the command, on the corpus.
// Usage: npm run bench:editor -- [SHARED_FOLDER]
import fs from 'node:fs';
import path from 'node:path';
import { ESLint } from 'eslint';
import type Plugin from '../packages/eslint-plugin/src/eslint.ts';
import { readSnapshot, repositoryNames, withRepository } from '../test/corpus/repositories.ts';
import { bin, projectRoot } from '../test/support/cli.ts';
import { geometricMean, median, printRow, timeSideBySide } from './measure.ts';

const KEYSTROKES = 21;
const { default: claudeLint } = (await import(`${projectRoot}dist/eslint.js`)) as { default: typeof Plugin };

function largestRootFile(repo: string): string {
  return ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']
    .map((name) => path.join(repo, name))
    .flatMap((file) => (fs.existsSync(file) ? fs.realpathSync(file) : []))
    .sort((a, b) => fs.statSync(b).size - fs.statSync(a).size)[0]!;
}

async function timeTyping(cwd: string): Promise<number> {
  const filePath = largestRootFile(cwd);
  const saved = fs.readFileSync(filePath, 'utf8');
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

const [shared = '../shared'] = process.argv.slice(2);
printRow('Repository', 'Command (ms)', 'Editor (ms)', 'Editor / command');
const rows: number[][] = [];
for (const name of repositoryNames(shared)) {
  const row = await withRepository(readSnapshot(shared, name), async (tree) => {
    const { cold } = timeSideBySide({ cold: { command: [process.execPath, bin] } }, tree, 5);
    const warm = await timeTyping(tree.repo);
    return [cold, warm, warm / cold];
  });
  rows.push(row);
  printRow(name.replace('__', '/'), ...row);
}
printRow('Geometric mean', ...[0, 1, 2].map((column) => geometricMean(rows.map((row) => row[column]!))));
