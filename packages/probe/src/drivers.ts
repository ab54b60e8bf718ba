import { outputOf, ProbeError } from './binary.ts';
import { type Case, recordText, toRecording } from './case.ts';
import { probeClaude } from './claude.ts';
import { probeCodex } from './codex.ts';
import { withTree } from './tree.ts';

/** How one real agent is recognised and recorded. */
interface Driver {
  /** The agent's id. */
  agent: string;
  /** What its answer to `--version` holds. */
  signature: string;
  record: (binary: string, spec: Case<unknown>) => Promise<unknown>;
}

export const drivers: readonly Driver[] = [
  { agent: 'claude', signature: 'Claude Code', record: (binary, spec) => probeClaude(binary, spec).then(toRecording) },
  { agent: 'codex', signature: 'codex', record: (binary, spec) => probeCodex(binary, spec).then(recordText) },
];

/** Asks a binary what it is. `binary` is an absolute path, or a name to look up in `PATH`. */
export async function identify(binary: string): Promise<Driver & { version: string }> {
  const answer = await withTree({ git: false }, (tree) => outputOf(binary, ['--version'], tree));
  const version = /\d{1,9}\.\d{1,9}\.\d{1,9}/.exec(answer)?.[0];
  const driver = drivers.find(({ signature }) => answer.includes(signature));
  if (version && driver) return { ...driver, version };
  throw new ProbeError(`${binary} is not an agent that can be probed.`);
}
