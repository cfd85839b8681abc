import type { OrderedColumn } from '../../table/table';
import type { Finding } from './finding';
import type { AuditedCells } from './audited-cells';
import { nameHint, namesGridRow, namesNumberedThing } from './name-hint';

const LEAST_ROWS = 20;
const LEAST_NAMED_ROWS = 5;
/** The values after which counts of hours, days, weeks and minutes wrap around. */
const CALENDAR_TOPS = new Set([23, 24, 28, 29, 30, 31, 47, 48, 51, 52, 53, 59, 60, 364, 365, 366]);
const LEAST_RUN = 15;
/** A count that starts again more often is a position within a group, such as a visit or a seat. */
const MOST_RESTARTS = 3;
/** Years and ages also run without gaps, so a row number must start near 1 or at least this high. */
const SERIAL_START = 10_000;
/** A row number may also start at a round number plus one, such as 101, 1001 or 5001. */
const ROUND_START = /^(10+|[3-9]00)1$/;
/** The share of rows whose number may be blank or duplicated. */
const SLIP_SHARE = 0.025;
/** A filter or a sample is assumed to have kept at least one in this many of the original rows. */
const MOST_THINNING = 20;

/** `isUnheaded` marks a first column without a name, which is where R and pandas write row numbers. */
export function findRowNumber({ name }: OrderedColumn, judged: AuditedCells, isUnheaded: boolean): Finding | null {
  const { cells, rowCount, rowAt } = judged;
  const count = cells.length;
  if (numbersSampledFile(judged, isUnheaded || nameHint(name) !== null))
    return { reason: 'row-number', says: 'numbers the rows' };
  const widest = (isUnheaded ? MOST_THINNING : 1.5) * rowCount;
  const slips = Math.floor(SLIP_SHARE * count);
  let least = Infinity;
  let most = -Infinity;
  let blanks = 0;
  let rises = true;
  for (let i = 0; i < count; i++) {
    const value = cells[i];
    if (Number.isNaN(value) && ++blanks <= slips) continue;
    if (!Number.isInteger(value) || value < 0) return null;
    if (value < least) least = value;
    if (value > most) most = value;
    else rises = false;
    if (most - least > widest) return null;
  }
  const areYears = least >= 1500 && most <= 2200;
  const hasName = nameHint(name) !== null;
  const named = hasName || (isUnheaded && !areYears);
  if (count < (named ? LEAST_NAMED_ROWS : LEAST_ROWS)) return null;
  const startsLikeOne =
    named || least <= (1.5 * rowCount) / count + rowAt(0) || least >= SERIAL_START || ROUND_START.test(String(least));
  const isDense = most - least <= 1.5 * rowCount;
  // Random measurements from this range would be expected to repeat at least five times. Sorted measurements may never
  // repeat, but they are few, start far from 0 or rise in even steps.
  const isNoChance = () =>
    rises ? count >= LEAST_ROWS && least <= most - least && !stepsEvenly(cells) : count ** 2 >= 10 * (most - least);
  const isNumbering = isDense
    ? hardlyRepeats(cells, least, most, slips - blanks)
    : isNoChance() && hardlyRepeats(cells, least, most, 0);
  if (startsLikeOne && isNumbering) return { reason: 'row-number', says: 'numbers the rows' };
  const isLongRun = hasName ? most >= LEAST_NAMED_ROWS : most >= LEAST_RUN && !CALENDAR_TOPS.has(most);
  const restarts = isLongRun && !namesGridRow(name) ? restartsOfCounter(judged) : 0;
  if (restarts === 0) return null;
  // A counter whose runs all have the same length is a coordinate of a grid.
  const isPosition = restarts > MOST_RESTARTS || (restarts + 1) * (most - least + 1) === rowCount;
  return !isPosition || isUnheaded || nameHint(name) === 'strong' || namesNumberedThing(name)
    ? { reason: 'row-number', says: 'counts the rows, starting again now and then' }
    : null;
}

/** In a sample, row numbers have gaps but rise in step with the file's rows, or faster if the file was filtered. */
function numbersSampledFile({ cells, rowAt, fileRows }: AuditedCells, isNamed: boolean): boolean {
  if (!fileRows || cells.length < LEAST_NAMED_ROWS) return false;
  const start = cells[0] - fileRows[rowAt(0)];
  const startsLikeOne = start === 0 || start === 1 || start >= SERIAL_START || ROUND_START.test(String(start));
  if (!isNamed && !startsLikeOne) return false;
  let strays = 0;
  for (let i = 1; i < cells.length && rowAt(i) < fileRows.length; i++) {
    const [step, rows] = [cells[i] - cells[i - 1], fileRows[rowAt(i)] - fileRows[rowAt(i - 1)]];
    const fits = step === rows || (isNamed && Number.isInteger(step) && step > rows && step <= MOST_THINNING * rows);
    if (!fits && ++strays > 0.05 * cells.length) return false;
  }
  return true;
}

/** Whether at most `spare` values repeat. Measurements this dense would repeat often, but assigned numbers do not. */
function hardlyRepeats(cells: ArrayLike<number>, least: number, most: number, spare: number): boolean {
  const seen = new Uint8Array(most - least + 1);
  let repeats = 0;
  for (let i = 0; i < cells.length; i++) {
    const offset = cells[i] - least;
    if (Number.isNaN(offset)) continue;
    if (seen[offset] && ++repeats > spare) return false;
    seen[offset] = 1;
  }
  return true;
}

function stepsEvenly(cells: ArrayLike<number>): boolean {
  const step = cells[1] - cells[0];
  for (let i = 2; i < cells.length; i++) if (cells[i] !== cells[0] + i * step) return false;
  return true;
}

/** How often the values start again, or 0 if they do not count the rows in between. */
function restartsOfCounter({ cells, rowAt }: AuditedCells): number {
  let restarts = 0;
  let strays = 0;
  for (let i = 1; i < cells.length; i++) {
    const step = rowAt(i) - rowAt(i - 1);
    if (cells[i] - cells[i - 1] === step) continue;
    if (cells[i] <= step) restarts++;
    else strays++;
    if (strays > 0.05 * cells.length || restarts > 0.25 * cells.length) return 0;
  }
  return restarts;
}
