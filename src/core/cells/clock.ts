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
