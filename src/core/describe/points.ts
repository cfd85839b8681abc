import { formatExact, type Notated } from '../numbers';
import type { Problem } from '../prepare/problem';
import { shownCell } from '../table/cell-text';
import { isMissingAt, positionsWhere } from '../table/cells';
import { notationOf } from '../table/notation';
import { seededSample } from '../table/shuffle';
import { type Column, type ColumnType, isOrdered } from '../table/table';
import { binColumn, clipped, countBars, type Distribution } from './distribution';
import { type Group, groupingOf } from './groups';
import { asCounts } from '../prepare/exposure';

export interface DataPoint {
  /** The row of the table, from 0, and the line of the file on which it starts, from 1. */
  row: number;
  line: number;
  /** The name of the test file, if the line is one of that file. */
  file?: string;
  test: boolean;
  group: number;
  /** The row's class or number, in words. */
  target: string;
  y: number;
  /** For each axis, the row's number or date, or the index of its label's bar; null where missing. */
  values: (number | null)[];
  texts: string[];
}

export interface DataAxis extends Notated {
  name: string;
  type: ColumnType;
  /** The distribution of the plotted points only. */
  distribution: Distribution;
}

/** Its `notation` is the target's. */
export interface PointCloud extends Notated {
  target: string;
  groups: Group[];
  axes: DataAxis[];
  points: DataPoint[];
  /** How many rows the points were sampled from, and how many were skipped for having too few values to plot. */
  drawable: number;
  incomplete: number;
}

const MOST_TICKS = 12;

export function samplePoints(
  problem: Problem,
  columns: Column[],
  { most, seed, withTest }: { most: number; seed: number; withTest: boolean },
): PointCloud {
  const { table, target, train, test } = problem;
  const trained = train.rows.length;
  const rowAt = (position: number) => (position < trained ? train.rows[position] : test.rows[position - trained]);
  const offered = trained + (withTest ? test.rows.length : 0);
  const drawable = positionsWhere(offered, (position) => {
    let values = 0;
    for (const column of columns) if (!isMissingAt(column, rowAt(position))) values++;
    return values >= Math.min(2, columns.length);
  });
  const positions = seededSample(drawable, most, seed);
  const rows = positions.map(rowAt);
  const binnings = columns.map((column) => binColumn(column, rows, MOST_TICKS));
  const { groups, groupOf } = groupingOf(problem);

  const [trainY, testY] = [asCounts(train).y, asCounts(test).y];
  const points = Array.from(positions, (position, index): DataPoint => {
    const row = rows[index];
    const y = position < trained ? trainY[position] : testY[position - trained];
    return {
      row,
      line: table.lines[row],
      ...(position >= trained && problem.testFile && { file: problem.testFile.name }),
      test: position >= trained,
      group: groupOf(y),
      target: target.task === 'classification' ? target.classes[y] : formatExact(target, y),
      y,
      values: columns.map((column, axis) => {
        if (isMissingAt(column, row)) return null;
        return isOrdered(column) ? column.values[row] : binnings[axis].barOf(row);
      }),
      texts: columns.map((column) => clipped(shownCell(column, row))),
    };
  });
  const grouped = { rows, groups: points.map(({ group }) => group), groupCount: groups.length };
  const axes = columns.map(({ name, type }, axis) => ({
    name,
    type,
    ...notationOf(columns[axis]),
    distribution: countBars(binnings[axis], grouped),
  }));
  const counts = { drawable: drawable.length, incomplete: offered - drawable.length };
  return { target: target.name, notation: target.notation, groups, axes, points, ...counts };
}
