// The types are spelled out, so that a team which does not use ESLint needs no other package.
import { memoize } from '@claude-lint/core';
import type { Nodes, Parents, Root } from 'mdast';
import type { Target } from '../file-problems.ts';
import { savedTarget, withBuffer } from '../live-workspace.ts';
import { PLUGIN_NAME } from '../settings.ts';
import { type Project, projectOf } from './project.ts';

/** Each type of mdast node by its name, as in `NodeOf<'listItem'>`. */
export type NodeOf<Type extends Nodes['type']> = Extract<Nodes, { type: Type }>;

/** As a method, a selector's listener may declare the narrower node that the selector matches. */
type SelectorListener = { listen(node: Nodes): void }['listen'];

/** Listeners by type of node or by ESLint selector, each with or without `:exit`. */
export type Visitor = { [Node in Nodes as Node['type'] | `${Node['type']}:exit`]?: (node: Node) => void } & Record<
  string,
  SelectorListener | undefined
>;

/** Both from 1. */
interface Point {
  line: number;
  column: number;
}

interface Edit {
  range: [number, number];
  text: string;
}

interface Fixer {
  replaceText(node: Nodes, text: string): Edit;
  replaceTextRange(range: [number, number], text: string): Edit;
  insertTextBefore(node: Nodes, text: string): Edit;
  insertTextAfter(node: Nodes, text: string): Edit;
  remove(node: Nodes): Edit;
}

type Report<MessageId> = ({ node: Nodes } | { loc: Point | { start: Point; end: Point } }) &
  ({ messageId: MessageId } | { message: string }) & {
    data?: Record<string, string | number>;
    /** Applied by `eslint --fix` only. */
    fix?: (fixer: Fixer) => Edit | Edit[] | null;
  };

export interface RuleContext<MessageId extends string = string, Options extends unknown[] = unknown[]> {
  /** The file that is being linted, spelled as `project` spells it. */
  file: string;
  project: Project;
  /** The same file as an absolute path. */
  filename: string;
  options: Options;
  sourceCode: {
    text: string;
    lines: string[];
    ast: Root;
    getText(node?: Nodes): string;
    getParent(node: Nodes): Parents | undefined;
    getAncestors(node: Nodes): Parents[];
    getRange(node: Nodes): [number, number];
    getLocFromIndex(index: number): Point;
  };
  report(report: Report<MessageId>): void;
}

/** As in ESLint. */
interface RuleMeta<MessageId extends string, Options extends unknown[]> {
  type?: 'problem' | 'suggestion' | 'layout';
  docs?: { description?: string; url?: string };
  messages?: Record<MessageId, string>;
  /** A JSON schema for each option. Without it, the rule takes none. */
  schema?: object[] | false;
  defaultOptions?: Options;
  fixable?: 'code' | 'whitespace';
}

export interface RuleDefinition<MessageId extends string = string, Options extends unknown[] = unknown[]> {
  meta?: RuleMeta<MessageId, Options>;
  create(context: RuleContext<NoInfer<MessageId>, NoInfer<Options>>): Visitor;
}

/** An ordinary ESLint rule. */
export interface TeamRule {
  meta?: RuleMeta<string, unknown[]>;
  create(context: object): Record<string, (node: unknown) => void>;
}

interface HostContext {
  physicalFilename: string;
  sourceCode: { text: string; ast: { type: string } };
  settings: Record<string, unknown>;
}

/** What the presets put into ESLint's `settings`. The command's bundle shares no module with a plugin, so this is the link. */
export interface HostSettings {
  placeOf(context: Omit<HostContext, 'settings'>): Pick<RuleContext, 'file' | 'project'>;
}

export function placeIn({ workspace, path }: Target): Pick<RuleContext, 'file' | 'project'> {
  return { file: workspace.nameOf(path), project: projectOf(workspace) };
}

/** For a configuration that lists the language by hand, and so has no such settings. */
function placeOnDisk({ physicalFilename, sourceCode }: HostContext) {
  const { workspace, path } = savedTarget(physicalFilename, 'lint');
  return placeIn({ path, workspace: withBuffer(workspace, path, sourceCode.text) });
}

const placeOf = memoize((context: HostContext) => {
  const host = context.settings[PLUGIN_NAME] as HostSettings | undefined;
  return host ? host.placeOf(context) : placeOnDisk(context);
});

/** Makes an ESLint rule for instruction files, whose context also has `file` and `project`. */
export function defineRule<MessageId extends string = never, Options extends unknown[] = unknown[]>(
  rule: RuleDefinition<MessageId, Options>,
): TeamRule {
  return {
    ...rule,
    create(context: HostContext) {
      // A block with no `files` turns the rule on for JavaScript too.
      if (context.sourceCode.ast.type !== 'root') return {};
      const extended = Object.create(context, {
        file: { get: () => placeOf(context).file },
        project: { get: () => placeOf(context).project },
      }) as RuleContext<MessageId, Options>;
      return rule.create(extended) as ReturnType<TeamRule['create']>;
    },
  };
}
