import path from 'node:path';
import type { TreeSpec } from '@claude-lint/probe';
import fc from 'fast-check';

export const FOLDERS = ['.', 'apps/web', 'apps/web/src', 'packages/デザイン', 'packages/my db'];

const ARRANGEMENTS = [
  'nothing',
  'claude',
  'claude',
  'dot-claude',
  'both-claudes',
  'agents',
  'stub',
  'stub-with-text',
  'dot-stub',
  'bridged',
  'twins',
  'drifted',
  'independent',
  'pointer',
  'pointer-with-text',
  'back-pointer',
  'link',
  'link-with-text',
  'reverse-link',
  'third-file',
  'both-to-third',
  'flattened',
  'wrong-case',
] as const;

const BLOCKS = [
  'prose',
  'japanese',
  'list',
  'fence',
  'heading',
  'claude-only',
  'import',
  'chain',
  'link',
  'claude-link',
  'claude-import',
  'comment',
  'marker-pair',
] as const;

const blocks = fc.array(fc.record({ kind: fc.constantFrom(...BLOCKS), folder: fc.constantFrom(...FOLDERS) }), {
  minLength: 1,
  maxLength: 5,
});

const folderSpec = fc.record({
  arrangement: fc.constantFrom(...ARRANGEMENTS),
  first: blocks,
  second: blocks,
  hasTitle: fc.boolean(),
  hasManifest: fc.boolean(),
  hasLocal: fc.nat(9).map((roll) => roll === 9),
  saved: fc.constantFrom('plain', 'plain', 'crlf', 'bom', 'no-final-newline'),
});

type FolderSpec = typeof folderSpec extends fc.Arbitrary<infer Spec> ? Spec : never;

const SAVE = {
  plain: (text: string) => text,
  crlf: (text: string) => text.replaceAll('\n', '\r\n'),
  bom: (text: string) => `\uFEFF${text}`,
  'no-final-newline': (text: string) => text.trimEnd(),
};

function build(specs: FolderSpec[]): TreeSpec {
  const files: Record<string, string> = {};
  const symlinks: Record<string, string> = {};
  let serial = 0;

  const write = (from: string, parts: FolderSpec['first']) =>
    parts
      .map(({ kind, folder }) => {
        const n = serial++;
        const spell = (name: string) => path.posix.relative(from, path.posix.join(folder, name));
        const imported = (name: string) => `@./${spell(name).replaceAll(' ', '\\ ')}`;
        const note = (name: string, text: string) => (files[path.posix.join(folder, name)] = text);
        if (kind === 'import' || kind === 'link') note(`note${n}.md`, `Note ${n} holds.\n`);
        if (kind === 'chain')
          for (const hop of [1, 2, 3, 4])
            note(`hop${n}-${hop}.md`, `Hop ${n}.${hop} holds.\n${hop < 4 ? `\n@hop${n}-${hop + 1}.md\n` : ''}`);
        return {
          prose: `Keep convention ${n}.`,
          japanese: `規約${n}を守る。`,
          list: `- Item ${n}a\n- Item ${n}b`,
          fence: `\`\`\`sh\nmake target${n}\n\nmake other${n}\n\`\`\``,
          heading: `## Topic ${n}\n\nAbout topic ${n}.`,
          'claude-only': `## Claude Code only\n\nPlan step ${n} first.`,
          import: `Background ${n} is in ${imported(`note${n}.md`)} too.`,
          chain: imported(`hop${n}-1.md`),
          link: `Detail ${n} is in [a note](${spell(`note${n}.md`).replaceAll(' ', '%20')}).`,
          'claude-link': `Compare point ${n} with [that guide](${spell('CLAUDE.md').replaceAll(' ', '%20')}).`,
          'claude-import': imported('CLAUDE.md'),
          comment: `<!-- TODO: tidy part ${n} -->`,
          'marker-pair': `<!-- BEGIN tool -->\nTool line ${n}.\n\n<!-- END tool -->`,
        }[kind];
      })
      .join('\n\n') + '\n';

  specs.forEach((spec, index) => {
    const folder = FOLDERS[index]!;
    const at = (name: string) => path.posix.join(folder, name);
    const put = (name: string, text: string) => (files[at(name)] = SAVE[spec.saved](text));
    const link = (name: string, target: string) => (symlinks[at(name)] = target);
    const [first, second] = [write(folder, spec.first), write(folder, spec.second)];
    const [title, inDot] = [spec.hasTitle ? '# CLAUDE.md\n\n' : '', write(at('.claude'), spec.second)];
    const arrange: Record<FolderSpec['arrangement'], () => unknown> = {
      nothing: () => [],
      claude: () => put('CLAUDE.md', title + first),
      'dot-claude': () => put('.claude/CLAUDE.md', title + inDot),
      'both-claudes': () => [put('CLAUDE.md', title + first), put('.claude/CLAUDE.md', inDot)],
      agents: () => put('AGENTS.md', first),
      stub: () => [put('AGENTS.md', first), put('CLAUDE.md', '@AGENTS.md\n')],
      'stub-with-text': () => [put('AGENTS.md', first), put('CLAUDE.md', `${title}@AGENTS.md\n\n${second}`)],
      'dot-stub': () => [put('AGENTS.md', first), put('.claude/CLAUDE.md', `@../AGENTS.md\n\n${inDot}`)],
      bridged: () => [arrange.stub(), link('.claude/CLAUDE.md', '../AGENTS.md')],
      twins: () => [put('AGENTS.md', first), put('CLAUDE.md', title + first)],
      drifted: () => [
        put('AGENTS.md', `${first}\nOnly here ${index}.\n`),
        put('CLAUDE.md', `${title}${first}\n${second}`),
      ],
      independent: () => [put('AGENTS.md', first), put('CLAUDE.md', title + second)],
      pointer: () => [put('AGENTS.md', first), put('CLAUDE.md', `${title}See [AGENTS.md](AGENTS.md).\n`)],
      'pointer-with-text': () => [put('AGENTS.md', first), put('CLAUDE.md', `詳細は AGENTS.md を参照。\n\n${second}`)],
      'back-pointer': () => [
        put('CLAUDE.md', title + first),
        put('AGENTS.md', 'Please read `./CLAUDE.md` for context.\n'),
      ],
      link: () => [put('AGENTS.md', first), link('CLAUDE.md', 'AGENTS.md')],
      'link-with-text': () => [arrange.link(), put('.claude/CLAUDE.md', inDot)],
      'reverse-link': () => [put('CLAUDE.md', title + first), link('AGENTS.md', 'CLAUDE.md')],
      'third-file': () => [put('GUIDE.md', first), link('CLAUDE.md', 'GUIDE.md')],
      'both-to-third': () => [arrange['third-file'](), link('AGENTS.md', 'GUIDE.md')],
      flattened: () => [put('AGENTS.md', first), (files[at('CLAUDE.md')] = 'AGENTS.md')],
      'wrong-case': () => [put('AGENTS.md', first), link('CLAUDE.md', 'agents.md')],
    };
    arrange[spec.arrangement]();
    if (spec.hasManifest) files[at('package.json')] = '{}\n';
    if (spec.hasLocal) put('CLAUDE.local.md', `Private habit ${index}.\n`);
  });
  return { files: { ...files, '.gitignore': 'CLAUDE.local.md\n' }, symlinks };
}

/** Monorepos with every arrangement of CLAUDE.md and AGENTS.md, saved as people save them. */
export const monorepos = fc.array(folderSpec, { minLength: 1, maxLength: FOLDERS.length, size: 'max' }).map(build);
