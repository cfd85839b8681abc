import { cellText } from '../../../src/core/table/cell-text';
import { readTable } from '../../../src/runtime/files/read';
import { serialRunner } from '../../support/serial-runner';

export const TINY_CHUNKS = { bytes: 8, records: 1 };

/** Reads a string as an editor's buffer, bytes as a file's content, and `{ path }` from the disk. */
export function read(content, reading = {}, chunkSize = undefined) {
  const source =
    typeof content === 'string'
      ? { kind: 'text', text: content }
      : content instanceof Uint8Array
        ? { kind: 'bytes', bytes: content }
        : { kind: 'file', path: content.path };
  return readTable(
    { name: 'data.csv', version: '1', ...source },
    { columns: [], ...reading },
    serialRunner(),
    chunkSize,
  );
}

export const cellsOf = (table, column) => Array.from({ length: table.rowCount }, (_, row) => cellText(column, row));

/** Everything about a table that a model depends on. */
export const contentOf = (table) =>
  table.columns.map((column) => ({ name: column.name, type: column.type, cells: cellsOf(table, column) }));

export const codesOf = (table) => table.notices.map((notice) => notice.code);

/** Reads cells as the column `x` of a small file. */
export async function readColumn(cells, override = undefined, delimiter = ',') {
  const text = ['key,x', ...cells.map((cell, row) => `k${row % 2},"${cell}"`)].map((line) =>
    line.replace(',', delimiter),
  );
  const table = await read(text.join('\n'), { header: true, columns: override ? [{ name: 'x', ...override }] : [] });
  const column = table.columns[1];
  return { column, type: column.type, cells: cellsOf(table, column), notices: table.notices, codes: codesOf(table) };
}
