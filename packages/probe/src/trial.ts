import { type Observation, type Scenario, toRecording } from './case.ts';
import { observeClaude, type RequestListener } from './claude.ts';
import { compare, type Difference } from './compare.ts';
import { minimise } from './minimise.ts';
import { predict } from './predict.ts';
import { withTree } from './tree.ts';

/** Runs a scenario through Claude Code, and through the loader for `version`, in one temporary tree. */
export function trial(
  binary: string,
  scenario: Scenario,
  version: string,
  onRequest?: RequestListener,
): Promise<{ observation: Observation; differences: Difference[] }> {
  return withTree(scenario, async (tree) => {
    const prediction = predict(scenario, tree, version, true);
    const observation = await observeClaude(binary, tree, scenario, onRequest);
    return { observation, differences: compare(prediction, observation, scenario.steps) };
  });
}

/** The smallest scenario that still shows one difference of a trial, with what the agent sends for it. */
export async function smallestCase(binary: string, scenario: Scenario, version: string, difference: Difference) {
  const signOf = (other: Difference) => `${other.kind} ${'path' in other ? other.path : ''}`;
  const small = await minimise(scenario, async (candidate) => {
    const { differences } = await trial(binary, candidate, version);
    return differences.map(signOf).includes(signOf(difference));
  });
  return { scenario: small, recording: toRecording((await trial(binary, small, version)).observation) };
}
