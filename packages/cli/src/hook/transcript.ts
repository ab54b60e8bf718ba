// A transcript can be hundreds of megabytes of JSON lines, so it is searched as bytes and never parsed.
import fs from 'node:fs';

export interface Trace {
  /** A native path. */
  path: string;
  /** A tool touched the file, or the agent loaded it as nested memory, whatever made it do so. */
  how: 'touched' | 'loaded';
}

/**
 * Inside a JSON string a quote is escaped, so these match only real keys and values, never a file's text.
 * A short needle that starts with a rare byte is found several times faster than the whole mark.
 */
const MARKS = [
  { how: 'touched', needle: '_path"', lead: '"file', value: /^\s?:\s?("(?:[^"\\\n]|\\.)*")/ },
  { how: 'loaded', needle: '_memo', lead: '"nested', value: /^ry",\s?"path":\s?("(?:[^"\\\n]|\\.)*")/ },
] as const;

const CHUNK_BYTES = 1 << 20;
/** Chunks overlap by this much, so that a path is whole in the chunk in which its mark starts. */
const LONGEST_VALUE = 8192;

function valueAt(chunk: Buffer, start: number, value: RegExp): string | undefined {
  const read = (length: number) => value.exec(chunk.toString('utf8', start, start + length))?.[1];
  return read(256) ?? read(LONGEST_VALUE);
}

function decode(literal: string): string[] {
  try {
    return [JSON.parse(literal) as string];
  } catch {
    return [];
  }
}

/** Each path once, the most recent first. */
export function tracesIn(transcript: string): Trace[] {
  // Opening a FIFO would wait for ever.
  const stats = fs.statSync(transcript);
  if (!stats.isFile()) return [];
  const marks = MARKS.map((mark) => ({
    ...mark,
    bytes: Buffer.from(mark.needle),
    lastSeen: new Map<string, number>(),
  }));
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + LONGEST_VALUE);
  const file = fs.openSync(transcript, 'r');
  try {
    for (let offset = 0; offset < stats.size; offset += CHUNK_BYTES) {
      const chunk = buffer.subarray(0, fs.readSync(file, buffer, 0, buffer.length, offset));
      for (const { bytes, lead, value, lastSeen } of marks) {
        for (
          let at = chunk.indexOf(bytes);
          at !== -1 && at < CHUNK_BYTES + lead.length;
          at = chunk.indexOf(bytes, at + bytes.length)
        ) {
          if (chunk.toString('latin1', Math.max(0, at - lead.length), at) !== lead) continue;
          const literal = valueAt(chunk, at + bytes.length, value);
          if (literal) lastSeen.set(literal, offset + at);
        }
      }
    }
  } finally {
    fs.closeSync(file);
  }
  return marks
    .flatMap(({ how, lastSeen }) =>
      [...lastSeen].flatMap(([literal, at]) => decode(literal).map((path) => ({ path, how, at }))),
    )
    .sort((a, b) => b.at - a.at);
}
