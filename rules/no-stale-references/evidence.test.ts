import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '@claude-lint/engine';
import { describe, expect, test } from 'vitest';
import { commit, edit, editedTree, git } from '../../test/support/history.ts';
import { temporaryFolder, temporaryTree } from '../../test/support/tree.ts';

type Changes = Record<string, string | null>;

/** A repository with one commit for its start, and one for each set of changes. */
function repository(files: Record<string, string>, ...steps: Changes[]) {
  const tree = editedTree({ files });
  for (const changes of steps) {
    edit(tree, changes);
    commit(tree);
  }
  return tree;
}

async function messagesIn(cwd: string, options = {}): Promise<string[]> {
  const { problems } = (await run({ cwd, only: ['no-stale-references'], ...options }))[0]!;
  return problems.map(({ message }) => message.replace(/Commit \w{7}/, 'Commit X'));
}

const after = (files: Record<string, string>, ...steps: Changes[]) => messagesIn(repository(files, ...steps).repo);

describe('paths', () => {
  const source = { 'shop/price-list.ts': 'one\n', 'shop/keep.ts': 'two\n' };
  const removal = { 'shop/price-list.ts': null };

  test.for([
    'Prices are in `price-list.ts`.',
    'Prices are in shop/price-list.ts, as cents.',
    '```sh\nwc -l shop/price-list.ts\n```',
    '## 2025-03-01\n\nPrices are in `shop/price-list.ts`.',
    '```\nshop/\n  price-list.ts  # prices\n  keep.ts\n```',
  ])('reports what git shows to have gone: %j', async (text) => {
    expect(await after({ ...source, 'CLAUDE.md': `${text}\n` }, removal)).toEqual([
      expect.stringContaining('`shop/price-list.ts`, which does not exist. Commit X removed it.'),
    ]);
  });

  test.for(['```\n- `shop/price-list.ts`: +3 lines\n```', '```ts\n// shop/price-list.ts\n```'])(
    'passes over a sample: %j',
    async (text) => {
      expect(await after({ ...source, 'CLAUDE.md': `${text}\n` }, removal)).toEqual([]);
    },
  );

  test('counts a text that is older than the history which is read', async () => {
    const tree = temporaryTree({ files: { ...source, 'CLAUDE.md': 'Prices are in `price-list.ts`.\n' } });
    git(tree, 'add', '--all');
    const stamp = 'A <a@example.com> 1000000000 +0000';
    const header = `tree ${git(tree, 'write-tree')}\nauthor ${stamp}\ncommitter ${stamp}`;
    const store = (text: string) => {
      const file = path.join(temporaryFolder(), 'commit');
      fs.writeFileSync(file, `${text}\n\nOld\n`);
      return git(tree, 'hash-object', '-w', '-t', 'commit', file);
    };
    git(tree, 'update-ref', 'HEAD', store(header.replace('\n', `\nparent ${store(header)}\n`)));
    edit(tree, removal);
    commit(tree);
    expect(await messagesIn(tree.repo)).toEqual([expect.stringContaining('Commit X removed it.')]);
  });

  test("reports a skill's whole path that was gone already when it was written", async () => {
    const skill = '---\ndescription: Sets prices.\n---\n\nOpen `shop/price-list.ts`.\n';
    expect(await after(source, removal, { '.claude/skills/price/SKILL.md': skill })).toHaveLength(1);
  });

  test('takes a name that was gone when the text was written for something else', async () => {
    expect(await after(source, removal, { 'CLAUDE.md': 'Partners send us `price-list.ts`.\n' })).toEqual([]);
  });

  test('follows a file and a folder through renames, staged ones too, and --unsafe writes the new names', async () => {
    const files = { 'src/a.ts': 'one\n', 'src/till/b.ts': 'two\n', 'CLAUDE.md': '`src/a.ts`, `src/till/`\n' };
    const tree = repository(files, {
      'src/a.ts': null,
      'src/c.ts': 'one\n',
      'src/till': null,
      'src/desk/b.ts': 'two\n',
    });
    git(tree, 'mv', 'src/c.ts', 'src/d.ts');
    await run({ cwd: tree.repo, only: ['no-stale-references'], fix: true, unsafe: true });
    expect(fs.readFileSync(tree.locate('CLAUDE.md'), 'utf8')).toBe('`src/d.ts`, `src/desk/`\n');
  });

  test('spares a tracked file that is not checked out', async () => {
    const tree = editedTree({ files: { ...source, 'CLAUDE.md': '`shop/price-list.ts`\n' } }, removal);
    expect(await messagesIn(tree.repo)).toEqual([]);
  });

  test('gives one finding for a folder that several files name', async () => {
    const files = {
      'api/a.ts': 'a\n',
      'api/b.ts': 'b\n',
      'CLAUDE.md': 'Routes: `api/a.ts`\n\nGuards: `api/b.ts`\n',
      '.claude/agents/check.md': '---\nname: check\ndescription: Checks.\n---\n\nStart at `api/a.ts`.\n',
    };
    expect(await after(files, { api: null })).toEqual([
      expect.stringContaining('Also missing: `api/b.ts`. See also line 3 and .claude/agents/check.md:6.'),
    ]);
  });

  test('is silent in a shallow clone, and fetches nothing in a partial one', async () => {
    const tree = repository({ ...source, 'CLAUDE.md': 'Prices are in `price-list.ts`.\n' }, removal);
    git(tree, 'config', 'uploadpack.allowFilter', 'true');
    const clone = (option: string) => {
      const folder = path.join(temporaryFolder(), 'clone');
      git(tree, 'clone', '--quiet', option, pathToFileURL(tree.repo).href, folder);
      return folder;
    };
    expect(await messagesIn(clone('--depth=1'))).toEqual([]);

    const partial = clone('--filter=blob:none');
    const objects = () => git(tree, '-C', partial, 'count-objects', '-v');
    const before = objects();
    expect(await messagesIn(partial)).toEqual([expect.stringContaining('Commit X removed it.')]);
    expect(objects()).toBe(before);
  });
});

