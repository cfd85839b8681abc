import { shared } from '../shared-arrays';
import { NumberPacker, NumberUnpacker } from './packed-numbers';
import { LINES_SHOWN } from './rows';
import type { Table } from './table';

type Lined = Pick<Table, 'lines'>;

/** The lines on which some rows start. */
export interface RowLines {
  rowCount: number;
  firstLine: number;
  /** The packed distance from each row's line to the next row's; null where every one is 1. */
  steps: Uint8Array | null;
}

export function packLines(lines: readonly number[]): RowLines {
  const rowCount = lines.length;
  const firstLine = lines[0] ?? 0;
  if (rowCount === 0 || lines[rowCount - 1] - firstLine === rowCount - 1) return { rowCount, firstLine, steps: null };
  const room = new Uint8Array(5 * rowCount);
  const packer = new NumberPacker(room);
  for (let row = 1; row < rowCount; row++) packer.add(lines[row] - lines[row - 1]);
  return { rowCount, firstLine, steps: room.slice(0, packer.at) };
}

export function lineOf({ firstLine, steps }: RowLines, row: number): number {
  if (!steps) return firstLine + row;
  const unpacker = new NumberUnpacker(steps);
  let line = firstLine;
  for (let passed = 0; passed < row; passed++) line += unpacker.next();
  return line;
}

/** The line of a row that is counted from the start of the first run. */
export function lineInRuns(runs: readonly RowLines[], row: number): number {
  let index = 0;
  let rest = row;
  while (rest >= runs[index].rowCount) rest -= runs[index++].rowCount;
  return lineOf(runs[index], rest);
}

export const countRows = (runs: readonly RowLines[]): number => runs.reduce((sum, run) => sum + run.rowCount, 0);

function unpackLines(runs: readonly RowLines[]): Uint32Array {
  const lines = shared(Uint32Array, countRows(runs));
  let at = 0;
  for (const { rowCount, firstLine, steps } of runs) {
    const unpacker = steps && new NumberUnpacker(steps);
    for (let row = 0; row < rowCount; row++, at++) {
      lines[at] = row === 0 ? firstLine : lines[at - 1] + (unpacker ? unpacker.next() : 1);
    }
  }
  return lines;
}

const runsOfTables = new WeakMap<object, RowLines[]>();

/** Adds `lines`, listed when first asked for: four bytes a row may be more than the whole row took in its file. */
export function withLines<Rest extends object>(rest: Rest, blocks: readonly RowLines[]): Rest & Lined {
  const runs = blocks.map(({ rowCount, firstLine, steps }) => ({ rowCount, firstLine, steps }));
  let lines: Uint32Array | undefined;
  const table = {
    ...rest,
    get lines() {
      return (lines ??= unpackLines(runs));
    },
  };
  runsOfTables.set(table, runs);
  return table;
}

/** The lines of the first few of these rows, for a notice. The others need not be listed for that. */
export function linesOf(table: Lined, rows: Uint32Array | readonly number[]): number[] {
  const runs = runsOfTables.get(table);
  return Array.from(rows.slice(0, LINES_SHOWN), (row) => (runs ? lineInRuns(runs, row) : table.lines[row]));
}
