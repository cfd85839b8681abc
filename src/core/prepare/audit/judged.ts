import { type Cells, cellsInTurn, rowCountOf } from '../../table/column-values';
import type { Column } from '../../table/table';

/** The cells of a column that have a say in its audit. They are read in passes, so the audit needs no copy of them. */
export interface Judged {
  count: number;
  /** Of the whole table. */
  rowCount: number;
  rowAt: (position: number) => number;
  pass: () => Cells;
}

export function judgedIn(column: Column, rows: Uint32Array | undefined): Judged {
  const rowCount = rowCountOf(column);
  return {
    count: rows?.length ?? rowCount,
    rowCount,
    rowAt: (position) => (rows ? rows[position] : position),
    pass: () => cellsInTurn(column, rows),
  };
}
