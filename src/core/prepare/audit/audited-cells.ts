import { cellsOf, valuesAt } from '../../table/cells';
import type { Column } from '../../table/table';

/** The cells of a column that its audit may look at. */
export interface AuditedCells {
  cells: ArrayLike<number>;
  /** The number of rows in the whole table. */
  rowCount: number;
  rowAt: (position: number) => number;
  /** If the table is a sample, each row's index in the full file. */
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
