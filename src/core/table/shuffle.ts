import { mersenne } from 'pure-rand/generator/mersenne';
import { firstPositions } from './cells';

/** Shuffles in place. Successive calls continue one stream of random numbers. */
export type Shuffle = (items: Uint32Array) => Uint32Array;

/** The shuffle of NumPy's RandomState(seed), draw for draw, so that rows can be matched with a notebook's. */
export function seededShuffle(seed: number): Shuffle {
  const generator = mersenne(seed);
  return (items) => {
    for (let last = items.length - 1; last > 0; last--) {
      // NumPy masks and rejects; pure-rand's own uniformInt consumes the stream differently.
      const mask = -1 >>> Math.clz32(last);
      let other: number;
      do other = (generator.next() & mask) >>> 0;
      while (other > last);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  };
}

/** At most `most` of the items, picked at random and kept in order. Shuffles its input. */
export const seededSample = (items: Uint32Array, most: number, seed: number): Uint32Array =>
  items.length > most ? seededShuffle(seed)(items).slice(0, most).sort() : items;

/** Positions 0 to count - 1, ascending, in one group for each stratum that occurs, or in a single group. */
export function groupPositions(count: number, strata: ArrayLike<number> | null): Uint32Array[] {
  if (!strata) return [firstPositions(count)];
  const positions = new Uint32Array(count);
  let last = 0;
  for (let position = 0; position < count; position++) last = Math.max(last, strata[position]);
  const starts = new Uint32Array(last + 2);
  for (let position = 0; position < count; position++) starts[strata[position] + 1]++;
  const groups: Uint32Array[] = [];
  for (let stratum = 0; stratum <= last; stratum++) {
    starts[stratum + 1] += starts[stratum];
    if (starts[stratum + 1] > starts[stratum]) groups.push(positions.subarray(starts[stratum], starts[stratum + 1]));
  }
  for (let position = 0; position < count; position++) positions[starts[strata[position]]++] = position;
  return groups;
}
