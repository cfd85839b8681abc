import { seededShuffle } from '../table/shuffle';
import type { Scored } from './scored';

export interface ResidualPoint {
  /** The table row, counted from 0. A saved model has `count` instead: how many rows lie near the point. */
  row?: number;
  count?: number;
  actual: number;
  predicted: number;
  /** Actual minus predicted. */
  residual: number;
}

/** Returns all scored rows, or a seeded sample of `most`, in table order. `rows` holds their row numbers. */
export function sampleResiduals(scored: Scored, rows: Uint32Array, most: number, seed: number): ResidualPoint[] {
  const { y, predictions } = scored;
  const candidates = new Uint32Array(y.length);
  let count = 0;
  for (let index = 0; index < y.length; index++) if (!Number.isNaN(predictions[index])) candidates[count++] = index;
  if (count > most) seededShuffle(seed)(candidates.subarray(0, count));
  return Array.from(candidates.subarray(0, Math.min(count, most)).sort(), (index) => ({
    row: rows[index],
    actual: y[index],
    predicted: predictions[index],
    residual: y[index] - predictions[index],
  }));
}

const GRID_CELLS = 40;

/** Counts the points on a coarse grid, which keeps the plot's shape without revealing any row's value. */
export function griddedPoints(points: readonly ResidualPoint[]): ResidualPoint[] {
  const values = points.flatMap(({ actual, predicted }) => [actual, predicted]);
  const spread = Math.max(...values) - Math.min(...values);
  const step = Number((spread / GRID_CELLS).toPrecision(1)) || 1;
  const onGrid = (value: number) => Number((Math.round(value / step) * step).toPrecision(12));
  const cells = new Map<string, Required<Omit<ResidualPoint, 'row'>>>();
  for (const point of points) {
    const [actual, predicted] = [onGrid(point.actual), onGrid(point.predicted)];
    const cell = cells.get(`${actual} ${predicted}`) ?? {
      actual,
      predicted,
      residual: onGrid(actual - predicted),
      count: 0,
    };
    cells.set(`${actual} ${predicted}`, cell);
    cell.count++;
  }
  return [...cells.values()].sort((a, b) => a.predicted - b.predicted || a.actual - b.actual);
}

export const SPREAD_SHARES = [0.05, 0.25, 0.5, 0.75, 0.95];

/** The residuals' quantiles at `SPREAD_SHARES`. */
export function residualSpread(points: readonly ResidualPoint[]): number[] | null {
  const residuals = Float64Array.from(points, ({ residual }) => residual).sort();
  return points.length === 0 ? null : SPREAD_SHARES.map((share) => residuals[Math.round(share * (points.length - 1))]);
}
