/* Numbers as people read them. Intl is avoided: its first use costs a short command 20 ms. */

/**
 * How a column's numbers are shown: as times to the minute or second, without thousands separators (years and codes),
 * as days of the year, or as no and yes.
 */
export const NOTATIONS = ['minute', 'second', 'ungrouped', 'day', 'yes-no'] as const;

export interface Notated {
  /** Absent for ordinary amounts. */
  notation?: (typeof NOTATIONS)[number];
}

export const isTime = ({ notation }: Notated): boolean => notation === 'minute' || notation === 'second';

/** Formats a cell or a threshold without rounding, in its column's notation. */
export function formatExact({ notation }: Notated, value: number): string {
  if (isTime({ notation })) return formatClock(value);
  if (notation === 'yes-no') return ['no', 'yes'][value] ?? 'no | yes';
  if (notation === 'day') return formatDayOfYear(value);
  if (notation === 'ungrouped') return String(value);
  return String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** A weighted count may be fractional. It is rounded to a whole number, or to two digits if it is below 10. */
export const formatCount = (count: number): string =>
  formatExact({}, Math.abs(count) < 10 ? Number(count.toPrecision(2)) : Math.round(count));

/** Rounds a value for display: a time to the column's minute or second, a number to about `digits` digits. */
export function formatFigure(column: Notated, value: number, digits = 4): string {
  if (!Number.isFinite(value)) return String(value);
  const size = Math.abs(value);
  if (isTime(column)) {
    const steps = column.notation === 'minute' ? 60 : 3600;
    const hours = Math.round(value * steps) / steps;
    return (hours < 0 ? '-' : '') + formatClock(Math.abs(hours));
  }
  const keepsWhole = size >= 10 ** digits && size < 1e15;
  return formatExact(column, keepsWhole ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** A measured figure to about `digits` significant digits, with every digit before the point kept. */
export const formatNumber = (value: number, digits?: number): string => formatFigure({}, value, digits);

/** A score with a fixed number of decimals. Rounding first keeps the sign off a value that shows as zero. */
export const formatDecimal = (value: number, decimals = 3): string =>
  Number(value.toFixed(decimals))
    .toFixed(decimals)
    .replace(/\d+/, (whole) => formatCount(Number(whole)));

/** A probability threshold. One that was typed or suggested keeps its digits, so that it can be typed again. */
export const formatDecisionThreshold = (threshold: number): string =>
  formatNumber(threshold, formatNumber(threshold, 10) === formatNumber(threshold, 15) ? 10 : 4);

export const formatPercent = (share: number, decimals = 1): string => `${formatDecimal(100 * share, decimals)}%`;

/** A whole percentage that says 0% only for none and 100% only for all. */
export function formatShare(part: number, whole: number): string {
  const share = part / whole;
  if (share > 0 && share < 0.005) return '<1%';
  if (share < 1 && share >= 0.995) return '>99%';
  return formatPercent(share, 0);
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** Formats day 74 as 15 March, assuming a non-leap year. A fractional threshold is rounded down. */
function formatDayOfYear(day: number): string {
  const date = new Date(Date.UTC(2001, 0, Math.max(1, Math.min(365, day))));
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`;
}

const MILLISECONDS_IN_HOUR = 3_600_000;
const ROUNDING_ERROR = 1e-3;

/** Formats 14.5 as 14:30, with seconds and milliseconds if there are any. A threshold is rounded down. */
export function formatClock(hours: number): string {
  const time = Math.floor(hours * MILLISECONDS_IN_HOUR + ROUNDING_ERROR);
  const rest = new Date(time % MILLISECONDS_IN_HOUR).toISOString().slice(-11, -1);
  return `${Math.floor(time / MILLISECONDS_IN_HOUR)}${rest.replace(/(?<=:\d\d):00\.000$|\.?0{1,3}$/, '')}`;
}
