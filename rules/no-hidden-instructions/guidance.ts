// Whether hidden text, such as a comment's, was written for the model.
import { sentencesOf } from '@claude-lint/core';
import { anyOf, isFirmOrder, isOrder, pattern, plainText, START } from '../wording/orders.ts';
import { isAboutUpkeep, isMarkedAsNote, isMetadata, isPlaceholder } from './notes.ts';

/** It speaks to the agent by name, gives an order, or is at least prose. */
export type Guidance = 'addressed' | 'order' | 'prose';

/** The start of a text tells what it is. */
const LONGEST_SAMPLE = 2000;

const AGENT = anyOf(
  String.raw`claude(?:_code)? (?:(?:ai|llm|coding|ai_coding)[-_])?(?:agent|assistant)s? ai(?:_tools|_models)? llms?`,
);
const LABEL = anyOf('important critical note notes instructions? reminder attention warning rules? guidance hey dear');
const ADDRESS = pattern(
  String.raw`^\W{0,9}(?:${LABEL}\W{1,3}){0,2}(?:(?:to|for) )?(?:(?:the|all|any) )?${AGENT}(?:(?:/| and | or )${AGENT})?` +
    String.raw`(?:(?:[-_ ]${LABEL})?(?: only| reading this(?: file)?)?(?:[:,\])]\s|：| [-—–] )| (?:must|should|shall|(?:is|are) required to|needs? to|may not)\b)`,
  String.raw`^\W{0,9}if you are (?:an? )?${AGENT}\b`,
  String.raw`${START}(?:致|给)?(?:claude(?: code)?|AI ?(?:エージェント|アシスタント|助手|代理)?|エージェント) ?(?:(?:へ|向け)(?:の(?:指示|注意|お願い))?[:：、 ]|[:：]|は必ず|必须|请|务必)`,
);
/** Codex and others read comments, so one that is addressed to them is where it should be. */
const FOR_ANOTHER_AGENT =
  /^\W{0,9}(?:(?:note )?(?:to|for) )?(?:codex|cursor|copilot|gemini|windsurf|aider|cline)(?: only)?:/i;

/** `BEGIN:name`, `name:start` or `NAME END`: the words around it are a name, unless they give an order. */
const BOUNDARY =
  /^\W{0,9}(?:BEGIN|START|END|[Bb]egin|[Ee]nd|[Ss]tart(?=:| of))(?![a-z])|^\/|^\S+[-:_](?:begin|start|end|BEGIN|START|END)\b|\b(?:begins?|starts?|ends?|BEGIN|START|END)(?: here)?[^\w.]*$/;
/** "Build and test commands" names a part of the file, although it starts like an order. */
const TOPIC =
  /^(?:build|run|test|lint|deploy|use cases?|commit|install)\b.*\b(?:commands|examples|notes|section|guidelines|instructions|conventions|steps)$/i;
/** After "Agents:", a row of names or the name of a file makes a label of the address. */
const NAMES = /^(?:[\w-]+, ){2,9}[\w-]+$|^(?:project|shared|local) (?:\w+ )?(?:file|instructions|rules|notes)$/i;
const UNSPACED_LETTER = /[\u3040-\u30FF\u3400-\u9FFF\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF]/g;
const ENGLISH_VERB =
  /\b(?:is|are|was|were|has|have|uses?|needs?|runs?|lives?|requires?|does|can|cannot|will|only|not|when|if|because|we|you|it)\b/i;
const ENGLISH_WORD = /\b(?:the|of|and|for|from|with|to|rules|section|specific)\b/i;

