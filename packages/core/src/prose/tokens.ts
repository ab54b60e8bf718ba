/** An estimate: about four characters of English, or one of Japanese or Chinese, make a token. */
export function estimateTokens(text: string): number {
  const wide = text.length - text.replace(/[\u2E80-\uFFEF]+/g, '').length;
  return Math.ceil(wide + (text.length - wide) / 4);
}
