import { DAY } from '../../../cells/dates';
import { valuesAt } from '../../../table/cells';
import { extentOf } from '../../../table/column-values';
import { DATE_PARTS, type DatePart, type Part } from '../../../table/part';
import type { OrderedColumn } from '../../../table/table';

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const HOUR = DAY / 24;

/** Computes each part from milliseconds since 1970. A weekday is its index in `WEEKDAYS`, and 1 January is day 1. */
export const DATE_PART_OF: Record<DatePart, (time: number) => number> = {
  'time-of-day': (time) => (time - DAY * Math.floor(time / DAY)) / HOUR,
  weekday: (time) => (((Math.floor(time / DAY) + 3) % 7) + 7) % 7,
  'day-of-month': (time) => new Date(time).getUTCDate(),
  'day-of-year': (time) => 1 + Math.floor((time - Date.UTC(new Date(time).getUTCFullYear(), 0, 1)) / DAY),
};

/** A part adds information to the date only if the data cover its cycle more than once. */
const LEAST_DAYS: Record<DatePart, number> = { 'time-of-day': 2, weekday: 14, 'day-of-month': 62, 'day-of-year': 400 };

/** The parts that vary and repeat in these rows. */
export function dateParts({ name, values }: OrderedColumn, rows: Uint32Array): Part[] {
  const times = valuesAt(values, rows);
  const [first, last] = extentOf(times);
  const takes = (kind: DatePart, count: number) => {
    const seen = new Set<number>();
    return times.some((time) => time === time && seen.add(DATE_PART_OF[kind](time)).size >= count);
  };
  // In monthly data, the weekday and the day of the month (28 to 31 for month ends) vary but mean nothing.
  const isMonthly = !takes('day-of-month', 5);
  return DATE_PARTS.filter(
    (kind) =>
      last - first >= LEAST_DAYS[kind] * DAY &&
      takes(kind, 2) &&
      !(isMonthly && (kind === 'weekday' || kind === 'day-of-month')),
  ).map((kind) => ({ column: name, kind }));
}
