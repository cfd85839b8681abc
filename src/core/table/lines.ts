import type { Table } from './table';

/** How many lines a notice lists. */
export const LINES_SHOWN = 10;

/** What a notice needs to say where rows are. */
export type RowLines = Pick<Table, 'lines' | 'origin'>;

/** The lines of the first few of these rows, for a notice. */
export const linesOf = ({ lines }: Pick<Table, 'lines'>, rows: Uint32Array | readonly number[]): number[] =>
  Array.from(rows.slice(0, LINES_SHOWN), (row) => lines[row]);

export const countLineEnds = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;
