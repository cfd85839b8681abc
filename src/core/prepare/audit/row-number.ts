import type { OrderedColumn } from '../../table/table';
import type { Finding } from './finding';
import type { Judged } from './judged';
import { nameHint } from './name-hint';

const LEAST_ROWS = 20;
const LEAST_NAMED_ROWS = 5;
/** Where hours, days, weeks and minutes start again. */
const CALENDAR_TOPS = new Set([23, 24, 28, 29, 30, 31, 47, 48, 51, 52, 53, 59, 60, 364, 365, 366]);
const LEAST_RUN = 15;
/** Years, ages and the like also run without gaps, but they start neither at 1 nor this high. */
const SERIAL_START = 10_000;

export function findRowNumber({ name }: OrderedColumn, judged: Judged): Finding | null {
  const { count, rowCount, rowAt, pass } = judged;
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0, cells = pass(); i < count; i++) {
    const value = cells.next();
    if (!Number.isInteger(value) || value < 0) return null;
    if (value < least) least = value;
    if (value > most) most = value;
    if (most - least > 1.5 * rowCount) return null;
  }
  const named = nameHint(name) !== null;
  if (count < (named ? LEAST_NAMED_ROWS : LEAST_ROWS)) return null;
  const startsLikeOne = named || least <= (1.5 * rowCount) / count + rowAt(0) || least >= SERIAL_START;
  if (startsLikeOne && neverRepeats(judged, least, most)) {
    return { reason: 'row-number', says: 'numbers the rows' };
  }
  const isLongRun = named ? most >= LEAST_NAMED_ROWS : most >= LEAST_RUN && !CALENDAR_TOPS.has(most);
  return isLongRun && countsAndRestarts(judged)
    ? { reason: 'row-number', says: 'counts the rows, starting again now and then' }
    : null;
}

/** Measurements packed this tightly would repeat; numbers that were handed out do not, sorted or shuffled. */
function neverRepeats({ count, pass }: Judged, least: number, most: number): boolean {
  if (most - least + 1 < count) return false;
  const seen = new Uint8Array(most - least + 1);
  for (let i = 0, cells = pass(); i < count; i++) if (seen[cells.next() - least]++ > 0) return false;
  return true;
}

function countsAndRestarts({ count, rowAt, pass }: Judged): boolean {
  let restarts = 0;
  let strays = 0;
  const cells = pass();
  for (let i = 1, value = cells.next(); i < count; i++) {
    const previous = value;
    value = cells.next();
    const step = rowAt(i) - rowAt(i - 1);
    if (value - previous === step) continue;
    if (value <= step) restarts++;
    else strays++;
    if (strays > 0.05 * count || restarts > 0.25 * count) return false;
  }
  return restarts > 0;
}
