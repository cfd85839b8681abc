import { hasManyTrees, type ModelKind } from '../kinds';
import { shared } from '../shared-arrays';
import type { Sample } from './problem';

/** Multiples of this are summed without rounding, so that no order of the rows tips a comparison. */
export const WEIGHT_STEP = 2 ** -32;

/** Some rows, which weigh 1 each unless they have weights. */
interface Weighed {
  y: Float64Array;
  weights?: Float64Array;
}

export const totalWeight = ({ y, weights }: Weighed): number =>
  weights ? weights.reduce((sum, weight) => sum + weight, 0) : y.length;

/** Whether whole weights stand for copies of rows. A forest draws the rows themselves, and an exposure is an amount. */
export const allowsCopies = (kind: ModelKind, { exposure }: Sample): boolean => !hasManyTrees(kind) && !exposure;

/** Whether a model takes each weight as so many copies of its row: it must allow that, and they must be whole. */
export const areCopies = (weights: Float64Array, isAllowed: boolean): boolean =>
  isAllowed && weights.every(Number.isInteger);

/** How many rows each row counts for in a tree: its copies, or else its weight as a multiple of the mean weight. */
export function inRows(weights: Float64Array, isAllowed: boolean): Float64Array {
  if (areCopies(weights, isAllowed)) return weights;
  const mean = totalWeight({ y: weights, weights }) / weights.length;
  const scaled = shared(Float64Array, weights.length);
  weights.forEach((weight, row) => (scaled[row] = Math.max(1, Math.round(weight / mean / WEIGHT_STEP)) * WEIGHT_STEP));
  return scaled;
}

/** Kish's effective sample size: how many rows of equal weight would give as steady a mean. */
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

/** The median of ascending values with these weights. It is halfway where they divide into two equal halves. */
export function medianOf({ y, weights }: Required<Weighed>): number {
  const half = totalWeight({ y, weights }) / 2;
  let at = 0;
  let seen = weights[0];
  while (seen < half) seen += weights[++at];
  // Halving first keeps the largest numbers from overflowing.
  return seen > half || y[at] === y[at + 1] ? y[at] : y[at] / 2 + y[at + 1] / 2;
}
