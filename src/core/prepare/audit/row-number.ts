import type { OrderedColumn } from '../../table/table';
import type { Finding } from './finding';
import { nameHint } from './name-hint';

const LEAST_ROWS = 20;
const LEAST_NAMED_ROWS = 5;
/** Where hours, days, weeks and minutes start again. */
const CALENDAR_TOPS = new Set([23, 24, 28, 29, 30, 31, 47, 48, 51, 52, 53, 59, 60, 364, 365, 366]);
const LEAST_RUN = 15;
/** Years, ages and the like also run without gaps, but they start neither at 1 nor this high. */
const SERIAL_START = 10_000;

export function findRowNumber({ name, values }: OrderedColumn, rows: Uint32Array): Finding | null {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (!Number.isInteger(value) || value < 0) return null;
    if (value < least) least = value;
    if (value > most) most = value;
    if (most - least > 1.5 * values.length) return null;
  }
  const named = nameHint(name) !== null;
  if (rows.length < (named ? LEAST_NAMED_ROWS : LEAST_ROWS)) return null;
  const startsLikeOne = named || least <= (1.5 * values.length) / rows.length + rows[0] || least >= SERIAL_START;
  if (startsLikeOne && neverRepeats(values, rows, least, most)) {
    return { reason: 'row-number', says: 'numbers the rows' };
  }
  const isLongRun = named ? most >= LEAST_NAMED_ROWS : most >= LEAST_RUN && !CALENDAR_TOPS.has(most);
  return isLongRun && countsAndRestarts(values, rows)
    ? { reason: 'row-number', says: 'counts the rows, starting again now and then' }
    : null;
}

/** Measurements packed this tightly would repeat; numbers that were handed out do not, sorted or shuffled. */
function neverRepeats(values: ArrayLike<number>, rows: Uint32Array, least: number, most: number): boolean {
  if (most - least + 1 < rows.length) return false;
  const seen = new Uint8Array(most - least + 1);
  for (let i = 0; i < rows.length; i++) if (seen[values[rows[i]] - least]++ > 0) return false;
  return true;
}

function countsAndRestarts(values: ArrayLike<number>, rows: Uint32Array): boolean {
  let restarts = 0;
  let strays = 0;
  for (let i = 1; i < rows.length; i++) {
    const value = values[rows[i]];
    const step = rows[i] - rows[i - 1];
    if (value - values[rows[i - 1]] === step) continue;
    if (value <= step) restarts++;
    else strays++;
    if (strays > 0.05 * rows.length || restarts > 0.25 * rows.length) return false;
  }
  return restarts > 0;
}
