import { expect, test } from 'vitest';
import { temporaryTree, workspaceOf } from '../../test/support/tree.ts';
import { MIRROR_NOTE } from '../layout/mirror.ts';
import { anyGeneratorOf, generatorOf } from './generated.ts';

type Files = Record<string, string>;

function sourceOf(files: Files, name: string, ask = generatorOf) {
  const workspace = workspaceOf(temporaryTree({ files: { 'CLAUDE.md': 'Use pnpm.\n', ...files }, git: false }));
  return ask(workspace, workspace.pathOf(name));
}

const scripts = (command: string) => ({ 'package.json': JSON.stringify({ scripts: { a: command } }) });
const ruler = (agents: string) => ({ '.ruler/a.md': 'A.\n', '.ruler/ruler.toml': `default_agents = ["${agents}"]\n` });
const rulesync = (tool: string) => ({
  '.rulesync/rules/a.md': 'A.\n',
  'rulesync.jsonc': `// c\n{"targets":["${tool}"]}`,
});

test.for<[Files, string, string | undefined]>([
  [ruler('claude'), 'CLAUDE.md', '.ruler/'],
  [ruler('claude'), 'AGENTS.md', undefined],
  [ruler('claude'), 'api/CLAUDE.md', undefined],
  [ruler('codex'), 'CLAUDE.md', undefined],
  [ruler('codex'), 'AGENTS.md', '.ruler/'],
  [{ ...ruler('codex'), 'AGENTS.md': 'By hand.\n' }, 'AGENTS.md', undefined],
  [{ ...ruler('codex'), 'CLAUDE.md': '\n\n<!-- Source: .ruler/a.md -->\n\nA.\n' }, 'CLAUDE.md', '.ruler/'],
  [rulesync('claudecode'), 'CLAUDE.md', '.rulesync/rules/'],
  [rulesync('*'), 'AGENTS.md', '.rulesync/rules/'],
  [rulesync('cursor'), 'CLAUDE.md', undefined],
  [rulesync('claudecode'), '.claude/rules/a.md', '.rulesync/rules/a.md'],
  [rulesync('claudecode'), '.claude/rules/b.md', undefined],
  [{ '.gitattributes': '/CLAUDE.md linguist-generated=true\r\n' }, 'CLAUDE.md', 'its source'],
  [{ '.gitattributes': '*.md linguist-generated\nCLAUDE.md -linguist-generated\n' }, 'CLAUDE.md', undefined],
  [{ 'AGENTS.md': '<!-- Generated from CLAUDE.md. Do not edit. -->\n\nUse pnpm.\n' }, 'AGENTS.md', 'CLAUDE.md'],
  [{ 'CLAUDE.md': `${MIRROR_NOTE}\n\nUse pnpm.\n` }, 'CLAUDE.md', undefined],
  [scripts('cp CLAUDE.md AGENTS.md'), 'AGENTS.md', 'CLAUDE.md'],
  [scripts('cp CLAUDE.md AGENTS.md'), 'CLAUDE.md', undefined],
  [scripts('cat docs/*.md > api/CLAUDE.md'), 'api/CLAUDE.md', 'what package.json makes it from'],
  [scripts('cp CLAUDE.md dist/CLAUDE.md && prettier -w CLAUDE.md'), 'CLAUDE.md', undefined],
  [{ Makefile: 'sync:\n\t@cp AGENTS.md CLAUDE.md\n' }, 'CLAUDE.md', 'AGENTS.md'],
  [scripts('cp "$PWD/AGENTS.md" "$PWD"/CLAUDE.md'), 'CLAUDE.md', 'AGENTS.md'],
  [scripts('cp AGENTS.md CLAUDE.md 2>/dev/null # in sync'), 'CLAUDE.md', 'AGENTS.md'],
  [scripts('sed "s/Codex/Claude Code/; s/a/b/" AGENTS.md > CLAUDE.md'), 'CLAUDE.md', 'AGENTS.md'],
  [scripts('cat notes.md >> CLAUDE.md'), 'CLAUDE.md', undefined],
  [{ Makefile: 'help:\n\t@echo "AGENTS.md > CLAUDE.md"\n# cp a CLAUDE.md\n' }, 'CLAUDE.md', undefined],
])('with %j, the source of %s is %s', ([files, name, source]) => {
  expect(sourceOf(files, name)).toBe(source);
});

test.for<[string, string, boolean]>([
  ['scripts/sync-docs.sh', 'OUT="$ROOT_DIR/CLAUDE.md"\ncat docs/*.md > "$OUT"\n', true],
  ['scripts/gen.mjs', "const out = path.join(root, 'CLAUDE.md');\nfs.writeFileSync(out, text);\n", true],
  ['tools/build_agents.py', '(ROOT / "CLAUDE.md").write_text(text)\n', true],
  ['scripts/gen.mjs', "execSync('cp docs/guide.md CLAUDE.md', { cwd: 'a b' });\n", true],
  ['.husky/pre-commit', 'cp docs/guide.md CLAUDE.md\n', true],
  ['scripts/sync-docs.sh', 'cp docs/guide.md "$TARGET/CLAUDE.md"\n', false],
  ['scripts/gen.mjs', "fs.writeFileSync(path.join(project, 'CLAUDE.md'), text);\n", false],
  ['scripts/gen.mjs', "fs.writeFileSync('CLAUDE.md', update(fs.readFileSync('CLAUDE.md')));\n", false],
  ['scripts/install-agents.sh', 'cp guide.md CLAUDE.md\n', false],
])('whether %s with %j generates CLAUDE.md: %s', ([script, code, generates]) => {
  const source = generates ? `what ${script} makes it from` : undefined;
  expect(sourceOf({ [script]: code }, 'CLAUDE.md', anyGeneratorOf)).toBe(source);
});
