// What each packaging tool ships, as lists of patterns.
import { jsonAt, tomlAt } from '@claude-lint/agents';
import { dig, dirname, foldersDownTo, join, memoizeByKey, stringsIn, type Workspace } from '@claude-lint/core';
import {
  decidingAsGit,
  lastCovering,
  type Line,
  lineHolding,
  linesOf,
  type Pattern,
  patternOf,
  patternsOf,
} from './pattern-lines.ts';

/** What to add to a list so that a file, named relative to the list's folder, is shipped or is not. */
type Spelling = (name: string, ships: boolean) => string;

interface ShippingRule extends Pattern {
  ships: boolean;
  spell: Spelling;
}

export interface Packaging {
  /** Whether a file that no rule covers is shipped. */
  shipsTheRest: boolean;
  rules: ShippingRule[];
  /** Finds the rule that decides on a file, where that is not the last that covers it. */
  decide?: (rules: readonly ShippingRule[], path: string) => ShippingRule | undefined;
  /** The rules that hold only in one folder below the package's, and outrank the others. */
  rulesIn?: (folder: string) => ShippingRule[];
  /** Whether a folder below is left out as a package of its own. */
  leavesOut?: (folder: string) => boolean;
}

export interface Packager {
  /** It lies in the package's folder. */
  file: string;
  /** For a message. */
  product: string;
  /** Undefined if nothing is published. */
  read: (workspace: Workspace, file: string) => Packaging | undefined;
}

const excluding: Spelling = (name, ships) => (ships ? `!${name}` : name);
const listed =
  (lists: boolean): Spelling =>
  (name, ships) =>
    JSON.stringify(ships === lists ? name : `!${name}`);

const asRule = (pattern: Pattern, lists: boolean, spell: Spelling): ShippingRule => ({
  ...pattern,
  ships: lists !== pattern.isNegated,
  spell,
});

/** Makes a pattern start at its list's folder. */
const anchored = (written: string) => written.replace(/^(!?)(?:\.?\/)?/, '$1/');

/** A file that lists what is left out, as `.gitignore` does. */
function ignoreFile(name: string, product: string): Packager {
  const read = (workspace: Workspace, file: string) => ({
    shipsTheRest: true,
    rules: patternsOf(workspace, file, dirname(file)).map((pattern) => asRule(pattern, false, excluding)),
    decide: decidingAsGit,
  });
  return { file: name, product, read };
}

/** One with a syntax of its own, which `toPattern` puts into that of `.gitignore`. */
function otherIgnoreFile(name: string, product: string, toPattern = anchored, spell = excluding): Packager {
  const read = (workspace: Workspace, file: string) => ({
    shipsTheRest: true,
    rules: linesOf(workspace, file).map((line) =>
      asRule(patternOf(line, dirname(file), toPattern(line.text)), false, spell),
    ),
  });
  return { file: name, product, read };
}

function dataOf(workspace: Workspace, file: string) {
  return file.endsWith('.toml') ? tomlAt(workspace, file) : jsonAt(workspace, file);
}

