// What a reviewer needs to know of a run of --fix, as plain sentences that the terminal and Markdown both render.
import { type Change, count, groupBy, pathsOf, withCommas, type Workspace } from '@claude-lint/core';
import {
  type CodexChanges,
  type FileToReview,
  type LayoutChanges,
  migrationSummary,
  type Place,
} from '@claude-lint/rules';
import { type FixOutcome, PLUGIN_NAME } from '@claude-lint/engine';

export interface Item {
  text: string;
  /** What follows the text as a list, which may be long. */
  details?: string[];
}

export interface Section {
  /** Ends in a colon if there are items. */
  heading: string;
  items: Item[];
}

const statement = (heading: string): Section => ({ heading, items: [] });

function listOf(heading: string, items: (Item | false)[]): Section[] {
  const present = items.filter((item) => item !== false);
  return present.length > 0 ? [{ heading, items: present }] : [];
}

const placeName = (workspace: Workspace, { path, line }: Place) => `${workspace.nameOf(path)}:${line}`;

function whatHappened(workspace: Workspace, { path, before, after }: Change): string {
  const name = workspace.nameOf(path);
  const wasLink = before !== null && 'link' in before;
  if (!after) return `removed ${wasLink ? 'the symlink ' : ''}${name}`;
  if ('link' in after) return `${before ? `changed ${name} to` : `created ${name},`} a symlink to ${after.link}`;
  return before ? `changed ${name}${wasLink ? ' from a symlink to a file' : ''}` : `created ${name}`;
}

/** Where each file's text went whole, taking other fixes' edits along. */
const movesIn = ({ applied }: FixOutcome) => applied.flatMap(({ plan }) => plan.edits.filter((edit) => 'from' in edit));

/** By path, why the file changed. */
function reasonsOf(outcome: FixOutcome): (path: string, withTitles?: boolean) => string[] {
  const moves = new Map(movesIn(outcome).map((move) => [move.from, move]));
  const reasons = outcome.applied.flatMap(({ problem, fix, plan }) => {
    const title = `${fix.title} (${problem.ruleId!.replace(`${PLUGIN_NAME}/`, '')})`;
    const entries = pathsOf(plan).flatMap((edited) => {
      const move = moves.get(edited);
      const isCarried =
        move &&
        !plan.edits.includes(move) &&
        plan.edits.every((edit) => edit.path !== edited || edit.kind === 'splice');
      const holders = isCarried ? [move.path, ...(move.kind === 'copy' ? [edited] : [])] : [edited];
      const own = plan.reasons?.[edited];
      // A title stands for one fix, so it can be counted. A plan's own reason may cover any number of edits.
      return holders.map((path) => ({ path, reason: own ?? title, isCounted: !own, isCarried }));
    });
    // A fix to both files of a mirror reaches one of them twice, if the other is then copied to it.
    return [...groupBy(entries, ({ path, reason }) => `${path} ${reason}`).values()].map(([first]) => first!);
  });
  const byPath = groupBy(
    reasons.toSorted((a, b) => Number(!!a.isCarried) - Number(!!b.isCarried)),
    ({ path }) => path,
  );
  return (path, withTitles = true) =>
    [
      ...groupBy(byPath.get(path)?.filter(({ isCounted }) => withTitles || !isCounted) ?? [], ({ reason }) => reason),
    ].map(([reason, all]) =>
      all.length > 1 && all[0]!.isCounted ? `${reason}, ${count(all.length, 'time')}` : reason,
    );
}

