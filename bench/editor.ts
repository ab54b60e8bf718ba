// Times a lint of a changed buffer in a running process against a whole run of the command.
// Usage: tsx bench/editor.ts REPOSITORY...
import fs from 'node:fs';
import path from 'node:path';
import { ESLint } from 'eslint';
import type Plugin from '../packages/eslint-plugin/src/eslint.ts';
import { cli, projectRoot } from '../test/support/cli.ts';

const { default: claudeLint } = (await import(`${projectRoot}dist/eslint.js`)) as { default: typeof Plugin };

async function median(times: number, work: (round: number) => unknown): Promise<number> {
  const samples: number[] = [];
  for (let round = 0; round < times; round++) {
    const started = performance.now();
    await work(round);
    samples.push(performance.now() - started);
  }
  return samples.sort((a, b) => a - b)[times >> 1]!;
}

for (const cwd of process.argv.slice(2).map((folder) => path.resolve(folder))) {
  const [filePath] = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']
    .map((name) => path.join(cwd, name))
    .flatMap((file) => (fs.existsSync(file) ? fs.realpathSync(file) : []))
    .sort((a, b) => fs.statSync(b).size - fs.statSync(a).size);
  if (!filePath) throw new Error(`${cwd} has no memory file at its root.`);
  const saved = fs.readFileSync(filePath, 'utf8');
  // Editors make a new ESLint for each lint, as this does.
  const type = (round: number) =>
    new ESLint({ cwd, overrideConfigFile: true, overrideConfig: claudeLint.configs.recommended }).lintText(
      `${saved}\nTyped ${'x'.repeat(round)}\n`,
      { filePath },
    );
  const cold = await median(5, () => cli([], { cwd }));
  const warm = await median(21, type);
  console.log(`${cwd}\tcommand ${cold.toFixed(0)} ms\teditor ${warm.toFixed(1)} ms\t${(warm / cold).toFixed(3)}`);
}
