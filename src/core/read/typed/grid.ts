import { throwIfCancelled } from '../../parallel';
import { positionsWhere } from '../../table/cells';
import type { BlockSource } from '../blocks';
import type { Layout } from '../layout/layout';
import { type Row, toRows } from '../layout/rows';
import { cellReader, pickCells, spellCell, type TypedCells, typedPiece } from './typed-cells';

/** Consecutive rows of a sheet or a Parquet file. */
export interface GridPart {
  /** Each row's number in its file. */
  lines: Uint32Array;
  columns: TypedCells[];
}

/** A file of typed cells whose table has been found. Its parts hold the rows from the first one of data. */
export interface Grid {
  layout: Layout;
  parts: GridPart[];
}

/** The first `count` rows as text, or the last ones if it is negative, for finding the header or the footer. */
export function edgeRows(parts: readonly GridPart[], count: number): Row[] {
  const records: { cells: string[]; line: number }[] = [];
  for (const { lines, columns } of count < 0 ? parts.toReversed() : parts) {
    const taken = Math.min(lines.length, Math.abs(count) - records.length);
    if (taken === 0) continue;
    const readers = columns.map(cellReader);
    for (let at = 0; at < taken; at++) {
      const row = count < 0 ? lines.length - 1 - at : at;
      records.push({ cells: readers.map((read) => spellCell(read(row))), line: lines[row] });
    }
  }
  if (count < 0) records.reverse();
  return toRows({ cells: records.map(({ cells }) => cells), lines: records.map(({ line }) => line) });
}

export function pickRows(part: GridPart, isKept: (line: number) => boolean): GridPart {
  const rows = positionsWhere(part.lines.length, (row) => isKept(part.lines[row]));
  if (rows.length === part.lines.length) return part;
  return { lines: rows.map((row) => part.lines[row]), columns: part.columns.map((cells) => pickCells(cells, rows)) };
}

export const gridBlocks = ({ layout, parts }: Grid): BlockSource => ({
  layout,
  firstLines: parts.map(({ lines }) => lines[0]),
  read: (indexes, { isSpelled, missingCodes }, { cancelled }) =>
    indexes.map((index) => {
      const { lines, columns } = pickRows(
        parts[index],
        (line) => line <= layout.lastLine && !layout.totalLines.has(line),
      );
      const pieces = columns.map((cells, field) => {
        throwIfCancelled(cancelled);
        return typedPiece(cells, !!isSpelled[field], missingCodes[field]);
      });
      return { lines, pieces, odd: {} };
    }),
});
