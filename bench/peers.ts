// Times a full lint against two other linters on the corpus.
// Usage: npm run bench -- [SHARED_FOLDER]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isolate } from '../scripts/isolate.ts';
import { bin } from '../test/support/cli.ts';
import { printCorpusTable } from './corpus-table.ts';
import { printRow, timeSideBySide } from './measure.ts';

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

const headings = ['claude-lint (ms)', 'claudelint (ms)', 'ctxlint (ms)', 'Times faster'];
const columns = await printCorpusTable(shared, headings, (tree) => {
  const { ours, claudelint, ctxlint } = timeSideBySide(subjects, tree, 5);
  return [ours, claudelint, ctxlint, Math.min(claudelint, ctxlint) / ours];
});
printRow('Least', '', '', '', Math.min(...columns.at(-1)!));