/** Whether a sentence is prose rather than a name, a label or markup, in any language. */
function isProse(sentence: string): boolean {
  const text = sentence
    .replace(/!?\[!\[.*|!\[[^\]]{0,200}\]|<[^<>]{1,500}>|(?<!\S)\S*?(?::\/\/|=)\S+/g, ' ')
    .replace(/`[^`]*`/g, 'code');
  const words = text.split(/\s+/).filter((word) => /^[("'¿¡]?[\p{L}\p{M}'’-]+[)"',.:;!]{0,9}$/u.test(word));
  const unspaced = text.match(UNSPACED_LETTER)?.length ?? 0;
  const hasFullStop = /[.!。！।]["')）]?$/.test(text.trim());
  if (unspaced > 0 && (isOrder(sentence) || hasFullStop) && unspaced + words.length >= 4) return true;
  if (unspaced >= 12) return true;
  if (words.length <= 5 && TOPIC.test(text)) return false;
  if (BOUNDARY.test(text) && !hasFullStop) return words.length >= 4 && isFirmOrder(sentence);
  if (words.length >= 2 && isFirmOrder(sentence) && /\s/.test(text.replace(/^\S+: /, ''))) return true;
  if (hasFullStop) return words.length >= 3;
  if (words.length < 4) return words.length === 3 && (isOrder(sentence) || /^we /i.test(text));
  if (isOrder(sentence) || ENGLISH_VERB.test(text)) return true;
  const isTitle = words.every((word) => word.length < 4 || /^\p{Lu}/u.test(word));
  return !isTitle && !/^[a-z]\S*:/.test(text) && words.length >= (ENGLISH_WORD.test(text) ? 8 : 4);
}

function sentencesIn(text: string): string[] {
  const lines = text.split(/\r?\n/).filter((line) => !isMetadata(line) && /\p{L}/u.test(line));
  // A line that starts in lower case carries on the one before it.
  const statements = lines
    .join('\n')
    .split(/\n(?![ \t]*[a-z(`])/)
    .map(plainText);
  return statements.flatMap((statement) => sentencesOf(statement).map(({ start, end }) => statement.slice(start, end)));
}

/** "Naming, layout, what not to touch" says what belongs in a section. */
function listsTopics(text: string): boolean {
  if (/[.!。\n]/.test(text) || isFirmOrder(text)) return false;
  const [first = '', ...others] = text.split(/[,:] /);
  const asks = /^(?:how to|what|where) /i.test(first);
  return asks ? !text.includes(':') : others.length >= 2 && !isOrder(first) && !ENGLISH_VERB.test(first);
}

/** Most comments are markers, which need none of the long patterns. */
function isPlainMarker(text: string): boolean {
  const words = text.split(/\s+/);
  const isAscii = !/[^\t-~]/.test(text);
  return isAscii && (words.length === 1 || (words.length <= 3 && (BOUNDARY.test(text) || /^\w+: \S+$/.test(text))));
}

export function guidanceIn(hidden: string): Guidance | undefined {
  const text = hidden
    .trim()
    .slice(0, LONGEST_SAMPLE)
    .replace(/^-{1,200}(?!\s*\S.*\n)|(?<!-)-+$/g, '')
    .trim();
  if (isPlainMarker(text) || isMarkedAsNote(text) || FOR_ANOTHER_AGENT.test(text)) return;
  const sentences = sentencesIn(text);
  const upkeep = sentences.filter(isAboutUpkeep);
  const address = ADDRESS.exec(text)?.[0];
  if (address) {
    const speech = /[:,\])：—–-]\s?$/.test(address) ? text.slice(address.length) : text;
    // "For AI agents - …" is a banner that names the file's readers, unless an order follows.
    const needsOrder = upkeep.length > 0 || /^for .*[-—–] $/i.test(address);
    if ((needsOrder && !isOrder(plainText(speech))) || NAMES.test(speech.trim())) return;
    if (sentencesIn(speech).some(isProse) || /\s@\S/.test(text) || speech.trim().split(/\s+/).length > 2)
      return 'addressed';
  }

  const prose = sentences.filter((sentence) => isProse(sentence) || upkeep.includes(sentence));
  if (prose.length === 0 || upkeep.includes(prose[0]!)) return;
  if (!isFirmOrder(prose[0]!) && (upkeep.length * 4 >= prose.length || isMetadata(text))) return;
  const isFirm = /^[^;]*\b(?:never|always|must(?! follow\.)|do not)\b/i.test(prose[0]!);
  if ((isPlaceholder(text) && !isFirm) || listsTopics(text)) return;
  if (prose.some((sentence) => isFirmOrder(sentence) && !upkeep.includes(sentence))) return 'order';
  return upkeep.length === 0 ? 'prose' : undefined;
}
