import { outputOf } from './binary.ts';
import { withTree, type LaidOutTree, type TreeSpec } from './tree.ts';

/** The instruction text that Codex puts in its prompt, for a tree that is on disk already. */
async function observeCodex(binary: string, tree: LaidOutTree): Promise<string> {
  const output = await outputOf(binary, ['debug', 'prompt-input', 'hello'], tree);
  const messages = JSON.parse(output) as { content?: { text?: string }[] }[];
  const prompt = messages.flatMap(({ content = [] }) => content.map((block) => block.text)).join('\n');
  return /<INSTRUCTIONS>(.*)<\/INSTRUCTIONS>/s.exec(prompt)?.[1]?.trim() ?? '';
}

export function probeCodex(binary: string, spec: TreeSpec): Promise<string> {
  return withTree(spec, (tree) => observeCodex(binary, tree));
}
