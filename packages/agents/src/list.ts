import type { Agent } from '@claude-lint/core';
import { claudeCode } from './claude-code/agent.ts';
import { codex } from './codex/agent.ts';

/** Where two agents read a file, the earlier one says what kind of file it is. */
export const agents: readonly Agent[] = [claudeCode, codex];
