#!/usr/bin/env node
import { loadCommand } from './code-cache.ts';

loadCommand(import.meta.dirname).run();
