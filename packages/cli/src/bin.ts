#!/usr/bin/env node
import v8 from 'node:v8';
import { loadCommand } from './code-cache.ts';

loadCommand(import.meta.dirname).run();

// V8's defaults suit a process that runs for long. These are set last, while the command waits for its first
// turn, because V8 rejects stored bytecode, Node's own included, once a flag has changed.

// Most patterns run a few times only, so compiling each once is cheaper than twice.
v8.setFlagsFromString('--no-regexp-tier-up');
// A lint is mostly over before optimised code or short pauses would pay. Later versions of V8 tune this otherwise.
if (process.version.startsWith('v20.')) v8.setFlagsFromString('--interrupt-budget=1000000 --no-incremental-marking');

// All output is written by now, and an orderly teardown would only free memory.
process.once('beforeExit', () => process.exit());
