import { hasManyTrees, type ModelKind } from '../kinds';
import { shared } from '../shared-arrays';
import type { Sample } from './problem';

/** Weights are rounded to multiples of this, so that sums are exact and row order cannot change a comparison. */
export const WEIGHT_STEP = 2 ** -32;

/** Rows' targets, with optional weights that default to 1. */
interface Weighed {
  y: Float64Array;
  weights?: Float64Array;
}

export const totalWeight = ({ y, weights }: Weighed): number =>
  weights ? weights.reduce((sum, weight) => sum + weight, 0) : y.length;

/**
 * Whether integer weights may be treated as copies of rows (frequency weights). They may not for many trees, which
 * sample the rows themselves, or with an exposure, which is an amount.
 */
export const allowsCopies = (kind: ModelKind, { exposure }: Sample): boolean => !hasManyTrees(kind) && !exposure;

/** Whether these weights are treated as copies of rows: the model must allow it, and all must be integers. */
export const areCopies = (weights: Float64Array, isAllowed: boolean): boolean =>
  isAllowed && weights.every(Number.isInteger);

/** Converts weights to row counts: they stay as they are if they are copies, and are otherwise scaled to mean 1. */
export function inRows(weights: Float64Array, isAllowed: boolean): Float64Array {
  if (areCopies(weights, isAllowed)) return weights;
  const mean = totalWeight({ y: weights, weights }) / weights.length;
  const scaled = shared(Float64Array, weights.length);
  weights.forEach((weight, row) => (scaled[row] = Math.max(1, Math.round(weight / mean / WEIGHT_STEP)) * WEIGHT_STEP));
  return scaled;
}

/** Kish's effective sample size: the number of equally weighted rows that would give an equally precise mean. */
export function effectiveRows({ y, weights }: Weighed): number {
  if (!weights) return y.length;
  const total = totalWeight({ y, weights });
  return 1 / weights.reduce((sum, weight) => sum + (weight / total) ** 2, 0);
}

export const meanOf = ({ y, weights }: Weighed): number =>
  y.reduce((sum, value, row) => sum + (weights ? weights[row] : 1) * value, 0) / totalWeight({ y, weights });

export function varianceOf({ y, weights }: Weighed): number {
  const mean = meanOf({ y, weights });
  return meanOf({ y: y.map((value) => (value - mean) ** 2), weights });
}

/** The weighted median of ascending values. If the weight divides exactly in half, it is the midpoint. */
export function medianOf({ y, weights }: Required<Weighed>): number {
  const half = totalWeight({ y, weights }) / 2;
  let at = 0;
  let seen = weights[0];
  while (seen < half) seen += weights[++at];
  // Halving first keeps the largest numbers from overflowing.
  return seen > half || y[at] === y[at + 1] ? y[at] : y[at] / 2 + y[at + 1] / 2;
}