describe('names', () => {
  const files = { 'till.ts': "import { useShelf } from 'shelf';\nexport function addUpBasket() {}\n" };
  const renaming = { 'till.ts': 'export function sumBasket() {}\n' };

  test.for(['Totals come from `addUpBasket()`.', '```\ncheckout -> addUpBasket()\n```'])(
    'reports one that the source declared: %j',
    async (text) => {
      expect(await after({ ...files, 'CLAUDE.md': `${text}\n` }, renaming)).toEqual([
        expect.stringContaining('`addUpBasket`, which occurs in no source file. Git shows that it was in till.ts.'),
      ]);
    },
  );

  test.for([
    'Prefer `useShelf` for stock.',
    'Prefer `toSorted` to a copy.',
    '`addUpBasket` was removed.',
    '```ts\nconst total = addUpBasket(basket);\n```',
    '```ts\nfunction addUpBasket() {}\naddUpBasket();\n```',
  ])('accepts %j', async (text) => {
    expect(await after({ ...files, 'CLAUDE.md': `${text}\n` }, renaming)).toEqual([]);
  });

  test('finds a name in an untracked file, and in a tracked one that git would ignore', async () => {
    const start = { ...files, 'CLAUDE.md': '`addUpBasket`\n' };
    const many = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`${'x'.repeat(99)}/${index}.ts`, '']));
    for (const others of [{}, many]) {
      const untracked = repository(start, renaming);
      edit(untracked, { ...others, 'new/[sums].ts': files['till.ts'] });
      expect(await messagesIn(untracked.repo)).toEqual([]);
    }
    expect(await after(start, { ...renaming, 'sums.ts': files['till.ts'] }, { '.gitignore': 'sums.ts\n' })).toEqual([]);
  });

  test('gives one finding for a file and the names that went with it', async () => {
    const start = { ...files, 'CLAUDE.md': 'Read `./till.ts`.\n\nCall `addUpBasket`.\n' };
    expect(await after(start, { 'till.ts': null })).toEqual([expect.stringContaining('Also missing: `addUpBasket`.')]);
  });

  test('--since reports a name that the change takes away', async () => {
    const tree = repository({ ...files, 'CLAUDE.md': '`addUpBasket`\n' }, renaming);
    expect(await messagesIn(tree.repo, { since: 'HEAD~' })).toHaveLength(1);
    expect(await messagesIn(tree.repo, { since: 'HEAD' })).toEqual([]);
  });

  test("without history, reports those that are tied to a file, and the odd one in a list of the project's", async () => {
    const tied = 'Sums come from `addUpBasket()` in `parts/till/a.ts`. Set `TILL_ROUNDING` and `NODE_OPTIONS` first.\n';
    expect(await after({ 'CLAUDE.md': tied, 'parts/till/a.ts': renaming['till.ts'] })).toEqual([
      expect.stringMatching(/`addUpBasket`, which occurs in no source file.* Also missing: `TILL_ROUNDING`\.$/),
    ]);
    const list = { 'CLAUDE.md': '- `CashTill`: cash\n- `CardTill`: cards\n- `GiftTill`: vouchers\n' };
    expect(await after({ ...list, 'a.ts': 'class CashTill {}\nclass CardTill {}\n' })).toEqual([
      expect.stringContaining('`GiftTill`'),
    ]);
    expect(await after({ ...list, 'a.ts': "import { CashTill, CardTill } from 'tills';\n" })).toEqual([]);
  });
});

