import { BOM } from '../markdown/text.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const MOST_LEVELS = 1000;

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => nestsDeeperThan(levels - 1, part));
}

/** Throws a `RangeError` for a value that would overflow the stack of whatever reads it next. */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text.startsWith(BOM) ? text.slice(1) : text);
  if (text.length > 2 * MOST_LEVELS && nestsDeeperThan(MOST_LEVELS, value)) {
    throw new RangeError(`It nests more than ${MOST_LEVELS} levels deep.`);
  }
  return value;
}

/** Empty for a missing file, broken JSON or anything but an object: the agent passes over such a file. */
export function parseJsonObject(text: string | undefined): JsonObject {
  try {
    const value = parseJson(text ?? '{}');
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** The value at a path of keys, if every step is an object. */
export function dig(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((outer, key) => (isObject(outer) && Object.hasOwn(outer, key) ? outer[key] : undefined), value);
}

export function stringsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** A string, number or boolean as text, and anything else as none. `String` throws on `{ "toString": 1 }`. */
export function scalarText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}
