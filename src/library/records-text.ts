import { setImmediate } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import { InputError } from '../core/errors';
import { cellOf, keysOf, valueOf } from '../core/predict/records';

/** About ten milliseconds of work, after which the caller's event loop gets a turn. */
const CELLS_AT_ONCE = 20_000;

/** Converts records to CSV, so that training reads them as it reads any file. */
export async function recordsText(records: readonly unknown[], signal?: AbortSignal): Promise<string> {
  const names = new Set<string>();
  const inSlices = async (visit: (slice: readonly unknown[], first: number) => void) => {
    for (let first = 0, size; first < records.length; first += size) {
      size = Math.ceil(CELLS_AT_ONCE / (names.size || CELLS_AT_ONCE));
      visit(records.slice(first, first + size), first);
      await setImmediate();
      signal?.throwIfAborted();
    }
  };
  await inSlices((slice, first) => keysOf(slice, first).forEach((key) => names.add(key)));
  if (names.size === 0)
    throw new InputError('There is nothing to learn from; give records with a key for each column.');
  const header = [...names];
  const pieces = [stringify([header])];
  await inSlices((slice) =>
    pieces.push(stringify(slice.map((record) => header.map((key) => cellOf(valueOf(record, key), key))))),
  );
  return pieces.join('');
}
