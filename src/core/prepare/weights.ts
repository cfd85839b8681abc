import { shared } from '../shared-arrays';

/** Multiples of this are summed without rounding, so that no order of the rows tips a comparison. */
export const WEIGHT_STEP = 2 ** -32;

/** Some rows, which weigh 1 each unless they have weights. */
interface Weighed {
  y: Float64Array;
  weights?: Float64Array;
}

export const totalWeight = ({ y, weights }: Weighed): number =>
  weights ? weights.reduce((sum, weight) => sum + weight, 0) : y.length;

/** Whether a model takes each weight as so many copies of its row: it must allow that, and they must be whole. */
export const areCopies = (weights: Float64Array, allowsCopies: boolean): boolean =>
  allowsCopies && weights.every(Number.isInteger);

/** How many rows each row counts for in a tree: its copies, or else its weight as a multiple of the mean weight. */
export function inRows(weights: Float64Array, allowsCopies: boolean): Float64Array {
  if (areCopies(weights, allowsCopies)) return weights;
  const mean = totalWeight({ y: weights, weights }) / weights.length;
  const scaled = shared(Float64Array, weights.length);
  weights.forEach((weight, row) => (scaled[row] = Math.max(1, Math.round(weight / mean / WEIGHT_STEP)) * WEIGHT_STEP));
  return scaled;
}
