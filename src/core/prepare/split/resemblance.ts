import { rankCounts, rankNumbers } from '../../table/ranks';
import { firstPositions } from '../../table/cells';
import { seededShuffle } from '../../table/shuffle';

/** Each position's class, or the rank of its number, so that a few huge numbers decide nothing. */
export interface Outcomes {
  values: Float64Array;
  hasClasses: boolean;
}

/** Standard errors that a resemblance must reach; chance does that about once in a thousand files. */
const BEYOND_CHANCE = 3;

export function outcomesOf(y: Float64Array, hasClasses: boolean): Outcomes {
  if (hasClasses) return { values: y, hasClasses };
  const ranks = rankNumbers(y, firstPositions(y.length));
  let below = 0;
  const middles = Float64Array.from(rankCounts(ranks), (count) => (below += count) - count / 2);
  return { values: y.map((_, position) => middles[ranks.codes[position]]), hasClasses };
}

/** The same order for every seed. Files are often sorted by their target, so their own order must break no tie. */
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
 * The correlation of each row's target with that of the next in its chain, or 0 where chance explains it. It is taken
 * around the mean of `pool`, or else around each chain's own.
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
  // A few pairs that miss a rare class are all alike, and their own spread would understate the error.
  const error = Math.sqrt(Math.max(squares, variance ** 2 / (4 * pairs)));
  return variance > 1e-6 && covariance > BEYOND_CHANCE * error ? covariance / variance : 0;
}
