import { Conversation, type Load, locate, openWorkspace, toNative } from '@claude-lint/core';
import { type Case, type LaidOutTree, type Observation, type Recording } from '@claude-lint/probe';

/** What the loader expects Claude Code to send for a case. */
export function predict(spec: Case, tree: LaidOutTree, claudeVersion: string): Observation {
  const workspace = openWorkspace(locate(tree.repo), { overrides: { claudeVersion }, user: tree.home });
  const args = spec.env?.CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD ? (spec.args ?? []) : [];
  const conversation = new Conversation(workspace, {
    folder: locate(tree.cwd),
    addDirs: args.filter((_, index) => args[index - 1] === '--add-dir').map((name) => locate(`${tree.cwd}/${name}`)),
    smallWindow: spec.env?.CLAUDE_CODE_DISABLE_1M_CONTEXT !== undefined,
  });
  const filesOf = ({ delivered }: Load) =>
    delivered.map(({ path, text, truncated, source }) => ({
      path: tree.nameOf(toNative(path)),
      text: text.replaceAll(tree.repo, '$REPO'),
      ...(truncated && source !== 'auto-memory' && { truncated }),
    }));
  const steps = spec.steps?.map(({ read, write, bash, compact }) => {
    const shown = /^cat (\S+)$/.exec(bash ?? '')?.[1];
    if (compact) return filesOf(conversation.compact());
    if (shown) return filesOf(conversation.touch(locate(`${tree.cwd}/${shown}`), 'cat'));
    const touched = read ?? write;
    return touched ? filesOf(conversation.touch(locate(tree.locate(touched)), read ? 'read' : 'write')) : [];
  });
  return { start: filesOf(conversation.start), steps };
}

/** The order among rules is the file system's, so a moment with several rules is compared as a set. */
export function comparable({ start, steps }: Recording): Recording {
  const ordered = (files: Recording['start']) =>
    files.filter(({ path }) => path.includes('rules/')).length > 1
      ? files.toSorted((a, b) => a.path.localeCompare(b.path))
      : files;
  return { start: ordered(start), steps: steps?.map(ordered) };
}