describe('commands', () => {
  test('reports a script that may look like a program, once git shows that it was a script', async () => {
    const files = {
      'CLAUDE.md': 'Run `yarn storefront`.\n',
      'package.json': '{"scripts": {\n"storefront": "vite"\n}}\n',
    };
    expect(await after(files, { 'package.json': '{"scripts": {}}\n' })).toEqual([
      expect.stringContaining('has no such script. Commit X removed it.'),
    ]);
  });

  test('reports a removed slash command, but no route of the same form', async () => {
    const files = {
      'CLAUDE.md': 'Finish with `/ship-it`. Probes call `/live-check`.\n',
      '.claude/commands/ship-it.md': 'Go.\n',
    };
    expect(await after(files, { '.claude': null })).toEqual([
      expect.stringContaining('`/ship-it`. Git shows that .claude/commands/ship-it.md was removed.'),
    ]);
  });
});

describe('what only looks stale', () => {
  const source = { 'shop/price-list.json': '{}\n', 'shop/keep.ts': 'two\n' };
  const removal = { 'shop/price-list.json': null };

  test.for([
    'Never rename the table to `price-list.json`.',
    '- The nightly job (which recreates\n  `shop/price-list.json`) takes an hour.',
    `- Uses \`${'a'.repeat(700)}\` now. It replaces \`one\` and \`shop/price-list.json\`.`,
  ])('wording %#', async (text) => {
    expect(await after({ ...source, 'CLAUDE.md': `${text}\n` }, removal)).toEqual([]);
  });

  test.for<Record<string, string>>([
    { 'package.json': '{"scripts": {"prices": "fetch-prices -o shop/price-list.json"}}' },
    { 'scripts/prices.sh': 'fetch-prices > "$ROOT/shop/price-list.json"\n' },
  ])('a file that a script writes: %j', async (script) => {
    const files = { ...source, 'CLAUDE.md': 'Prices are in `shop/price-list.json`.\n' };
    expect(await after({ ...files, ...script }, removal)).toEqual([]);
  });

  test('a file that comes and goes', async () => {
    const files = { ...source, 'CLAUDE.md': 'Prices are in `shop/price-list.json`.\n' };
    expect(await after(files, removal, source, removal, source, removal)).toEqual([]);
  });

  test("a skill's bare file names, diagrams and names", async () => {
    const body = 'Open `price-list.json` and call `addUpBasket`.\n\n```\nshop/\n  price-list.json\n  keep.ts\n```\n';
    const skill = { '.claude/skills/price/SKILL.md': `---\ndescription: Sets prices.\n---\n\n${body}` };
    const files = { ...source, ...skill, 'till.ts': 'export function addUpBasket() {}\n' };
    expect(await after(files, { ...removal, 'till.ts': null })).toEqual([]);
  });

  test("a folder's one-word name, outside the text's own folder", async () => {
    const files = { 'specs/a.ts': '', 'shop/CLAUDE.md': 'Tests live in `specs/`.\n' };
    expect(await after(files, { specs: null })).toEqual([]);
    expect(await after({ ...files, 'CLAUDE.md': 'Tests: `specs/`\n' }, { specs: null })).toHaveLength(1);
  });

  test('the scripts of a sample manifest', async () => {
    const sample = '```json\n{\n"name": "new",\n"scripts": {\n"build": "tsc",\n"test": "vitest"\n}\n}\n```\n';
    expect(await after({ 'CLAUDE.md': sample, 'package.json': '{"scripts": {"build": "tsc"}}' })).toEqual([]);
  });

  test('a tree that starts from another folder than its neighbour', async () => {
    const files = { 'ci.yml': '', 'run.sh': '', 'shop/notes/a.md': '' };
    expect(await after({ ...files, 'shop/CLAUDE.md': '```\nci.yml\nrun.sh\nnotes/\n```\n' })).toEqual([]);
  });

  test('a published skill, until the team edits it', async () => {
    const path = '.claude/skills/kit/SKILL.md';
    const skill = '---\ndescription: Kit\nlicense: MIT\n---\nRun `npm run kit:sync`.\n';
    const start = { 'package.json': '{"scripts": {}}' };
    expect(await after(start, { [path]: skill })).toEqual([]);
    expect(await after(start, { [path]: skill }, { [path]: `${skill}Then rest.\n` })).toHaveLength(1);
  });
});

