/** What is printed in place of a secret file's text. */
export const SECRET_TEXT = '[The text of this secret file is not shown.]';
