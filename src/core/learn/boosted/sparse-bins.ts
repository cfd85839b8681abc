import { shared, sharedCopy } from '../../shared-arrays';

// In a sparse column, such as whether a text has some word, nearly all rows lie in one "usual" bin. A histogram sums
// only the other rows, and gets that bin by subtraction from the node's total.

const LEAST_USUAL_SHARE = 0.9;

/** A sparse column's range of cells in a histogram, and the cell of its usual bin. */
export interface SparseColumn {
  first: number;
  last: number;
  usual: number;
}

export interface SparseBins {
  columns: SparseColumn[];
  /** A row's cells, other than the usual ones, are `cells[starts[row]]` up to `cells[starts[row + 1]]`. */
  starts: Int32Array;
  cells: Int32Array;
}

/** Null if the column is not sparse. `counts` has the rows in each of its bins, which begin at the cell `first`. */
export function sparseColumn(counts: number[], first: number): SparseColumn | null {
  const most = Math.max(...counts);
  if (most < LEAST_USUAL_SHARE * counts.reduce((sum, count) => sum + count)) return null;
  return { first, last: first + counts.length - 1, usual: first + counts.indexOf(most) };
}

/** `binAt` takes a column's place in `columns`. */
export function sparseBins(
  columns: SparseColumn[],
  rowCount: number,
  binAt: (column: number, row: number) => number,
): SparseBins {
  const starts = shared(Int32Array, rowCount + 1);
  const cells: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    for (let column = 0; column < columns.length; column++) {
      const cell = columns[column].first + binAt(column, row);
      if (cell !== columns[column].usual) cells.push(cell);
    }
    starts[row + 1] = cells.length;
  }
  return { columns, starts, cells: sharedCopy(Int32Array, cells) };
}

/** `sums` has an entry for each of `rows`, and adds up to `total`. */
export function addSparse(
  histogram: Float64Array,
  { columns, starts, cells }: SparseBins,
  rows: Int32Array,
  sums: Float64Array,
  total: number,
): void {
  if (columns.length === 0) return;
  for (let i = 0; i < rows.length; i++) {
    for (let at = starts[rows[i]], end = starts[rows[i] + 1]; at < end; at++) histogram[cells[at]] += sums[i];
  }
  for (const { first, last, usual } of columns) {
    let rest = total;
    for (let cell = first; cell <= last; cell++) rest -= histogram[cell];
    histogram[usual] = rest;
  }
}
