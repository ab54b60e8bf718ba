/** What is printed in place of a secret file's text. */
export const SECRET_TEXT = '[The text of this secret file is not shown.]';

/** The same for a personal file, in output that others read. */
export const PERSONAL_TEXT = '[The text of this personal file is not shown.]';
