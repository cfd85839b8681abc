import { cellsOf, valuesAt } from '../../table/cells';
import type { Column } from '../../table/table';

/** The cells of a column that its audit may look at. */
export interface AuditedCells {
  cells: ArrayLike<number>;
  /** Of the whole table. */
  rowCount: number;
  rowAt: (position: number) => number;
  /** Where the table is a sample, the place in the file of each of its rows. */
  fileRows?: Uint32Array;
}

export function auditedCells(column: Column, rows: Uint32Array | undefined): AuditedCells {
  const all = cellsOf(column);
  return {
    cells: rows ? valuesAt(all, rows) : all,
    rowCount: all.length,
    rowAt: (position) => (rows ? rows[position] : position),
  };
}