describe('what a long history never had', () => {
  test('is reported if it is a source file, is pointed at or lies nearby, and not if it may be made later', async () => {
    const lines = [
      'Totals: `shop/total.ts`',
      'See `notes/style.md` for more.',
      'Rates: `data/rates.json`',
      'The log: `work/log.md`',
      'Screenshots: `proof/screens/`',
      '```\nsite/\n  index.ts\n  locales/\n```',
    ];
    const others = [
      'shop/a.ts',
      'notes/a.md',
      'data/eu/rates.json',
      'work/a.md',
      '.claude/templates/log.md',
      'proof/a.md',
      'site/index.ts',
    ];
    const files = Object.fromEntries(others.map((name) => [name, '']));
    const tree = repository({ ...files, 'CLAUDE.md': `${lines.join('\n\n')}\n` });
    expect(await messagesIn(tree.repo)).toHaveLength(6);
    for (let count = 0; count < 10; count++) git(tree, 'commit', '--quiet', '--allow-empty', '--message=More');
    const named = (await messagesIn(tree.repo)).map((message) => message.split('`')[1]);
    expect(named).toEqual(['shop/total.ts', 'notes/style.md', 'data/rates.json']);
  });
});

describe('one cause', () => {
  test('joins a link and a plain path into one folder', async () => {
    const rule = '---\nalwaysApply: true\n---\nStart at `notes/start.md`.\n\nThen [the rest](notes/rest.md).\n';
    expect(await after({ '.cursor/rules/a.mdc': rule, 'notes/keep.md': '' })).toHaveLength(1);
  });

  test('joins a recipe that several justfiles lack', async () => {
    const [text, justfile] = ['Run `just bake`.\n', 'test:\n  true\n'];
    const files = {
      'a/CLAUDE.md': text,
      'a/justfile': justfile,
      'b/CLAUDE.md': `# B\n\n${text}`,
      'b/justfile': justfile,
    };
    expect(await after(files)).toEqual([expect.stringContaining('See also b/CLAUDE.md:3')]);
  });
});

describe('other spellings of a path', () => {
  const source = {
    'tsconfig.json': '{"compilerOptions": {"paths": {"~/*": ["./src/*"],}}}',
    'src/till/prices.ts': 'one\n',
    'src/keep.ts': 'two\n',
  };

  test.for([
    ['Prices come from `~/till/prices`.', 1],
    ["```ts\nimport { prices } from '~/till/prices';\n```", 1],
    ['Lint `src/till/**` first.', 1],
    ["```ts\nimport { cart } from '~/cart';\nimport '~/keep';\n```", 0],
    ['Lint `src/cart/**` first.', 0],
  ] as const)('an alias or a glob needs git as a witness: %j', async ([text, count]) => {
    expect(await after({ ...source, 'CLAUDE.md': `${text}\n` }, { 'src/till': null })).toHaveLength(count);
  });

  test('a file with another ending, unless the text offers both', async () => {
    expect(await after({ 'lint.yaml': '', 'CLAUDE.md': 'The rules are in `lint.yml`.\n' })).toEqual([
      expect.stringContaining('`lint.yaml`'),
    ]);
    expect(await after({ 'lint.yaml': '', 'CLAUDE.md': 'It reads `lint.yml` or `lint.yaml`.\n' })).toEqual([]);
  });

  test("a file that lies a folder deeper than a nested command of Cursor's says", async () => {
    const files = {
      'shop/till/data/prices.json': '',
      '.cursor/commands/shop/a.md': 'Check `shop/till/prices.json`.\n',
    };
    expect(await after(files)).toEqual([expect.stringContaining('`shop/till/data/prices.json`')]);
  });
});

test.for([
  ['npm run test --watch', 1],
  ['npm test --coverage', 1],
  ['npm run test -- --watch', 0],
  ['npm run test --silent --if-present', 0],
  ['npm run seed --size=3', 0],
  ['pnpm run test --watch', 0],
] as const)('an option that npm keeps for itself: %s', async ([command, count]) => {
  const manifest = '{"scripts": {"test": "vitest", "seed": "node seed.js"}}';
  expect(await after({ 'package.json': manifest, 'CLAUDE.md': `Run \`${command}\`.\n` })).toHaveLength(count);
});

