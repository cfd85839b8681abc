import { formatCount, listOf } from '../words';
import type { Table } from './table';

/** How many lines a notice lists. */
export const LINES_SHOWN = 10;

/** "line 4" or "lines 4, 9, 12 and 30 more", given the first few of `count` lines. */
export function linesPhrase(lines: readonly number[], count = lines.length): string {
  const shown = lines.slice(0, 5).map(String);
  if (count > shown.length) shown.push(`${formatCount(count - shown.length)} more`);
  return `${count === 1 ? 'line' : 'lines'} ${listOf(shown)}`;
}

/** The lines of the first few of these rows, for a notice. */
export const linesOf = ({ lines }: Pick<Table, 'lines'>, rows: Uint32Array | readonly number[]): number[] =>
  Array.from(rows.slice(0, LINES_SHOWN), (row) => lines[row]);

export const countLineEnds = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;
