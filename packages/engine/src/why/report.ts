// The answer to "why was this ignored?": plain data, with no secret's text, and no personal text unless it is asked for.
import {
  type Agent,
  collapseSpace,
  type Config,
  groupBy,
  isInUse,
  isPersonal,
  isSecret,
  type Workspace,
} from '@claude-lint/core';
import { rules } from '@claude-lint/rules';
import { type NamedAgent, namedAgent } from '../chosen-agents.ts';
import { readQuestion } from '../explain/question.ts';
import { PERSONAL_TEXT, SECRET_TEXT } from '../explain/secret-text.ts';
import { withoutPersonalText } from '../personal.ts';
import { type Problem, runRule } from '../problems.ts';
import { type Fate, Fates } from './fate.ts';
import { folderOf, type Place, placeNamedBy, placesOfWords, withCopies } from './places.ts';
import { fold, sentenceAround } from './search.ts';

export interface WhyOptions {
  cwd?: string;
  /** Where the agents are started. By default, `cwd`. */
  from?: string;
  /** An agent's id, or `all`. By default, those in use. */
  agent?: string;
  /** Wins over `claude-lint.config.json`. */
  config?: Config;
  /** Shows the text of personal files. A string also names another home folder. */
  user?: boolean | string;
}

/** A sentence, once however many of a folder's files hold it. */
export interface WhyMatch {
  text: string;
  places: { path: string; line: number }[];
  /** By id. */
  agents: Record<string, Fate>;
  /** What a lint says about these lines, or about a file that does not load. */
  findings: { ruleId: string | null; path: string; line: number; message: string }[];
}

export interface WhyReport {
  from: string;
  agents: NamedAgent[];
  /** The first few of `matchCount`. */
  matches: WhyMatch[];
  matchCount: number;
}

const MOST_MATCHES = 10;
/** How much of a sentence is shown on either side of the words. */
const MOST_AROUND = 200;

function quotationOf(place: Place): string {
  const sentence = sentenceAround(place.document, place);
  const start = Math.max(sentence.start, place.start - MOST_AROUND);
  const end = Math.min(sentence.end, place.end + MOST_AROUND, place.start + 3 * MOST_AROUND);
  const text = collapseSpace(place.document.slice({ start, end }));
  return `${start > sentence.start ? '…' : ''}${text}${end < sentence.end ? '…' : ''}`;
}

/** What these say about a file as a whole, or about its front matter, is why it does not load. */
const ON_LOADING = ['no-unloaded-files', 'no-import-gap', 'valid-rule-paths', 'valid-skill', 'valid-agent'];

type ProblemsAt = (place: Place, isLost: boolean) => Problem[];

/** Lints the files of the places, and no others. */
function problemsAmong(workspace: Workspace, places: readonly Place[]): ProblemsAt {
  const paths = [...new Set(places.map(({ path }) => path))];
  const runs = (paths.length > 0 ? rules : []).map((rule) => ({ rule, problems: runRule(workspace, rule, paths) }));
  return (place, isLost) => {
    const { path, document } = place;
    const sentence = sentenceAround(document, place);
    return runs.flatMap(({ rule, problems }) =>
      (problems.get(path) ?? []).filter(({ finding: { range, isSummary } }) => {
        if (isSummary) return false;
        if (range && range.start < sentence.end && sentence.start < range.end) return true;
        return isLost && ON_LOADING.includes(rule.name) && (!range || range.start < document.bodyStart);
      }),
    );
  };
}

function matchOf(
  workspace: Workspace,
  places: Place[],
  fates: Map<Agent, Fates>,
  problemsAt: ProblemsAt,
  showsPersonal: boolean,
): WhyMatch {
  const { path } = places[0]!;
  const agents = Object.fromEntries([...fates].map(([{ id }, fate]) => [id, fate.of(places)]));
  const isLost = Object.values(agents).some(({ arrives }) => arrives === 'never');
  const run = { workspace, problems: [...new Set(places.flatMap((place) => problemsAt(place, isLost)))] };
  const isHidden = !showsPersonal && isPersonal(workspace, path);
  return {
    text: isSecret(workspace, path) ? SECRET_TEXT : isHidden ? PERSONAL_TEXT : quotationOf(places[0]!),
    places: places.map(({ path, document, start }) => ({
      path: workspace.nameOf(path),
      line: document.positionAt(start).line,
    })),
    agents,
    findings: (showsPersonal ? run : withoutPersonalText(run)).problems.map(({ ruleId, finding, start, message }) => {
      return { ruleId, path: workspace.nameOf(finding.path), line: start.line, message };
    }),
  };
}

/** The places of each sentence, one a copy. A personal file's copy is a sentence of its own. */
function bySentence(workspace: Workspace, places: readonly Place[]): Place[][] {
  const copies = groupBy(places, (place) => `${sentenceAround(place.document, place).start} ${place.path}`);
  const keyOf = (place: Place) =>
    [folderOf(workspace, place.path), isPersonal(workspace, place.path), fold(quotationOf(place))].join('\0');
  const firsts = [...copies.values()].map(([place]) => place!);
  return [...groupBy(firsts, keyOf).values()];
}

/** `query` is a few words of an instruction, or its `FILE:LINE`. */
export function whyReport(query: string, options: WhyOptions): WhyReport {
  // The user's own files and settings decide what loads, so they are read even where their text is not shown.
  const { user = false, cwd = process.cwd() } = options;
  const showsPersonal = user !== false;
  const { workspace, viewpoint } = readQuestion({ ...options, user: user || true });
  const agents = workspace.agents.filter((agent) => isInUse(workspace, agent));
  const fates = new Map(agents.map((agent) => [agent, new Fates(workspace, { ...viewpoint, agent }, showsPersonal)]));

  const named = placeNamedBy(workspace, cwd, query);
  const looked = [...fates.values()].flatMap(({ paths }) => paths);
  const sentences = named
    ? [withCopies(workspace, named)]
    : bySentence(workspace, placesOfWords(workspace, agents, looked, query));
  const shown = sentences.slice(0, MOST_MATCHES);
  const problemsAt = problemsAmong(workspace, shown.flat());
  return {
    from: workspace.nameOf(viewpoint.folder),
    agents: agents.map(namedAgent),
    matches: shown.map((places) => matchOf(workspace, places, fates, problemsAt, showsPersonal)),
    matchCount: sentences.length,
  };
}
