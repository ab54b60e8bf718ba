// Times a full lint against two other linters on full checkouts.
// Usage: npm run bench -- CHECKOUT...
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isIsolated, isolate } from '../scripts/isolate.ts';
import { printCheckoutTable } from './checkout-table.ts';
import { printRow, timeSideBySide } from './measure.ts';

const PEERS = ['claude-code-lint@0.5.0', '@yawlabs/ctxlint@0.14.1'];
const checkouts = process.argv.slice(2);

const scratch = path.join(os.tmpdir(), 'claude-lint-peers');
fs.mkdirSync(scratch, { recursive: true });
const npm = (...args: string[]) => execFileSync('npm', [...args, '--silent', '--ignore-scripts'], { encoding: 'utf8' });
// Isolating runs this script again, with no network.
if (!isIsolated()) {
  const tarball = npm('pack', '--pack-destination', scratch).trim().split('\n').at(-1)!;
  npm('install', '--prefix', scratch, path.join(scratch, tarball), ...PEERS);
}
isolate();

const installed = (name: string) => [process.execPath, path.join(scratch, 'node_modules/.bin', name)];
const subjects = {
  ours: { command: installed('claude-lint') },
  withoutGit: { command: [...installed('claude-lint'), '--skip', 'no-stale-references'] },
  start: { command: [...installed('claude-lint'), '--version'] },
  claudelint: { command: [...installed('claudelint'), 'validate-claude-md'] },
  ctxlint: { command: installed('ctxlint'), limit: 1500 },
};

const headings = [
  'claude-lint (ms)',
  'claudelint (ms)',
  'ctxlint (ms)',
  'Times faster',
  'Without no-stale-references',
  'Only --version',
];
const columns = await printCheckoutTable(checkouts, headings, (tree) => {
  const { ours, withoutGit, start, claudelint, ctxlint } = timeSideBySide(subjects, tree, 3);
  const peer = Math.min(claudelint, ctxlint);
  return [ours, claudelint, ctxlint, peer / ours, peer / withoutGit, peer / start];
});
printRow('Least', '', '', '', ...columns.slice(-3).map((column) => Math.min(...column)));
