import type { Notice } from '../../notice';
import { formatCount } from '../../numbers';
import type { Table } from '../../table/table';
import { plural } from '../../words';

/** Marks a table as these rows of the `total` that its file has from `firstLine` on, unless they are all of them. */
export function asSample(table: Table, rows: Uint32Array, total: number, firstLine: number): Table {
  if (rows.length === total) return table;
  const notice: Notice = {
    code: 'sampled-rows',
    severity: 'info',
    column: null,
    message: `This is a random sample of ${formatCount(rows.length)} of the file's ${plural(total, 'row')}; every count and score is of the sample.`,
    count: total,
  };
  return { ...table, sampledFrom: total, sampled: { rows, firstLine }, notices: [notice, ...table.notices] };
}
