// A transcript can be hundreds of megabytes of JSON lines, so it is searched in chunks and never parsed.
import fs from 'node:fs';

export interface Trace {
  /** A native path. */
  path: string;
  /** A tool touched the file, or the agent loaded it as nested memory, whatever made it do so. */
  how: 'touched' | 'loaded';
}

/** Inside a JSON string a quote is escaped, so this matches only real keys and values, never a file's text. */
const MARK = /"(?:file_path|(nested_memory)",\s?"path)"\s?:\s?("(?:[^"\\\n]|\\.){1,4096}")/g;

const CHUNK_BYTES = 1 << 20;
/** Chunks overlap by more than the longest mark, so that each is whole in the chunk in which it starts. */
const OVERLAP_BYTES = 1 << 14;

function* chunksFromEnd(path: string): Generator<Buffer> {
  // Opening a FIFO would wait for ever.
  const stats = fs.statSync(path);
  if (!stats.isFile()) return;
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + OVERLAP_BYTES);
  const file = fs.openSync(path, 'r');
  try {
    for (let offset = stats.size - (stats.size % CHUNK_BYTES); offset >= 0; offset -= CHUNK_BYTES)
      yield buffer.subarray(0, fs.readSync(file, buffer, 0, buffer.length, offset));
  } finally {
    fs.closeSync(file);
  }
}

function decode(literal: string): string | undefined {
  try {
    return JSON.parse(literal) as string;
  } catch {
    return undefined;
  }
}

/** Each path once, the most recent first, for as long as `hasTime` allows. */
export function* tracesIn(transcript: string, hasTime: () => boolean): Generator<Trace> {
  const seen = { touched: new Set<string>(), loaded: new Set<string>() };
  for (const chunk of chunksFromEnd(transcript)) {
    // As Latin-1, a character is a byte. A piece of that string would keep all of it in memory, so the bytes are read again.
    for (const { index, 0: mark, 1: isLoad, 2: value } of [...chunk.toString('latin1').matchAll(MARK)].reverse()) {
      const how = isLoad ? 'loaded' : 'touched';
      if (index >= CHUNK_BYTES || seen[how].has(value!)) continue;
      if (!hasTime()) return;
      const [start, end] = [index + mark.length - value!.length, index + mark.length];
      seen[how].add(chunk.toString('latin1', start, end));
      const path = decode(chunk.toString('utf8', start, end));
      if (path) yield { path, how };
    }
    if (!hasTime()) return;
  }
}
