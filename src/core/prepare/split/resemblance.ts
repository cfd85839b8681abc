import { rankCounts, rankNumbers } from '../../table/ranks';
import { firstPositions } from '../../table/cells';
import { seededShuffle } from '../../table/shuffle';

/** Each position's class, or the rank of its numeric target, so that outliers cannot dominate. */
export interface Outcomes {
  values: Float64Array;
  hasClasses: boolean;
}

/** A resemblance must exceed this many standard errors, which happens by chance in about one file in a thousand. */
const BEYOND_CHANCE = 3;

export function outcomesOf(y: Float64Array, hasClasses: boolean): Outcomes {
  if (hasClasses) return { values: y, hasClasses };
  const ranks = rankNumbers(y, firstPositions(y.length));
  let below = 0;
  const middles = Float64Array.from(rankCounts(ranks), (count) => (below += count) - count / 2);
  return { values: y.map((_, position) => middles[ranks.codes[position]]), hasClasses };
}

/** A fixed shuffle, whatever the seed. Files are often sorted by their target, so file order must not break ties. */
export const scrambled = (positions: Uint32Array): Uint32Array => seededShuffle(0)(positions.slice());

/** The product of two rows' deviations from the mean of `pool`. A class counts as its one-hot vector. */
function productsAround({ values, hasClasses }: Outcomes, pool: Uint32Array): (a: number, b: number) => number {
  if (!hasClasses) {
    const mean = pool.reduce((sum, position) => sum + values[position], 0) / pool.length;
    return (a, b) => (values[a] - mean) * (values[b] - mean);
  }
  const shares: number[] = [];
  for (const position of pool) shares[values[position]] = (shares[values[position]] ?? 0) + 1 / pool.length;
  const chance = shares.reduce((sum, share) => sum + share ** 2, 0);
  return (a, b) => +(values[a] === values[b]) - shares[values[a]] - shares[values[b]] + chance;
}

/**
 * The lag-1 autocorrelation of the target within the chains, or 0 if it is not significant. It is centred on the mean
 * of `pool`, or by default on each chain's own mean.
 */
export function resemblance(chains: Uint32Array[], outcomes: Outcomes, pool?: Uint32Array): number {
  const pooled = pool && productsAround(outcomes, pool);
  let [variance, covariance, squares, pairs] = [0, 0, 0, 0];
  for (const chain of chains) {
    const product = pooled ?? productsAround(outcomes, chain);
    for (let i = 1; i < chain.length; i++, pairs++) {
      const [a, b] = [chain[i - 1], chain[i]];
      variance += (product(a, a) + product(b, b)) / 2;
      covariance += product(a, b);
      squares += product(a, b) ** 2;
    }
  }
  if (pool && pooled) variance = (pairs * pool.reduce((sum, a) => sum + pooled(a, a), 0)) / pool.length;
  // The error has a floor, since a few pairs that miss a rare class are all alike and would understate it.
  const error = Math.sqrt(Math.max(squares, variance ** 2 / (4 * pairs)));
  return variance > 1e-6 && covariance > BEYOND_CHANCE * error ? covariance / variance : 0;
}
