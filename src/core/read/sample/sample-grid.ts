import { firstAtLeast } from '../../binary-search';
import type { Reading } from '../../experiment';
import type { Runner } from '../../parallel';
import type { Table } from '../../table/table';
import { FOOTER_ROWS } from '../layout/footer';
import { TOP_ROWS } from '../layout/rows';
import { buildTable } from '../read-table';
import { type Grid, gridBlocks, pickRows } from '../typed/grid';
import { drawRows } from './reservoir';
import { sampledTable } from './sampled-table';

type Sampling = Reading & { sample: number };

function blocksOn({ layout, parts }: Grid, lines: Uint32Array) {
  const kept = parts
    .map((part) => pickRows(part, (line) => lines[firstAtLeast(lines, line)] === line))
    .filter((part) => part.lines.length > 0);
  return gridBlocks({ layout, parts: kept });
}

/** Samples a grid that is in memory. It is read whole first, so that its totals are never drawn. */
export async function sampleGrid(grid: Grid, reading: Sampling, runner: Runner): Promise<Table> {
  const whole = await buildTable(gridBlocks(grid), reading, runner);
  if (whole.rowCount <= reading.sample) return whole;
  const rows = drawRows(whole.rowCount, reading.sample, reading.seed);
  const lines = rows.map((row) => whole.lines[row]);
  return sampledTable(
    { blocks: blocksOn(grid, lines), rows, total: whole.rowCount, firstLine: whole.lines[0] },
    reading,
    runner,
  );
}

/** A file whose rows lie on the lines from 1 to `rowCount`, any of which can be read without holding the others. */
export interface RowFile {
  rowCount: number;
  /** The rows on these ascending lines, or else all. */
  read: (lines?: Uint32Array) => Promise<Grid>;
}

/** A file of up to this many rows is read whole. A longer one's totals are checked in this many of its first rows. */
const REPORT_ROWS = 20_000;

export async function sampleRowFile(file: RowFile, reading: Sampling, runner: Runner): Promise<Table> {
  const { sample, seed } = reading;
  if (file.rowCount <= Math.max(REPORT_ROWS, sample + FOOTER_ROWS))
    return sampleGrid(await file.read(), reading, runner);
  // The first and last rows tell whether there is a footer. If there is, the rows are drawn again without it.
  const edges = [
    ...Array.from({ length: TOP_ROWS }, (_, row) => row + 1),
    ...Array.from({ length: FOOTER_ROWS }, (_, row) => file.rowCount - row),
  ];
  const top = async () => gridBlocks(await file.read(new Uint32Array(REPORT_ROWS).map((_, row) => row + 1)));
  for (let total = file.rowCount; ;) {
    const rows = drawRows(total, sample, seed);
    const lines = rows.map((row) => row + 1);
    const all = Uint32Array.from([...lines, ...edges]).sort();
    const grid = await file.read(all.filter((line, at) => line !== all[at - 1]));
    if (grid.layout.lastLine >= total)
      return sampledTable({ blocks: blocksOn(grid, lines), rows, total, firstLine: 1, top }, reading, runner);
    total = grid.layout.lastLine;
  }
}
