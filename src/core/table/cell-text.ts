import { formatDate } from './dates';
import { labelAt } from './labels';
import { isOrdered, type Column } from './table';

export { formatDate };

/** A cell as it was understood, which may not be how the file spells it. Empty where it is missing. */
export function cellText(column: Column, row: number): string {
  if (!isOrdered(column)) return column.codes[row] === 0 ? '' : labelAt(column.levels, column.codes[row] - 1);
  const value = column.values[row];
  if (Number.isNaN(value)) return '';
  return column.type === 'date' ? formatDate(value) : String(value);
}
