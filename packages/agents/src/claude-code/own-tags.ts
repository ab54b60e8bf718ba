// Outside the start files, Claude Code defuses what looks like one of the tags that it frames its own messages with.
import type { Delivery } from '@claude-lint/core';

/** Those that were found by trying about 1,100 names. A dash and an underscore count alike. */
const OWN_TAGS = `system-reminder function-results tool-use-error persisted-output total-tokens task-notification tick
  command-name command-message command-args local-command-stdout local-command-stderr local-command-caveat bash-input
  bash-stdout bash-stderr bash-exit-code user-prompt-submit-hook teammate-message cross-session-message agent-message
  sandbox-violations remote-review`;

const NAMES = OWN_TAGS.replaceAll('-', '[-_]').replace(/\s+/g, '|');
const ANY_OWN_TAG = new RegExp(String.raw`<(?=[\s/]{0,20}(?:(?:${NAMES})(?![\w-])|antml:))`, 'gi');
const REMINDER_TAG = /<(?=\s{0,20}(?:\/\s{0,20})?system-reminder\b)/gi;

/** A file's text to the letter. `Delivery.text` lacks these escapes, so that it is the same at every moment. */
export function sentText({ text, tagEscape }: Pick<Delivery, 'text' | 'tagEscape'>): string {
  if (!tagEscape) return text;
  return tagEscape === 'backslash' ? text.replace(ANY_OWN_TAG, '<\\') : text.replace(REMINDER_TAG, '&lt;');
}
