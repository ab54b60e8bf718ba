import { expect, test } from 'vitest';
import { copy, move, repositoryWith, stub } from '../../test/support/plans.ts';

const WORKFLOW = '.github/workflows/deploy.yml';

test.for<[place: string, text: string]>([
  ['firebase.json:4', JSON.stringify({ hosting: { ignore: ['**/CLAUDE.md'] } }, null, 2)],
  ['_quarto.yml:2', 'project:\n  render: ["*.md","!CLAUDE.md"]'],
  ['_quarto.yml:3', 'project:\r\n  render:\r\n  - "!CLAUDE.md"\r\n  - "*.md"'],
  ['.htaccess:1', '<Files "CLAUDE.md">\n  Require all denied\n</Files>'],
  ['Package.swift:2', '.target(name: "A",\n  exclude: ["CLAUDE.md"])'],
  [`${WORKFLOW}:2`, 'steps:\n  - run: aws s3 sync . s3://site --exclude "CLAUDE.md" --include "*.md"'],
  ['scripts/up.sh:3', 'rsync -a \\\n--exclude .eslintrc \\\n--exclude CLAUDE.md . out'],
  ['Makefile:2', 'all:\n\ttar --exclude=./CLAUDE.md -czf a.tgz *'],
  ['package.json:1', '{"scripts":{"out":"zip a.zip *.md -x CLAUDE.md"}}'],
  ['rsync-exclude.txt:1', 'CLAUDE.md'],
])('%s keeps the text from being published until it names both files', ([place, text]) => {
  const file = place.split(':')[0]!;
  const repository = repositoryWith({ [file]: text });
  expect(repository.objectionTo(copy())).toContain(`${place} keeps CLAUDE.md from being shipped`);
  repository.write(file, text.replace('CLAUDE', '{CLAUDE,AGENTS}'));
  expect(repository.objectionTo(copy())).toBeUndefined();
});

test('each command needs its own exclusion', () => {
  const script = 'rsync --exclude CLAUDE.md --exclude AGENTS.md . a\nrsync --exclude CLAUDE.md . b';
  expect(repositoryWith({ 'up.sh': script }).objectionTo(copy())).toContain('up.sh:2');
});

test.for<[file: string, text: string]>([
  [WORKFLOW, 'on:\n  push:\n    paths-ignore:\n      - CLAUDE.md'],
  [WORKFLOW, 'on:\n  push:\n    paths: ["**", "!CLAUDE.md"]'],
  [WORKFLOW, 'steps:\n  - run: markdownlint --ignore CLAUDE.md .'],
  ['.prettierignore', 'CLAUDE.md'],
  ['_typos.toml', '[files]\nextend-exclude = ["build", "CLAUDE.md"]'],
  ['codecov.yml', 'ignore:\n  - CLAUDE.md'],
  ['up.sh', '# rsync --exclude CLAUDE.md . out\nrsync --exclude .git CLAUDE.md out'],
  ['up.sh', 'rsync --exclude CLAUDE.md --exclude "*.md" . out'],
  ['site/.htaccess', '<Files "CLAUDE.md">'],
  ['notes.md', 'rsync --exclude CLAUDE.md . out'],
  ['src/lib.rs', 'include_str!("CLAUDE.md");\n// include_str!("../CLAUDE.md")'],
])('%s refuses nothing: %j', ([file, text]) => {
  expect(repositoryWith({ [file]: text }).objectionTo(move())).toBeUndefined();
});

test.for<[place: string, text: string]>([
  ['assets/lib.rs:1', '#![doc = include_str!("CLAUDE.md")]'],
  ['src/lib.rs:2', 'include_str!(concat!(\n  env!("CARGO_MANIFEST_DIR"), "/assets/CLAUDE.md"));'],
  ['main.go:1', '//go:embed a.txt assets/CLAUDE.md'],
  ['src/a.ts:1', "import text from '../assets/CLAUDE.md?raw';"],
])('what %s embeds may be copied, but not moved', ([place, text]) => {
  const repository = repositoryWith({ 'assets/CLAUDE.md': 'Be brief.\n', [place.split(':')[0]!]: text });
  const paths = ['assets/CLAUDE.md', 'assets/AGENTS.md'] as const;
  expect(repository.objectionTo(move(...paths))).toContain(`${place} embeds assets/CLAUDE.md`);
  expect(repository.objectionTo(copy(...paths))).toBeUndefined();
});

test.for<[place: string, text: string]>([
  ['app/.kit/new.json:2', '{ "copies": [\n  { "from": "AGENTS.md", "to": "CLAUDE.md" }] }'],
  ['app/starter.yml:2', 'links:\n  CLAUDE.md: AGENTS.md'],
  ['app/scripts/setup.sh:1', 'ln -s AGENTS.md CLAUDE.md'],
  ['app/init.mjs:1', "symlinkSync('AGENTS.md', './CLAUDE.md');"],
  ['scripts/setup.sh:1', 'cp app/AGENTS.md app/CLAUDE.md'],
])('no CLAUDE.md is created where %s makes one', ([place, text]) => {
  const repository = repositoryWith({ 'app/AGENTS.md': 'Be brief.\n', [place.split(':')[0]!]: text });
  expect(repository.objectionTo(stub('app/CLAUDE.md'))).toContain(`${place} already makes app/CLAUDE.md`);
  expect(repository.objectionTo(stub('app/inner/CLAUDE.md'))).toBeUndefined();
});

test.for<[file: string, text: string]>([
  ['app/setup.sh', '# ln -s AGENTS.md CLAUDE.md\necho "cp AGENTS.md CLAUDE.md"\ncp AGENTS.md "$OUT/CLAUDE.md"'],
  ['app/check.json', '{ "links": ["AGENTS.md", "CLAUDE.md"], "from": "CLAUDE.md" }'],
  ['app/a.test.ts', "symlinkSync('AGENTS.md', 'CLAUDE.md');"],
  ['other/setup.sh', 'ln -s AGENTS.md CLAUDE.md'],
])('%s makes no CLAUDE.md in the folder: %j', ([file, text]) => {
  expect(repositoryWith({ [file]: text }).objectionTo(stub('app/CLAUDE.md'))).toBeUndefined();
});
