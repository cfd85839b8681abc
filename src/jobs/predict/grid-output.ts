import { columnNames } from '../../core/read/layout/column-names';
import type { Grid } from '../../core/read/typed/grid';
import { cellReader } from '../../core/read/typed/typed-cells';
import { findColumn } from '../../core/table/names';
import type { Table } from '../../core/table/table';
import { type Cell, csvText } from '../../runtime/files/csv-text';

export interface AddedCells {
  /** The file's own columns to keep; by default all. */
  keep?: string[];
  namesFor: (header: readonly string[]) => string[];
  /** Called once for each row of the table, in order. */
  cellsOf: (row: number) => Cell[];
}

const CELLS_AT_ONCE = 2 ** 16;

export function keptFields(header: readonly string[], keep: readonly string[]): number[] {
  const columns = columnNames(header).map((name, field) => ({ name, field }));
  return keep.map((name) => findColumn({ columns }, name).field);
}

/** Without a byte order mark, Excel reads a CSV file in the system's legacy encoding. */
const needsMark = ({ layout, parts }: Grid): boolean =>
  layout.origin?.format === 'workbook' &&
  (/\P{ASCII}/u.test(layout.header.join()) ||
    parts.some(({ columns }) => columns.some((cells) => 'text' in cells && cells.text.some((byte) => byte > 127))));

/** The table of a workbook or a Parquet file as CSV, piece by piece, with cells added to each row. */
export function* gridWithAddedColumns(grid: Grid, table: Table, added: AddedCells): Generator<Uint8Array> {
  const { header, headerLine } = grid.layout;
  const fields = added.keep ? keptFields(header, added.keep) : [...header.keys()];
  const own = fields.map((field) => header[field]);
  const names = [...own, ...added.namesFor(own)];
  yield Buffer.from((needsMark(grid) ? '\ufeff' : '') + (headerLine === null ? '' : csvText([names])));
  const step = Math.ceil(CELLS_AT_ONCE / names.length);
  let row = 0;
  for (const { lines, columns } of grid.parts) {
    const readers = fields.map((field) => cellReader(columns[field]));
    for (let first = 0; first < lines.length; first += step) {
      const records: Cell[][] = [];
      for (let at = first; at < Math.min(first + step, lines.length); at++) {
        if (lines[at] === table.lines[row]) records.push([...readers.map((read) => read(at)), ...added.cellsOf(row++)]);
      }
      yield Buffer.from(csvText(records));
    }
  }
}
