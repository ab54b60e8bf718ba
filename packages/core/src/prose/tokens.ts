const CHARACTERS_PER_TOKEN = 3.85;

/**
 * An estimate; docs/explain.md says how close it is. Each byte that a character takes past its first adds half a token,
 * so one of Japanese or Chinese comes to about one and a quarter.
 */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN + (Buffer.byteLength(text) - text.length) / 2);
}
