// The instruction files that only other agents read, known by their names.
import { isOwn, ofListing, type Workspace } from '@claude-lint/core';

export const OTHER_AGENTS_FILE =
  /(?:^|\/)(?:GEMINI\.md|\.(?:cursor|windsurf|cline|roo)rules|\.github\/copilot-instructions\.md|\.(?:clinerules|agents|codex|cursor|gemini|opencode|windsurf|roo|kiro|junie|continue|github\/(?:instructions|prompts|agents|skills))\/.*\.mdc?)$/;

const otherAgentsNames = ofListing((names) => names.filter((name) => OTHER_AGENTS_FILE.test(name)));

export function otherAgentsFiles(workspace: Workspace) {
  return otherAgentsNames(workspace).flatMap((name) => {
    const path = workspace.pathOf(name);
    const document = workspace.entryAt(path) === 'file' && isOwn(workspace, path) && workspace.documentOf(path);
    return document && !document.excess ? { path, document } : [];
  });
}
