import { groupPositions, seededShuffle } from './shuffle';

/** Each position's fold. The folds' sizes differ by one at most, and so do their counts of each stratum. */
export function assignFolds(count: number, strata: ArrayLike<number> | null, folds: number, seed: number): Uint16Array {
  const shuffle = seededShuffle(seed);
  const foldOf = new Uint16Array(count);
  // Dealing goes on from one stratum to the next, so that their leftover rows do not pile up in the first folds.
  let dealt = 0;
  for (const group of groupPositions(count, strata)) {
    shuffle(group);
    for (let index = 0; index < group.length; index++) foldOf[group[index]] = dealt++ % folds;
  }
  return foldOf;
}