describe('what the repository shows', () => {
  const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, `// ${name}\n`]));
  const skill = (body: string) => ({ '.claude/skills/ship/SKILL.md': `---\ndescription: Ships.\n---\n${body}\n` });
  const guide = (body: string) => ({ 'CLAUDE.md': `${body}\n` });
  const shop = empty('shop/cart/add.ts', 'shop/cart/drop.ts', 'shop/till/pay.ts', 'shop/stock/count.ts');
  const known = 'Read `shop/cart/add.ts`, `shop/cart/drop.ts` and `shop/till/pay.ts`.\n\n';
  const crate = { 'shop-api/Cargo.toml': '[package]\nname = "shop-server"\n\n[dependencies]\nshop-theme = "1"\n' };
  const npm = {
    'ui/package.json': '{ "name": "@shop/ui", "scripts": { "typecheck": "tsc" } }',
    'ui/a.ts': 'useCart\n',
  };
  const go = { 'go.mod': 'module git.test/acme/web-shop\n', ...empty('cart/cart.go') };
  const sample = (name: string, from: string) => guide(`\`\`\`ts\nimport { ${name} } from '${from}';\n\`\`\``);
  const pool = { 'pool.py': '_read_pool = 1\n' };

  test.for<[Record<string, string>, string]>([
    [{ ...shop, ...skill(`${known}Taxes are in \`shop/till/tax.ts\`.`) }, '`shop/till/tax.ts`'],
    [{ ...shop, ...guide('The parts are `cart/`, `till/`, `stock/` and `refunds/`.') }, '`refunds/`'],
    [{ ...shop, ...guide('- `cart/`: a\n- `till/`: b\n- `stock/`: c\n- `refunds/`: d') }, '`refunds/`'],
    [{ ...shop, ...guide('- `pay.ts` takes cards, through `chargeCard()`') }, '`chargeCard`'],
    [{ ...pool, ...guide('The threads are `_read_pool` + `_write_pool`.') }, '`_write_pool`'],
    [{ ...crate, ...guide('Run `cargo test -p shop-api`.') }, 'Did you mean `shop-server`?'],
    [{ ...npm, ...guide('Run `turbo build --filter=@shop/web`.') }, '`@shop/web`, but no manifest'],
    [{ ...npm, ...sample('useCart, useBasket', '@shop/ui') }, '`useBasket`'],
    [
      { ...npm, ...skill('Run `npm run type-check`.') },
      'ui/package.json has no such script. Did you mean `typecheck`?',
    ],
    [{ ...go, ...guide('```go\nimport "git.test/acme/shop/cart"\n```') }, '`git.test/acme/web-shop`?'],
    [guide('Keep cents (see the Money Rules section).'), 'the section `Money Rules`'],
  ])('reports %j', async ([files, words]) => {
    expect(await after(files)).toEqual([expect.stringContaining(words)]);
  });

  test.for<Record<string, string>>([
    { ...shop, ...skill('Taxes are in `shop/till/tax.ts`.') },
    {
      ...shop,
      ...empty('shop/till/refunds/a.ts'),
      ...guide('The parts are `cart/`, `till/`, `stock/` and `refunds/`.'),
    },
    { ...shop, ...guide('## Module pattern\n\n```\nshop/cart/\n├── add.ts\n├── drop.ts\n└── list.ts\n```') },
    { ...npm, ...sample('GeneratedClient', '@shop/ui') },
    { ...pool, ...guide('Mark it as `_unused_value`.') },
    { ...crate, ...guide('Run `cargo update -p serde`, `cargo doc -p shop-theme` and `cargo test -p shop-server`.') },
    { ...npm, ...guide('Icons come from `@shop/icons`. Run `npm run typecheck`.') },
    { ...npm, ...sample('useCart', '@shop/ui') },
    { ...npm, ...sample('useState', 'react') },
    guide('Keep cents (see the Money Rules section).\n\n## Money rules'),
    guide('The README has more (see the Money Rules section).'),
  ])('accepts %j', async (files) => {
    expect(await after(files)).toEqual([]);
  });

  test.for<[Record<string, string>, number]>([
    [{ ...skill('See notes.md.'), '.claude/skills/ship/notes.md': 'Copy `shop/stock/count.ts`.\n' }, 1],
    [{ ...skill('Ship.'), '.claude/skills/ship/notes.md': 'Copy `shop/stock/count.ts`.\n' }, 0],
    [{ ...skill('Copy `shop/stock/count.ts`.'), '.gitignore': '.claude/*\n!.claude/skills\n' }, 1],
    [{ '.claude/skills/ship.md': 'Copy `shop/stock/count.ts`.\n' }, 1],
    [guide('Counting belongs to the till (never `shop/cart/` or `shop/stock/`).'), 0],
    [guide('There are tests, but no separate `shop/stock/` module.'), 0],
  ])('after a removal, %j has %i findings', async ([files, count]) => {
    expect(await after({ ...shop, ...files }, { 'shop/stock/count.ts': null })).toHaveLength(count);
  });

  test.for([
    ['Start from `shop/cart/add.ts`.', 2],
    ['Start anywhere.', 0],
  ] as const)('checks the names in a skill that says %j', async ([opening, count]) => {
    const source = { 'shop/tax-rate.ts': 'export function addTax() {}\n', 'shop/old-till.ts': 'till\n' };
    const files = { ...shop, ...source, ...skill(`${opening}\n\nCall \`addTax\`.\n\nRead \`old-till.ts\`.`) };
    expect(await after(files, { 'shop/tax-rate.ts': '\n', 'shop/old-till.ts': null })).toHaveLength(count);
  });

  test('reports a package of the same scope that git remembers', async () => {
    const files = { ...npm, 'icons/package.json': '{}', ...guide('Icons come from `@shop/icons`.') };
    expect(await after(files, { 'icons/package.json': null })).toEqual([expect.stringContaining('it was in icons')]);
  });
});

