import { branchKey } from '../random';
import { levelAt } from './levels';
import { type Column, isOrdered, type Table } from './table';

/** A column's name, and a hash of its cells that identifies it after it is renamed. */
export interface ColumnPrint {
  name: string;
  cells: number;
}

const MOST_ROWS = 1000;

/**
 * A number gives the same text whether it is read as a number or a label, since a renamed column loses its set type.
 */
function plainCell(column: Column, row: number): string {
  if (isOrdered(column)) return String(column.values[row]);
  if (column.codes[row] === 0) return String(NaN);
  const label = levelAt(column.levels, column.codes[row] - 1);
  return Number.isNaN(Number(label)) ? label : String(Number(label));
}

export function columnPrints({ columns, rowCount }: Table): ColumnPrint[] {
  const step = Math.ceil(rowCount / MOST_ROWS);
  return columns.map((column) => {
    let cells = 0;
    for (let row = 0; row < rowCount; row += step) {
      for (const character of `${plainCell(column, row)}\n`) cells = branchKey(cells, character.charCodeAt(0));
    }
    return { name: column.name, cells };
  });
}
