import { formatNumber } from '../words';

export const CLOCK = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s?(?:([ap])\.?\s?m\.?)?$/i;

/** A trimmed time of day or duration in the unit of its first part, so that 14:30 is 14.5. NaN for any other cell. */
export function readClock(cell: string): number {
  const match = CLOCK.exec(cell);
  if (!match) return NaN;
  const [, first, minutes, seconds = '0', half] = match;
  if (half && Number(first) > 12) return NaN;
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  return (3600 * hours + 60 * Number(minutes) + Number(seconds.replace(',', '.'))) / 3600;
}

const MILLISECONDS_IN_HOUR = 3_600_000;
const ROUNDING_ERROR = 1e-3;

/** 14.5 as 14:30, with seconds and their thousandths where there are any. A threshold is rounded down. */
export function formatClock(hours: number): string {
  const time = Math.floor(hours * MILLISECONDS_IN_HOUR + ROUNDING_ERROR);
  const rest = new Date(time % MILLISECONDS_IN_HOUR).toISOString().slice(-11, -1);
  return `${Math.floor(time / MILLISECONDS_IN_HOUR)}${rest.replace(/(?<=:\d\d):00\.000$|\.?0{1,3}$/, '')}`;
}

/** The finest part that a column of times is written with. */
export type ClockUnit = 'minute' | 'second';

export interface Clocked {
  /** Set where the numbers are times. */
  clock?: ClockUnit;
}

/** For spreading into whatever describes the column. */
export function clockOf({
  format,
  values = [],
}: {
  name: string;
  format?: { clock?: boolean };
  values?: ArrayLike<number>;
}): Clocked {
  if (!format?.clock) return {};
  for (let row = 0; row < values.length; row++) if (Math.round(3600 * values[row]) % 60) return { clock: 'second' };
  return { clock: 'minute' };
}

/** A value or an estimate of a column: a time to the column's own unit, or else a number to about `digits` digits. */
export function formatFigure({ clock }: Clocked, value: number, digits?: number): string {
  if (!clock || !Number.isFinite(value)) return formatNumber(value, digits);
  const steps = clock === 'minute' ? 60 : 3600;
  const hours = Math.round(value * steps) / steps;
  return (hours < 0 ? '-' : '') + formatClock(Math.abs(hours));
}
