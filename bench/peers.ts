// Times a full lint against two other linters on the corpus.
// Usage: npm run bench -- [SHARED_FOLDER]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isolate } from '../scripts/isolate.ts';
import { readSnapshot, repositoryNames, withRepository } from '../test/corpus/repositories.ts';
import { bin } from '../test/support/cli.ts';
import { geometricMean, printRow, timeSideBySide } from './measure.ts';

const PEERS = ['claude-code-lint@0.5.0', '@yawlabs/ctxlint@0.14.1'];
const [shared = '../shared'] = process.argv.slice(2);

const scratch = path.join(os.tmpdir(), 'claude-lint-peers');
const peer = (name: string) => path.join(scratch, 'node_modules/.bin', name);
if (!fs.existsSync(peer('ctxlint')))
  execFileSync('npm', ['install', '--prefix', scratch, '--ignore-scripts', ...PEERS], { stdio: 'ignore' });
isolate();

const subjects = {
  ours: { command: [process.execPath, bin] },
  claudelint: { command: [process.execPath, peer('claudelint'), 'validate-claude-md'] },
  ctxlint: { command: [process.execPath, peer('ctxlint')] },
};

printRow('Repository', 'claude-lint (ms)', 'claudelint (ms)', 'ctxlint (ms)', 'Times faster');
const rows: number[][] = [];
for (const name of repositoryNames(shared)) {
  const { ours, claudelint, ctxlint } = await withRepository(readSnapshot(shared, name), (tree) =>
    timeSideBySide(subjects, tree, 5),
  );
  rows.push([ours, claudelint, ctxlint, Math.min(claudelint, ctxlint) / ours]);
  printRow(name.replace('__', '/'), ...rows.at(-1)!);
}
printRow('Geometric mean', ...[0, 1, 2, 3].map((column) => geometricMean(rows.map((row) => row[column]!))));
printRow('Least', '', '', '', Math.min(...rows.map((row) => row[3]!)));
