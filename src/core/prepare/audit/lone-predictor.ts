import { countClasses } from '../count-classes';
import { type CancelFlag, throwIfCancelled } from '../../parallel';
import { sortedOrder } from '../../sorted-order';
import { cellsOf, positionsWhere, valuesAt } from '../../table/cells';
import { type Column, isOrdered } from '../../table/table';
import type { Sample } from '../problem';
import { spread } from './spread';

/** A column, or a one-hot set of columns that is read as one category. */
export interface Predictor {
  columns: Column[];
  isOrdered: boolean;
  valuesAt(rows: Uint32Array): Float64Array;
}

export const candidateOf = (column: Column): Predictor => ({
  columns: [column],
  isOrdered: isOrdered(column),
  valuesAt: (rows) => valuesAt(cellsOf(column), rows),
});

/** Training rows with their classes, or with the ranks of a numeric target, which outliers cannot dominate. */
interface Probe {
  rows: Uint32Array;
  y: Float64Array;
  hasClasses: boolean;
  /** The loss of the best constant guess. */
  baseline: number;
}

/** Small samples rule out most columns cheaply. `passes` is the highest loss of a suspect, relative to the baseline. */
const SCREENS = [
  { size: 128, passes: 0.4 },
  { size: 1024, passes: 0.2 },
];
const MOST_CLASS_LOSS = 0.1;
const MOST_ERROR_RATE = 0.025;
const MOST_RANK_LOSS = 0.02;
/** With fewer rows than this outside the largest class, a column could separate them by luck. */
export const LEAST_EVIDENCE = 10;

/** The most errors in `count` rows that count as almost perfect, given that a constant guess makes `baseline`. */
export const mostErrors = (baseline: number, count: number): number =>
  Math.min(MOST_CLASS_LOSS * baseline, MOST_ERROR_RATE * count);

/** The candidates that predict the target almost perfectly on their own, by leave-one-out prediction. */
export function lonePredictors(
  candidates: Predictor[],
  train: Sample,
  classCount: number,
  cancelled: CancelFlag,
): Predictor[] {
  const isWithin = (candidate: Predictor, probe: Probe, loneLevelLoss: number, most: number) => {
    throwIfCancelled(cancelled);
    return lossOf(candidate, probe, loneLevelLoss) <= most;
  };
  const count = train.rows.length;
  const counts = classCount > 0 ? countClasses(train.y, classCount) : [count / 2];
  const largest = counts.indexOf(Math.max(...counts));
  if (count - counts[largest] < LEAST_EVIDENCE) return [];
  // Half of a screen's rows come from outside the largest class, however rare they are.
  const pools =
    classCount > 0 ? [true, false].map((is) => positionsWhere(count, (i) => (train.y[i] === largest) === is)) : null;
  const draw = (size: number) =>
    pools
      ? Uint32Array.from(pools.flatMap((pool) => Array.from(spread(pool.length, size / 2), (i) => pool[i])))
      : spread(count, size);

  let suspects = candidates;
  for (const { size, passes } of SCREENS) {
    const positions = draw(Math.max(size, 16 * counts.filter(Boolean).length));
    const rows = positions.map((position) => train.rows[position]);
    const probe = probeOf(rows, valuesAt(train.y, positions), classCount);
    const most = passes * probe.baseline * (probe.hasClasses ? 1 : 0.3);
    suspects = suspects.filter((suspect) => isWithin(suspect, probe, 0, most));
    if (suspects.length === 0) return [];
  }
  const all = probeOf(train.rows, train.y, classCount);
  const most = all.hasClasses ? mostErrors(all.baseline, count) : MOST_RANK_LOSS * all.baseline;
  return suspects.filter((suspect) => isWithin(suspect, all, all.baseline / count, most));
}

function probeOf(rows: Uint32Array, y: Float64Array, classCount: number): Probe {
  if (classCount > 0) {
    return { rows, y, hasClasses: true, baseline: y.length - Math.max(...countClasses(y, classCount)) };
  }
  const order = sortedOrder(y);
  const ranks = new Float64Array(y.length);
  for (let i = 1; i < order.length; i++) ranks[order[i]] = ranks[order[i - 1]] + +(y[order[i]] > y[order[i - 1]]);
  return { rows, y: ranks, hasClasses: false, baseline: squaredError(ranks, order, 0, order.length) };
}

/**
 * The leave-one-out loss. Rows with equal values predict each other, a unique number is predicted by its neighbour, and
 * a unique level costs `loneLevelLoss`.
 */
function lossOf(candidate: Predictor, { rows, y, hasClasses }: Probe, loneLevelLoss: number): number {
  const x = candidate.valuesAt(rows);
  const order = sortedOrder(x);
  let loss = 0;
  for (let start = 0, end = 1; start < order.length; start = end++) {
    const value = x[order[start]];
    while (end < order.length && (x[order[end]] === value || value !== value)) end++;
    const size = end - start;
    if (size > 1) {
      loss += hasClasses
        ? dissenters(y, order, start, end)
        : squaredError(y, order, start, end) * (size / (size - 1)) ** 2;
    } else if (candidate.isOrdered) {
      const miss = y[order[start]] - y[order[start === 0 ? 1 : start - 1]];
      loss += hasClasses ? +(miss !== 0) : miss * miss;
    } else loss += loneLevelLoss;
  }
  return loss;
}

/** Counts the rows outside the majority class, by the Boyer-Moore vote. With no majority, it returns at least half. */
function dissenters(y: Float64Array, order: Uint32Array, start: number, end: number): number {
  let leader = 0;
  for (let i = start, lead = 0; i < end; i++) {
    if (lead === 0) leader = y[order[i]];
    lead += y[order[i]] === leader ? 1 : -1;
  }
  let count = 0;
  for (let i = start; i < end; i++) if (y[order[i]] !== leader) count++;
  return count;
}

function squaredError(y: Float64Array, order: Uint32Array, start: number, end: number): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum += y[order[i]];
  const mean = sum / (end - start);
  let squares = 0;
  for (let i = start; i < end; i++) squares += (y[order[i]] - mean) ** 2;
  return squares;
}
