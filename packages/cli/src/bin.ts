#!/usr/bin/env node
import fs from 'node:fs';
import path from 'node:path';
import type { Main } from './command.ts';
import { loadCached } from './compile-cache.ts';
import { EDIT_FLAG, instructionEditIn, readEvent } from './hook/edit-event.ts';
import { bundleFor, subcommandIn } from './subcommands.ts';

if (process.argv.slice(2).join(' ') === `hook ${EDIT_FLAG}` && !fs.fstatSync(0).isCharacterDevice()) {
  const event = readEvent();
  if (!instructionEditIn(event)) process.exit();
  process.argv.push(event);
}

const args = process.argv.slice(2);
const { exports, keep } = loadCached(path.join(import.meta.dirname, bundleFor(args)), subcommandIn(args) ?? 'lint');

void (exports as { main: Main }).main(args).then((hasRun) => {
  if (hasRun) keep();
});

// All output is written by now, and an orderly teardown would only free memory.
process.once('beforeExit', () => process.exit());
