import { formatDate } from '../cells/dates';
import { formatClock, formatExact } from '../numbers';
import { levelAt } from './levels';
import { notationOf } from './notation';
import { type Column, isOrdered } from './table';

export { formatDate };

/** A cell as it was understood, which may not be how the file spells it. Empty where it is missing. */
export const cellText = (column: Column, row: number): string =>
  textOfCell(column, isOrdered(column) ? column.values[row] : column.codes[row]);

/** Like `cellText`, given one of the column's values or codes. */
export function textOfCell(column: Column, value: number): string {
  if (!isOrdered(column)) return value === 0 ? '' : levelAt(column.levels, value - 1);
  if (Number.isNaN(value)) return '';
  if (column.format?.clock) return formatClock(value);
  return column.type === 'date' ? formatDate(value) : String(value);
}

/** A cell for people to read: as `cellText`, with amounts grouped in thousands. */
export function shownCell(column: Column, row: number): string {
  const isNumber = isOrdered(column) && column.type === 'number' && !Number.isNaN(column.values[row]);
  return isNumber ? formatExact(notationOf(column), column.values[row]) : cellText(column, row);
}
