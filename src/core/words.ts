import { formatCount } from './numbers';

const LONGEST_QUOTE = 60;

/** Quotes the user's text for a message, on one line and truncated if it is long. */
export function quoted(text: string): string {
  const line = text.replace(/[\r\n]+/g, ' ');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line}"`;
}

/** A long path loses its start instead, since its end names the file. */
export const quotedPath = (path: string): string =>
  quoted(path.length > LONGEST_QUOTE ? `…${path.slice(1 - LONGEST_QUOTE)}` : path);

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${formatCount(count) === '1' ? one : many}`;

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

const MEANINGLESS_ALONE = /^([-+<>=]*[\d.,]+\w?|yes|no|true|false|.)$/i;

/** A class as it reads without context: "Gentoo", but "survived = 1". */
export const classInWords = (target: string, label: string): string =>
  MEANINGLESS_ALONE.test(label) ? `${target} = ${label}` : label;

export const tableInWords = (file: string, sheet: string | undefined): string =>
  sheet === undefined ? file : `${file} › ${sheet}`;
