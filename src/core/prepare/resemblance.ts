import { rankNumbers, rankCounts } from '../learn/ranks';
import { firstPositions } from '../table/cells';
import { seededShuffle } from './shuffle';

/** How far apart the targets at two positions are. */
export type Distance = (a: number, b: number) => number;

/** Standard errors by which neighbours must be closer than strangers; chance does that once in a thousand files. */
const BEYOND_CHANCE = 3;

/** Classes are equal or not. Numbers are compared by rank, so that a few huge ones decide nothing. */
export function distanceIn(y: Float64Array, hasClasses: boolean): Distance {
  if (hasClasses) return (a, b) => +(y[a] !== y[b]);
  const ranks = rankNumbers(y, firstPositions(y.length));
  let below = 0;
  const middles = Float64Array.from(rankCounts(ranks), (count) => (below += count) - count / 2);
  return (a, b) => (middles[ranks.codes[a]] - middles[ranks.codes[b]]) ** 2;
}

/** The same order for every seed. Files are often sorted by their target, so their own order must break no tie. */
export const scrambled = (positions: Uint32Array): Uint32Array => seededShuffle(0)(positions.slice());

/**
 * The share by which a row is closer to the next in its chain than to a stranger: one less Geary's C, which reads like
 * a correlation. It is 0 where chance explains it. Strangers come from `pool`, or else from the row's own chain.
 */
export function resemblance(chains: Uint32Array[], distance: Distance, pool?: Uint32Array): number {
  const shuffle = seededShuffle(1);
  const everyone = pool && shuffle(pool.slice());
  let [apart, gain, squares, drawn] = [0, 0, 0, 0];
  for (const chain of chains) {
    if (chain.length < 2) continue;
    const strangers = everyone ?? shuffle(chain.slice());
    for (let i = 1; i < chain.length; i++) {
      let stranger = strangers[drawn++ % strangers.length];
      if (stranger === chain[i]) stranger = strangers[drawn % strangers.length];
      const far = distance(chain[i], stranger);
      const closer = far - distance(chain[i], chain[i - 1]);
      apart += far;
      gain += closer;
      squares += closer ** 2;
    }
  }
  return gain > BEYOND_CHANCE * Math.sqrt(squares) ? gain / apart : 0;
}
