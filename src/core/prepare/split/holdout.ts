import { InputError } from '../../errors';
import { plural } from '../../words';
import { groupPositions, seededShuffle, type Shuffle } from '../../table/shuffle';

/** Positions, ascending. */
export interface TrainTestSplit {
  train: Uint32Array;
  test: Uint32Array;
}

/**
 * Picks the rows that scikit-learn's train_test_split picks. `strata` are class indices in scikit-learn's order.
 * Where scikit-learn refuses to stratify, every class keeps a training row, even if that leaves fewer test rows.
 */
export function holdOut(
  count: number,
  strata: ArrayLike<number> | null,
  testSize: number,
  seed: number,
): TrainTestSplit {
  const testCount = Math.ceil(testSize * count);
  if (testCount >= count) {
    throw new InputError(
      `A test size of ${testSize} leaves none of the ${plural(count, 'row')} to train on; lower it or add rows.`,
    );
  }
  const shuffle = seededShuffle(seed);
  const groups = groupPositions(count, strata);
  if (testCount === 0) return splitOff(count, []);
  if (!strata) return splitOff(count, [shuffle(groups[0]).subarray(0, testCount)]);

  const sizes = groups.map((group) => group.length);
  const kept = trainingCounts(sizes, count - testCount, testCount, shuffle);
  const held = groups.map((group, index) => shuffle(group).subarray(kept[index]));
  return splitOff(count, held);
}

function trainingCounts(sizes: number[], trainCount: number, testCount: number, shuffle: Shuffle): number[] {
  if (sizes.includes(1) || Math.min(trainCount, testCount) < sizes.length) {
    const spare = sizes.map((size) => size - 1);
    return apportion(spare, Math.max(0, trainCount - sizes.length), shuffle).map((share) => share + 1);
  }
  const kept = apportion(sizes, trainCount, shuffle);
  // The result is unused, but scikit-learn apportions the test rows too, which can consume random numbers.
  const rest = sizes.map((size, index) => size - kept[index]);
  apportion(rest, testCount, shuffle);
  return kept;
}

/** Shares `wanted` out in proportion to `sizes`, by largest remainder with random ties. */
function apportion(sizes: number[], wanted: number, shuffle: Shuffle): number[] {
  if (wanted === 0) return sizes.map(() => 0);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const shares: number[] = [];
  const byRemainder = new Map<number, number[]>();
  let left = wanted;
  sizes.forEach((size, index) => {
    // Dividing first rounds as scikit-learn does, which decides what counts as a tie.
    const exact = (size / total) * wanted;
    shares.push(Math.floor(exact));
    left -= shares[index];
    const tied = byRemainder.get(exact % 1);
    if (tied) tied.push(index);
    else byRemainder.set(exact % 1, [index]);
  });
  for (const [, tied] of [...byRemainder].sort(([a], [b]) => b - a)) {
    if (left === 0) break;
    const winners = shuffle(Uint32Array.from(tied)).subarray(0, left);
    for (const index of winners) shares[index]++;
    left -= winners.length;
  }
  return shares;
}

function splitOff(count: number, held: Uint32Array[]): TrainTestSplit {
  const isHeld = new Uint8Array(count);
  let testCount = 0;
  for (const group of held) {
    for (let index = 0; index < group.length; index++) isHeld[group[index]] = 1;
    testCount += group.length;
  }
  const train = new Uint32Array(count - testCount);
  const test = new Uint32Array(testCount);
  for (let position = 0, tested = 0; position < count; position++) {
    if (isHeld[position]) test[tested++] = position;
    else train[position - tested] = position;
  }
  return { train, test };
}