describe('what git once had', () => {
  const kept = { 'app/forms/keep.rb': 'one\n', 'site/app/auth/login.rb': 'two\n' };
  const gone = { 'app/forms/order_form.rb': 'class Forms::OrderForm\nend\n', 'app/auth/login.rb': 'three\n' };
  const removal = { 'app/forms/order_form.rb': null, 'app/auth/login.rb': null };

  test.for([
    ['Copy the style of a form, e.g. `app/forms/order_form.rb`.', 1],
    ['Forms such as `Forms::OrderForm::*` validate.', 1],
    ['Forms were classes like `OrderForm`.', 0],
    ['Logins are in `app/auth/login.rb`.', 1],
    ['Logins are in `app/auth/login.rb` of `site`.', 0],
  ] as const)('%j', async ([text, count]) => {
    expect(await after({ ...kept, ...gone, 'CLAUDE.md': `${text}\n` }, removal)).toHaveLength(count);
  });

  test('a type is known by its removed file, even if the text came later', async () => {
    expect(await after({ ...kept, ...gone }, removal, { 'CLAUDE.md': 'Start from `OrderForm`.\n' })).toEqual([
      expect.stringContaining('Git shows that it was in app/forms/order_form.rb.'),
    ]);
  });
});

test.for([
  ['Reuse `loadCartItems`, `loadOrderItems`, etc.', 1],
  ['Reuse `loadCartItems`, `sumBasket`,\n`useShelf` and the rest.', 1],
  ['Reuse `loadCartItems`, `useShelf`, etc.', 0],
] as const)('a name that never was, among names that are here: %j', async ([text, count]) => {
  const source = 'export function loadCartItems() {}\nexport function sumBasket() {}\n';
  expect(await after({ 'till.ts': source, 'CLAUDE.md': `${text}\n` })).toHaveLength(count);
});

test.for([
  ['| `steps/pay.yaml` | Pays | `amount`, `card_token` |', 1],
  ['| `steps/pay.yaml` | Pays, as with `card_token` | `amount` |', 0],
  ['| `pay` | Pays | `amount`, `card_token` |', 0],
] as const)('a name that a table gives to a file: %j', async ([row, count]) => {
  const table = `| Step | Purpose | Inputs |\n| - | - | - |\n${row}\n`;
  expect(await after({ 'steps/pay.yaml': 'amount: 1\n', 'CLAUDE.md': table })).toHaveLength(count);
});

test('names that one line has lost are one finding', async () => {
  const files = { 'a.ts': 'export class OrderForm {}\n', 'b.ts': 'export class LoginForm {}\n' };
  const text = { 'CLAUDE.md': 'Start from `OrderForm` or `LoginForm`.\n' };
  expect(await after({ ...files, ...text }, { 'a.ts': null, 'b.ts': null })).toEqual([
    expect.stringContaining('Also missing: `LoginForm`.'),
  ]);
});

