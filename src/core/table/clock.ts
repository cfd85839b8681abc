import type { CellFormat } from './overrides';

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

/** The names of the columns whose numbers are written as clock times. */
export const clockNames = (columns: readonly { name: string; format?: CellFormat }[]): Set<string> =>
  new Set(columns.filter(({ format }) => format?.clock).map(({ name }) => name));
