import type { Reading } from '../../experiment';
import type { Notice } from '../../notice';
import { formatCount } from '../../numbers';
import type { Runner } from '../../parallel';
import type { Table } from '../../table/table';
import { plural } from '../../words';
import type { BlockSource } from '../blocks';
import type { OddRows } from '../layout/data-rows';
import { skipSubtotals } from '../layout/layout';
import { findDrawnTotals } from '../layout/totals';
import { buildTable } from '../read-table';

export interface Sample {
  blocks: BlockSource;
  /** The rows that were drawn, counted from 0, of the `total` that the file has from `firstLine` on. */
  rows: Uint32Array;
  total: number;
  firstLine: number;
  odd?: OddRows[];
  /** Reads the file's first rows. Absent where totals were left out before the rows were drawn. */
  top?: () => BlockSource | Promise<BlockSource>;
}

/** The table of the drawn rows, without any totals among them. It is marked as a sample unless it has every row. */
export async function sampledTable(sample: Sample, reading: Reading, runner: Runner): Promise<Table> {
  const { blocks, total, firstLine, odd = [], top } = sample;
  const build = (source: BlockSource, rowCount: number) =>
    buildTable({ ...source, sampled: { odd, rowCount } }, reading, runner);
  let { rows } = sample;
  let table = await build(blocks, total);
  if (rows.length === total) return table;
  const totals = top
    ? await findDrawnTotals(table, rows.at(-1) === total - 1, async () => build(await top(), Infinity))
    : [];
  if (totals.length > 0) {
    const { lines } = table;
    skipSubtotals(
      blocks.layout,
      totals.map((row) => lines[row]),
    );
    rows = rows.filter((_, row) => !blocks.layout.totalLines.has(lines[row]));
    table = await build(blocks, total);
  }
  const notice: Notice = {
    code: 'sampled-rows',
    severity: 'info',
    column: null,
    message: `This is a random sample of ${formatCount(rows.length)} of the file's ${plural(total, 'row')}; every count and score is of the sample.`,
    count: total,
  };
  return { ...table, sampledFrom: total, sampled: { rows, firstLine }, notices: [notice, ...table.notices] };
}