describe('where a path starts', () => {
  const moved = { 'src/tax.ts': null, 'server/src/tax.ts': 'one\n' };

  test.for([
    ['All paths start in `server/`.', 0],
    ['The server is written in TypeScript.', 1],
  ] as const)('after %j, a path that moved there gives %i findings', async ([opening, count]) => {
    const files = { 'src/tax.ts': 'one\n', 'CLAUDE.md': `${opening}\n\nRates are in \`src/tax.ts\`.\n` };
    expect(await after(files, moved)).toHaveLength(count);
  });

  test('a script is built if git ignores it in the folder that its line names', async () => {
    const files = { 'checks/Makefile.am': '', 'CLAUDE.md': 'Run `./smoke.sh` in `checks/`.\n' };
    expect(await after(files)).toHaveLength(1);
    expect(await after({ ...files, '.gitignore': 'checks/*.sh\n' })).toEqual([]);
  });

  test("a template's file does not stand for the project's", async () => {
    const files = { 'templates/shop/packages/api/setup.ts': '', 'packages/web/a.ts': '' };
    expect(await after({ ...files, 'CLAUDE.md': 'Ports are in `packages/api/setup.ts`.\n' })).toHaveLength(1);
  });

  test('a source file with its folder is reported though it went before the text came', async () => {
    const text = { 'CLAUDE.md': 'Rounding is tested in `till/round.py`.\n' };
    expect(await after({ 'qa/till/round.py': 'one\n', 'qa/a.py': '' }, { 'qa/till/round.py': null }, text)).toEqual([
      expect.stringContaining('`till/round.py`, which does not exist. Commit X removed it.'),
    ]);
  });
});

test.for([
  ['Drop pages under `web/pages/` or `shop/pages/`.', 0],
  ['Pages lie in `shop/pages/<name>.vue`. Create the file first.', 0],
  ['There is simply nothing in `shop/pages/`.', 0],
  ['The checkout is in `shop/pages/`.', 1],
  ['# Changelog entries\n\nThe checkout is in `shop/pages/`.', 1],
  ['# Changelog\n\nThe checkout is in `shop/pages/`.', 0],
  ['The old checkout moved to `shop/pages/`.', 1],
] as const)('%j gives %i findings once the last page has gone', async ([text, count]) => {
  const files = { 'shop/pages/pay.vue': 'one\n', 'shop/a.ts': '', 'web/pages/a.vue': '', 'CLAUDE.md': `${text}\n` };
  expect(await after(files, { 'shop/pages': null })).toHaveLength(count);
});

test.for([
  ['Add each route to `manual/api/v2.1.rst`.', 'manual/api/v2_1.rst'],
  ['Keep stubs in `mocks/_data_`.', 'web/mocks/__data__'],
])('offers the name that differs in punctuation: %s', async ([text, meant]) => {
  const files = { 'manual/api/v2_1.rst': '', 'web/mocks/__data__/a.json': '', 'CLAUDE.md': `${text}\n` };
  expect(await after(files)).toEqual([expect.stringContaining(`is \`${meant}\`.`)]);
});

test('the start of several names is no misspelling of one', async () => {
  expect(await after({ 'kits/pay/a.ts': '', 'CLAUDE.md': 'Adapters are in `kits/pay-*`.\n' })).toEqual([]);
});

test('a tool whose name starts with "my" is no placeholder', async () => {
  const files = { 'ci/mypy.sh': 'one\n', 'ci/a.sh': '', 'CLAUDE.md': 'Types are checked by `ci/mypy.sh`.\n' };
  expect(await after(files, { 'ci/mypy.sh': null })).toHaveLength(1);
});

test.for([
  ['Skills', [expect.stringContaining('Also missing: `tab-style`.')]],
  ['CSS classes', []],
] as const)('removed skills that are listed under %s', async ([title, expected]) => {
  const [forms, tabs] = ['.claude/skills/form-style/SKILL.md', '.claude/skills/tab-style/SKILL.md'];
  const files = { [forms]: 'a\n', [tabs]: 'b\n', 'CLAUDE.md': `## ${title}\n\n- \`form-style\`\n- \`tab-style\`\n` };
  expect(await after(files, { '.claude': null })).toEqual(expected);
});

test('a name may be the end of a longer one in the source', async () => {
  const text = { 'CLAUDE.md': '| File | Holds |\n| --- | --- |\n| `till.c` | `add_item` |\n' };
  expect(await after({ ...text, 'till.c': 'int shop_add_item(void);\n' })).toEqual([]);
  expect(await after({ ...text, 'till.c': 'int shop_pay(void);\n' })).toHaveLength(1);
});

