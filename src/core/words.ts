const LONGEST_QUOTE = 60;

/** The user's own text inside one of our sentences: on one line, and cut when long. */
export function quoted(text: string): string {
  const line = text.replace(/[\r\n]+/g, ' ');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line}"`;
}

/** A whole number with thousands separators. Intl is avoided: its first use costs a short command 20 ms. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

export const formatPercent = (share: number, digits = 1): string => `${(100 * share).toFixed(digits)}%`;

/** A measured figure to about `digits` significant digits, with every digit before the point kept. */
export function formatNumber(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size >= 10 ** digits && size < 1e15) return formatCount(Math.round(value));
  return String(Number(value.toPrecision(digits)));
}

/** "a, b and c", or "a, b and 7 more" past `most` items. With a `count`, only the first `most` need be given. */
export function listOf(
  items: readonly string[],
  conjunction: 'and' | 'or' = 'and',
  most = Infinity,
  count = items.length,
): string {
  const shown = count > most ? [...items.slice(0, most), `${formatCount(count - most)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}
