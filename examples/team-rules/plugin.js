// claude-lint --plugin examples/team-rules/plugin.js
import { defineRule } from 'claude-lint';

const TEST_COMMAND = /\b(?:npm|pnpm|yarn|bun|turbo)\b.{0,80}\btest\b/;

function hasTestScript(project, folder) {
  try {
    return JSON.parse(project.read(`${folder}/package.json`) ?? '{}').scripts?.test !== undefined;
  } catch {
    // A broken manifest is another tool's to report.
    return false;
  }
}

/** For each instruction file, the packages that lack a test command and have no nearer file to put one in. */
function findGaps(project) {
  const gaps = new Map();
  for (const folder of project.packages.filter((name) => hasTestScript(project, name))) {
    for (const agent of project.agents) {
      const files = project.receives({ agent, from: folder });
      if (files.some(({ text }) => TEST_COMMAND.test(text))) continue;
      const nearest = files.findLast(({ path, importedBy }) => !importedBy && !path.includes('.claude/rules/'));
      if (nearest) gaps.set(nearest.path, (gaps.get(nearest.path) ?? new Set()).add(folder));
    }
  }
  return gaps;
}

// A rule runs once a file, and the answer is the same for all of them.
const gapsByProject = new WeakMap();

const namesTestCommand = defineRule({
  meta: {
    docs: { description: "Every package's start set names its test command." },
    messages: { missing: 'An agent started in `{{folder}}` is not told how to run its tests. Name the command here.' },
  },
  create: (context) => ({
    root(node) {
      const { project, file } = context;
      if (!gapsByProject.has(project)) gapsByProject.set(project, findGaps(project));
      for (const folder of gapsByProject.get(project).get(file) ?? []) {
        context.report({ node: node.children[0] ?? node, messageId: 'missing', data: { folder } });
      }
    },
  }),
});

export default { meta: { name: 'team' }, rules: { 'names-test-command': namesTestCommand } };