test('a path between XML tags is one', async () => {
  const files = {
    'CLAUDE.md': '<start-with>shop/price-list.ts</start-with>\n',
    'shop/price-list.ts': '',
    'shop/a': '',
  };
  expect(await after(files, { 'shop/price-list.ts': null })).toEqual([expect.stringContaining('`shop/price-list.ts`')]);
});

test('what one commit took from one text is one finding', async () => {
  const files = { 'CLAUDE.md': 'Read `shop/tax-rates.ts`, then `till/receipt-lines.ts`.\n' };
  const sources = { 'shop/tax-rates.ts': 'a', 'till/receipt-lines.ts': 'b', 'shop/a': '', 'till/a': '' };
  const messages = await after({ ...files, ...sources }, { 'shop/tax-rates.ts': null, 'till/receipt-lines.ts': null });
  expect(messages).toEqual([expect.stringContaining('Also missing: `till/receipt-lines.ts`')]);
});

test('a script is sought in the outermost packages of a project in another language', async () => {
  const manifest = (script: string) => `{\n  "scripts": {\n    "${script}": "x"\n  }\n}\n`;
  const others = ['docs', 'js/a', 'js/b', 'js/c'].map(
    (folder) => [`${folder}/package.json`, manifest('build')] as const,
  );
  const files = { ...Object.fromEntries(others), 'js/package.json': manifest('tidy:all') };
  const messages = await after(
    { ...files, 'CLAUDE.md': 'Run `npm run tidy:all`.\n' },
    { 'js/package.json': manifest('format') },
  );
  expect(messages).toEqual([expect.stringContaining('js/package.json has no such script. Commit X removed it.')]);
});

test('a type that a C header has lost is reported', async () => {
  const files = { 'CLAUDE.md': 'Fill a `till_receipt_t`.\n', 'till.h': 'typedef struct {\n} till_receipt_t;\n' };
  expect(await after(files, { 'till.h': '\n' })).toEqual([expect.stringContaining('it was in till.h')]);
});

test('a line in bold is title enough for a link to a section', async () => {
  const guide = '# Guide\n\n## Tests\n\n**Slow tests**\n\nMark them.\n';
  const messageFor = (anchor: string) => after({ 'CLAUDE.md': `See [this](guide.md#${anchor}).\n`, 'guide.md': guide });
  expect([await messageFor('slow-tests'), await messageFor('flaky-tests')]).toEqual([[], [expect.any(String)]]);
});

test('a name that a sample imports by a relative path is reported if the source has lost it', async () => {
  const sample = "```ts\nimport { priceOfBasket, madeUpHelper, taxOfBasket } from '../helpers.js';\n```\n";
  const source = 'export function taxOfBasket() {}\n';
  const files = { 'CLAUDE.md': sample, 'helpers.ts': `${source}export function priceOfBasket() {}\n` };
  expect(await after(files, { 'helpers.ts': source })).toEqual([
    expect.stringMatching(/`priceOfBasket`.*Update or remove the reference\.$/),
  ]);
});

test('the end of a name may stand for one that starts as the name before it does', async () => {
  const source = { 'till.c': 'void till_update_row() {}\nvoid till_update_group() {}\nvoid _update_all() {}\n' };
  const text = 'Shared by `till_update_row`,\n`_update_group` and `_update_all`.\n';
  expect(await after({ ...source, 'CLAUDE.md': text })).toEqual([]);
});

test('a rename is followed past a path that another file has taken since', async () => {
  const text = 'export const connection = open("shop");\n';
  const messages = await after(
    { 'CLAUDE.md': 'Queries are in `src/db-access.ts`.\n', 'src/db-access.ts': text },
    { 'src/db-access.ts': null, 'src/first.ts': text },
    { 'src/first.ts': null, 'src/second.ts': text },
    { 'src/first.ts': 'export const other = 1;\n' },
  );
  expect(messages).toEqual([expect.stringContaining('it is now `src/second.ts`')]);
});

test("git's settings for diffs do not hide the history", async () => {
  const files = {
    'CLAUDE.md': 'Call `loadBasket`.\n',
    'a.ts': 'function loadBasket() {}\n',
    '.gitattributes': '* -diff\n',
  };
  const tree = repository(files, { 'a.ts': '\n' });
  git(tree, 'config', 'diff.orderFile', 'missing.txt');
  expect(await messagesIn(tree.repo)).toEqual([expect.stringContaining('`loadBasket`')]);
});