/** The patterns under a dotted key of a manifest. Poetry may wrap one in `{ path }`. */
function itemsUnder(workspace: Workspace, file: string, key: string): { line: Line; written: string }[] {
  const keys = key.split('.');
  const items = [dig(dataOf(workspace, file), ...keys)].flat();
  return stringsIn(items.map((item) => dig(item, 'path') ?? item)).map((written) => ({
    line: lineHolding(workspace, file, ...keys, written),
    written: written.replace(/^(!?)\.\//, '$1/'),
  }));
}

function listRules(workspace: Workspace, file: string, key: string, lists: boolean, folder = dirname(file)) {
  return itemsUnder(workspace, file, key).map(({ line, written }) =>
    asRule(patternOf(line, folder, written), lists, listed(lists)),
  );
}

/** A manifest with lists under `include` and `exclude`. Where the first is given, nothing else is shipped. */
function manifest(name: string, product: string, table: string, include = 'include', exclude = 'exclude'): Packager {
  const read = (workspace: Workspace, file: string) => {
    const classifiers = stringsIn(dig(dataOf(workspace, file), 'project', 'classifiers'));
    if (classifiers.some((classifier) => classifier.startsWith('Private ::'))) return;
    const included = listRules(workspace, file, `${table}.${include}`, true);
    const excluded = listRules(workspace, file, `${table}.${exclude}`, false);
    return { shipsTheRest: included.length === 0, rules: [...included, ...excluded] };
  };
  return { file: name, product, read };
}

const npmIgnoresIn = memoizeByKey((workspace: Workspace, folder: string) => {
  const own = join(folder, '.npmignore');
  const lines = linesOf(workspace, workspace.isFile(own) ? own : join(folder, '.gitignore'));
  return lines.map((line) => asRule(patternOf(line, folder, line.text, true), false, excluding));
});

/** Unlike git, npm enters a folder that is left out where a later pattern names a path in it. */
function decidingAsNpm(rules: readonly ShippingRule[], path: string): ShippingRule | undefined {
  const last = lastCovering(rules, path);
  return last?.ships && /[^!]\/./.test(last.written) && last.matches(path, false) ? last : decidingAsGit(rules, path);
}

function readNpm(workspace: Workspace, file: string): Packaging | undefined {
  const { private: isPrivate, name, version, files } = jsonAt(workspace, file);
  if (isPrivate || !name || !version) return;
  const folder = dirname(file);
  const rulesIn = (inner: string) => npmIgnoresIn(workspace, inner);
  if (Array.isArray(files)) {
    const rules = itemsUnder(workspace, file, 'files').map(({ line, written }) => {
      const glob = written.replace(/\/\*$/, '/**');
      return asRule(patternOf(line, folder, glob.startsWith('!') ? glob : anchored(glob), true), true, listed(true));
    });
    // An entry that names a file outranks every pattern.
    const namesFile = ({ written }: Pattern) => Number(/^[^*{]+\.md$/.test(written));
    return { shipsTheRest: false, rules: rules.sort((a, b) => namesFile(a) - namesFile(b)), rulesIn };
  }
  // A package of a workspace is packed under the ignore files of the folders above it too.
  const folders = foldersDownTo(folder, workspace.root);
  const top = folders.findLastIndex((above) => 'workspaces' in jsonAt(workspace, join(above, 'package.json')));
  return { shipsTheRest: true, rules: folders.slice(top).flatMap(rulesIn), rulesIn, decide: decidingAsNpm };
}

function readCargo(workspace: Workspace, file: string): Packaging | undefined {
  const manifests = foldersDownTo(dirname(file), workspace.root).map((folder) => join(folder, 'Cargo.toml'));
  const top = manifests.findLast((other) => 'workspace' in tomlAt(workspace, other)) ?? file;
  const placeOf = (key: string): [file: string, key: string] =>
    dig(tomlAt(workspace, file), 'package', key, 'workspace')
      ? [top, `workspace.package.${key}`]
      : [file, `package.${key}`];
  const valueOf = (field: string) => {
    const [holder, key] = placeOf(field);
    return dig(tomlAt(workspace, holder), ...key.split('.'));
  };
  const publish = valueOf('publish');
  if (!valueOf('version') || publish === false || (Array.isArray(publish) && publish.length === 0)) return;
  const rulesOf = (key: string, lists: boolean) => listRules(workspace, ...placeOf(key), lists, dirname(file));
  const included = rulesOf('include', true);
  return {
    shipsTheRest: included.length === 0,
    rules: included.length > 0 ? included : rulesOf('exclude', false),
    leavesOut: (folder) => workspace.isFile(join(folder, 'Cargo.toml')),
  };
}

function patternsOfCommand({ text }: Line): string[] {
  const [command = '', ...words] = text.split(/\s+/);
  if (command.startsWith('global-')) return words.map((word) => `**/${word}`);
  if (command.startsWith('recursive-'))
    return words.slice(1).map((word) => `${words[0]!.replace(/\/$/, '')}/**/${word}`);
  return words;
}

function readManifestIn(workspace: Workspace, file: string): Packaging {
  const spell: Spelling = (name, ships) => `${ships ? 'include' : 'exclude'} ${name}`;
  const rules = linesOf(workspace, file).flatMap((line) => {
    const lists = /^(?:\S*include|graft)\s/.test(line.text);
    return patternsOfCommand(line).map((written) =>
      asRule(patternOf(line, dirname(file), anchored(written)), lists, spell),
    );
  });
  // setuptools-scm adds every tracked file.
  const setUp = ['pyproject.toml', 'setup.py', 'setup.cfg'].map((name) => workspace.textOf(join(dirname(file), name)));
  return { shipsTheRest: /setuptools[-_]scm|\bpbr\b/.test(setUp.join('\n')), rules };
}

/** R's patterns are regular expressions, nearly always of a plain name. */
function fromRegExp(text: string): string {
  const glob = text.replace(/\.\*/g, '*').replace(/^\^|\$$|\\/g, '');
  return `${text.startsWith('^') ? '/' : '*'}${glob}${text.endsWith('$') ? '' : '*'}`.replace(/\*+/g, '*');
}

const PYTHON = 'the Python package';

export const PACKAGERS: Packager[] = [
  { file: 'package.json', product: 'the npm package', read: readNpm },
  { file: 'Cargo.toml', product: 'the crate', read: readCargo },
  { file: 'MANIFEST.in', product: PYTHON, read: readManifestIn },
  manifest('pyproject.toml', PYTHON, 'tool.hatch.build'),
  manifest('pyproject.toml', PYTHON, 'tool.hatch.build.targets.sdist'),
  manifest('pyproject.toml', PYTHON, 'tool.hatch.build.targets.wheel'),
  manifest('pyproject.toml', PYTHON, 'tool.poetry'),
  manifest('pyproject.toml', PYTHON, 'tool.flit.sdist'),
  manifest('pyproject.toml', PYTHON, 'tool.maturin'),
  manifest('pyproject.toml', PYTHON, 'tool.scikit-build.sdist'),
  manifest('pyproject.toml', PYTHON, 'tool.pdm.build', 'includes', 'excludes'),
  manifest('pyproject.toml', PYTHON, 'tool.uv.build-backend', 'source-include', 'source-exclude'),
  manifest('composer.json', 'the Composer archive', 'archive'),
  manifest('jsr.json', 'the JSR package', 'publish'),
  manifest('deno.json', 'the JSR package', 'publish'),
  otherIgnoreFile('.vscodeignore', 'the extension'),
  otherIgnoreFile('.dockerignore', 'the image'),
  otherIgnoreFile('.containerignore', 'the image'),
  otherIgnoreFile('.Rbuildignore', 'the R package', fromRegExp, (name) => `^${name.replaceAll('.', '\\.')}$`),
  ignoreFile('.helmignore', 'the chart'),
  ...['.distignore', '.pubignore', '.pdkignore', 'chefignore'].map((name) => ignoreFile(name, 'the package')),
  ...['.vercelignore', '.gcloudignore', '.slugignore', '.cfignore', '.ebignore', '.funcignore', '.assetsignore'].map(
    (name) => ignoreFile(name, 'the deployment'),
  ),
];

/** Manifests whose list of files is code or YAML. All that can be told is whether they name a file. */
export const NAMING_MANIFEST = /\.gemspec$|\.nuspec$|^galaxy\.yml$|^mix\.exs$/;
