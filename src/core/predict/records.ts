import { formatDate } from '../cells/dates';
import { InputError } from '../errors';
import { formatCount } from '../numbers';
import { quoted } from '../words';

/** The keys of all the records, in order of first appearance. `first` offsets the record numbers in errors. */
export function keysOf(records: readonly unknown[], first = 0): string[] {
  const keys = new Set<string>();
  for (const [index, record] of records.entries()) {
    if (typeof record !== 'object' || record === null || Symbol.iterator in record) {
      throw new InputError(
        `Record ${formatCount(first + index + 1)} is not a plain object; give it a key for each column.`,
      );
    }
    for (const key of Object.keys(record)) keys.add(key);
  }
  return [...keys];
}

export const valueOf = (record: unknown, key: string): unknown =>
  Object.hasOwn(record as object, key) ? (record as Record<string, unknown>)[key] : undefined;

/** The value under a record's key as a CSV would hold it. */
export function cellOf(value: unknown, key: string): string {
  // Stored strings end in a NUL, so they cannot contain one.
  if (typeof value === 'string') return value.replaceAll('\0', '\ufffd');
  if (value === undefined || value === null || Number.isNaN(value)) return '';
  if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  // A test runner's sandbox has a Date of its own, which `instanceof` would not know.
  if (Object.prototype.toString.call(value) === '[object Date]') {
    const time = (value as Date).getTime();
    return Number.isNaN(time) ? '' : formatDate(time);
  }
  throw new InputError(
    `${quoted(key)} holds a value that is not a text, number, boolean or date; convert it, or remove that key from the records.`,
  );
}
