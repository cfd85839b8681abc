import type { CellFormat } from '../cells/format';
import type { Notice } from '../notice';
import type { Codes } from '../shared-arrays';
import type { Origin } from './origin';
import type { Derived } from './part';

/** Strings packed in shared memory, so that millions of them cost no heap and no copy between threads. */
export interface Levels {
  bytes: Uint8Array;
  /** Level i is the UTF-8 from bytes[starts[i]] to the next NUL. */
  starts: Uint32Array;
}

interface ColumnBase extends Derived {
  /** Never blank, and unique in its table. Two may differ only in case, so look a name up with `findColumn`. */
  name: string;
  /** The name as the file has it, where that runs over several lines and `name` has spaces instead. */
  heading?: string;
  /** The column's position among the fields of a record, from 0. */
  field: number;
  missing: number;
  format?: CellFormat;
}

export interface OrderedColumn extends ColumnBase {
  type: 'number' | 'date';
  /** Exact values, NaN where missing. A date is milliseconds since 1970, read as UTC. */
  values: Float32Array | Float64Array;
}

export interface LevelColumn extends ColumnBase {
  /** Text is stored as a category is, but its values are prose or hardly ever repeat. */
  type: 'category' | 'text';
  /** 0 where missing, else 1 + the index of the level. */
  codes: Codes;
  /** The distinct values in code point order, as Python sorts strings. */
  levels: Levels;
}

export type Column = OrderedColumn | LevelColumn;
export type ColumnType = Column['type'];

/** A file as typed columns. Every array is shared, and nothing changes it once it is read. */
export interface Table {
  rowCount: number;
  columns: Column[];
  /** The line of the file, from 1, on which each row starts. */
  lines: Uint32Array;
  /** The header's line: 0 if the names are not in a row, as in Parquet, and null if the file has no header. */
  headerLine: number | null;
  delimiter: string;
  /** Absent for a delimited text file. */
  origin?: Origin;
  /** If the rows are a random sample, the number of rows in the whole file. */
  sampledFrom?: number;
  /** Which of the file's rows a sample has, from 0, and the line of the file's first row. */
  sampled?: { rows: Uint32Array; firstLine: number };
  notices: Notice[];
}

export const isOrdered = (column: Column): column is OrderedColumn =>
  column.type === 'number' || column.type === 'date';

/** Gives `{ sampledFrom }` to spread into a result, or false if the table is not a sample. */
export const sampleSize = ({ sampledFrom }: Table) => sampledFrom !== undefined && { sampledFrom };
