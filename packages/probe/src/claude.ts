import type { DeliveredFile, Observation, Scenario } from './case.ts';
import { Conversation } from './conversation.ts';
import type { MessagesRequest, ToolCall } from './mock-api.ts';
import { filesIn, skillsIn, textsIn } from './request.ts';
import { withTree, type LaidOutTree, type Step } from './tree.ts';

/** Called with the last request of the start (no step), and then of each step. */
export type RequestListener = (request: MessagesRequest, step?: Step) => void;

function toolCallFor({ read, write, bash }: Step, tree: LaidOutTree): ToolCall | undefined {
  if (read) return { name: 'Read', input: { file_path: tree.locate(read) } };
  if (write) return { name: 'Write', input: { file_path: tree.locate(write), content: 'x\n' } };
  return bash ? { name: 'Bash', input: { command: bash } } : undefined;
}

/** Runs Claude Code through a scenario in a tree that is on disk already. It runs whatever hooks the tree sets up. */
export async function observeClaude(
  binary: string,
  tree: LaidOutTree,
  scenario: Scenario,
  onRequest?: RequestListener,
): Promise<Observation> {
  const conversation = await Conversation.start(binary, tree, scenario);
  try {
    let request = await conversation.turn('hello');
    onRequest?.(request);
    let present = filesIn(request, tree);
    const observation: Observation = { start: present };
    if (scenario.skillPrefix) observation.skills = skillsIn(request, scenario.skillPrefix);

    const steps: DeliveredFile[][] = [];
    for (const step of scenario.steps ?? []) {
      const known = step.compact ? 0 : present.length;
      if (step.compact) await conversation.turn('/compact');
      request = await conversation.turn(step.say ?? 'go on', toolCallFor(step, tree));
      onRequest?.(request, step);
      present = filesIn(request, tree);
      steps.push(present.slice(known));
    }
    if (scenario.steps) observation.steps = steps;

    const lastText = textsIn(request).join('\n');
    if (scenario.probes) observation.seen = scenario.probes.filter((probe) => lastText.includes(probe));
    return observation;
  } finally {
    await conversation.end();
  }
}

/** Lays a scenario out in a temporary folder, and returns the full texts that Claude Code sends for it. */
export function probeClaude(binary: string, scenario: Scenario, onRequest?: RequestListener): Promise<Observation> {
  return withTree(scenario, (tree) => observeClaude(binary, tree, scenario, onRequest));
}
