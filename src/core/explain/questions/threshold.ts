import { lastAtMost } from '../../binary-search';
import type { OrderedColumn } from '../../table/table';

/** The values of a column on either side of a threshold: below <= threshold < above. Infinite where there is none. */
export interface Gap {
  below: number;
  above: number;
}

interface PrintedThreshold {
  value: number;
  /** Whether `value` itself goes to the right, so that the left side reads "below" instead of "at most". */
  strict: boolean;
}

const NOISE_FREE_DIGITS = 15;
/** A threshold with at most this many digits, such as the midpoint 3887.5, is printed unrounded. */
const SHORT_DIGITS = 7;
const LEAST_DIGITS = 4;

const sortedColumns = new WeakMap<OrderedColumn, OrderedColumn['values']>();

/** Looks at every row, test rows too, so that a printed question holds for any line of the file. */
export function gapAround(column: OrderedColumn, threshold: number): Gap {
  // A typed array sorts NaN last.
  const sorted = sortedColumns.get(column) ?? column.values.toSorted();
  sortedColumns.set(column, sorted);
  const last = lastAtMost(sorted, threshold);
  return { below: sorted[last] ?? -Infinity, above: sorted[last + 1] > threshold ? sorted[last + 1] : Infinity };
}

/** A short number that sends every value of the column the same way as the threshold does. */
export function printedThreshold(threshold: number, { below, above }: Gap): PrintedThreshold {
  const rounded = (digits: number) => Number(threshold.toPrecision(digits));
  const isShort = rounded(SHORT_DIGITS) === rounded(NOISE_FREE_DIGITS);
  const wholeDigits = Math.min(NOISE_FREE_DIGITS, Math.ceil(Math.log10(Math.abs(threshold))));
  for (let digits = Math.max(isShort ? SHORT_DIGITS : LEAST_DIGITS, wholeDigits); digits <= 16; digits++) {
    const value = rounded(digits);
    if (value >= below && value <= above) return { value, strict: value === above };
  }
  return { value: threshold, strict: false };
}
