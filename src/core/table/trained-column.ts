import type { CellFormat } from '../cells/format';
import { InputError } from '../errors';
import { listOf, quoted } from '../words';
import { extentOf } from './column-values';
import { levelList } from './levels';
import { type Column, type ColumnType, isOrdered, type Table } from './table';

/** What a model knows of a column. New rows, the form and every export read its cells by this. */
export interface TrainedColumn {
  name: string;
  type: ColumnType;
  /** The training file's spellings of a category's levels. */
  labels?: readonly string[];
  format?: CellFormat;
  /** The rounded minimum and maximum, and whether all values are whole. They settle cells that can be read two ways. */
  range?: [number, number];
  isWhole?: boolean;
  /** Set in models of formats 1 to 3, which did not record units. */
  hasUnknownUnit?: boolean;
}

export function trainedColumn(column: Column): TrainedColumn {
  const { name, type, format } = column;
  // A text column's values are private data, and are not needed to read new rows, so they are not stored.
  if (!isOrdered(column))
    return { name, type, format, ...(type === 'category' && { labels: levelList(column.levels) }) };
  const [low, high] = extentOf(column.values);
  if (type === 'date' || low > high) return { name, type, format };
  const roughly = (value: number) => (Math.abs(value) < 1e308 ? Number(value.toPrecision(2)) : value);
  const isWhole = !column.values.some((value) => value % 1 > 0 || value % 1 < 0);
  return { name, type, format, range: [roughly(low), roughly(high)], isWhole };
}

/** Refuses a table that lacks any of these columns. */
export function requireColumns(table: Table, fileName: string, names: readonly string[]): void {
  const present = new Set(table.columns.map(({ name }) => name));
  const absent = names.filter((name) => !present.has(name));
  if (absent.length > 0) throw absentColumns(fileName, absent);
}

function absentColumns(fileName: string, names: readonly string[]): InputError {
  const absent = names.map(quoted);
  const [what, them] = absent.length === 1 ? ['column', 'it'] : ['columns', 'them'];
  return new InputError(
    `The file ${quoted(fileName)} lacks the ${what} ${listOf(absent, 'and', 12)}; add ${them} or choose another file.`,
  );
}