function changedFiles(outcome: FixOutcome, isDryRun: boolean): Section {
  const { workspace, applied, changes } = outcome;
  if (changes.length === 0) return statement('Nothing was fixed.');
  const reasonsFor = reasonsOf(outcome);
  const changeAt = new Map(changes.map((change) => [change.path, change]));
  const renames = movesIn(outcome).filter(
    ({ kind, from, path }) =>
      kind === 'move' && changeAt.get(from)?.after === null && changeAt.get(path)?.before === null,
  );
  const [oldPaths, renamed] = [
    new Map(renames.map(({ from, path }) => [path, from])),
    new Set(renames.map(({ from }) => from)),
  ];
  const items = changes
    .filter(({ path }) => !renamed.has(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map((change) => {
      const [from, details] = [oldPaths.get(change.path), reasonsFor(change.path)];
      if (!from) return { text: whatHappened(workspace, change), details };
      const text = `renamed ${workspace.nameOf(from)} to ${workspace.nameOf(change.path)}`;
      return { text, details: [...new Set([...details, ...reasonsFor(from, false)])] };
    });
  const done = `${count(applied.length, 'fix', 'fixes')} in ${count(items.length, 'file')}`;
  return { heading: `${isDryRun ? 'Would make' : 'Made'} ${done}:`, items };
}

function leftAlone({ workspace, refused, withheld }: FixOutcome): Section[] {
  const items = refused.map(({ problem: { finding, start }, fix: { title }, reason }) => {
    const place = title.includes('.md') ? '' : ` (${placeName(workspace, { path: finding.path, line: start.line })})`;
    return { text: `${title}${place}: ${reason}` };
  });
  const more = count(withheld, 'more fix', 'more fixes');
  return [
    ...listOf(`Refused ${count(refused.length, 'fix', 'fixes')}:`, items),
    ...(withheld > 0 ? [statement(`--unsafe would make ${more}, which \`--diff --unsafe\` shows.`)] : []),
  ];
}

const LAYOUT_NOTES = {
  mirrors: [
    'A mirror is a CLAUDE.md with the same text as AGENTS.md. After editing either, run `claude-lint --fix`.',
    'Why a mirror: Claude Code drops an import that lies outside the folder in which it was started, so a stub gives nothing to an agent started below. A symlink gives nothing in a checkout without symlinks.',
    'If nobody starts below, `"launchFrom": []` gives a plain stub; add `--layout import` to convert a mirror that exists.',
  ],
  doubled: [
    'Copilot CLI gets both files of a mirror below the root when it reads in that folder. To avoid that, rule out a start further down with `launchFrom`, and run `claude-lint --fix` again.',
  ],
  stubs: [
    'A stub imports AGENTS.md. An agent started below its folder misses that text; name such folders in `launchFrom`.',
  ],
  unexpanded: ['Copilot CLI reads AGENTS.md by itself. The `#all` in an import keeps it from getting the text twice.'],
  symlinks: [
    'A symlink gives Claude Code nothing in a checkout without symlinks, as is common on Windows. `--layout import` works there.',
  ],
  removed: [
    'With no CLAUDE.md, Claude Code gets nothing from AGENTS.md on older versions, or for a person who has a CLAUDE.local.md. `--layout import` works for both.',
  ],
};

function layoutNotes(layout: LayoutChanges): Section[] {
  const made = (Object.keys(LAYOUT_NOTES) as (keyof typeof LAYOUT_NOTES)[]).filter((kind) => layout[kind].length > 0);
  return listOf(
    'About the layout:',
    made.flatMap((kind) => LAYOUT_NOTES[kind].map((text) => ({ text }))),
  );
}

function historyNotes({ copied, removed, emptied }: LayoutChanges): Section[] {
  // Git takes a removed CLAUDE.md as renamed, and carries a branch's edits over by itself.
  const conflicts = emptied.some((path) => !removed.includes(path));
  return listOf('To keep history and open branches:', [
    [copied, emptied].flat().length > 0 && {
      text: 'Commit all this as one commit. `git blame -C AGENTS.md` and `git log --follow AGENTS.md` then see past it.',
    },
    copied.length > 0 && {
      text: 'A branch that edits a CLAUDE.md which is now a mirror merges as usual. Then run `claude-lint --fix`.',
    },
    conflicts && {
      text: 'A branch that edits a CLAUDE.md whose text has moved will conflict. Make its edit in AGENTS.md instead.',
    },
  ]);
}

function codexNotes(workspace: Workspace, codex: CodexChanges): Section[] {
  const { gaining, gainedTokens, nested, overridden, cut, imports, comments } = codex;
  const names = (paths: string[]) => paths.map((path) => workspace.nameOf(path));
  const places = (found: Place[]) => [...new Set(found.map((place) => placeName(workspace, place)))];
  const item = (text: string, details: string[]) => details.length > 0 && { text, details };
  return listOf('Codex:', [
    gaining.length > 0 && {
      text: `gains about ${count(gainedTokens, 'token')} in ${count(gaining.length, 'AGENTS.md file')}`,
    },
    item(`will now read ${count(comments.length, 'comment')} that Claude Code strips`, places(comments)),
    item('cannot see what is imported', places(imports)),
    item('cannot see nested files from the root', names(nested)),
    item('cannot see what AGENTS.override.md hides', names(overridden)),
    item('cannot see text past its 32 KiB', names(cut)),
  ]);
}

function reviewList(workspace: Workspace, files: FileToReview[]): Section[] {
  const advice =
    'Have what writes to a CLAUDE.md write to AGENTS.md and then run `claude-lint --fix`, or agents will get different texts.';
  const list = listOf(
    'Review these files, which may mean a migrated CLAUDE.md:',
    files.map(({ path, kind, lines: [line, ...others] }) => ({
      text: `${placeName(workspace, { path, line: line! })} (${kind})`,
      details: others.map((other) => `also line ${withCommas(other)}`),
    })),
  );
  return files.some(({ kind }) => kind === 'may write to it') ? [...list, statement(advice)] : list;
}

export function fixSummary(outcome: FixOutcome, isDryRun: boolean): Section[] {
  const { workspace, changes, applied } = outcome;
  const plans = applied.map(({ plan }) => plan);
  const { layout, codex, toReview, generated, keptForOthers } = migrationSummary(workspace, changes, plans);
  return [
    changedFiles(outcome, isDryRun),
    ...leftAlone(outcome),
    ...listOf(
      'Generated, and so not migrated:',
      generated.map(({ path, source }) => ({
        text: `${workspace.nameOf(path)}: have its tool write AGENTS.md too, from ${source}`,
      })),
    ),
    ...listOf(
      'Left alone, since they have text of their own for another agent:',
      keptForOthers.map((path) => ({ text: workspace.nameOf(path) })),
    ),
    ...reviewList(workspace, toReview),
    ...layoutNotes(layout),
    ...historyNotes(layout),
    ...codexNotes(workspace, codex),
  ];
}
