/** The first index from `start` for which `isBefore` is false, or `end`. All true indexes must come first. */
export function partitionPoint(start: number, end: number, isBefore: (index: number) => boolean): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the first element that is at least `value`, or the array's length. */
export const firstAtLeast = (ascending: ArrayLike<number>, value: number): number =>
  partitionPoint(0, ascending.length, (index) => ascending[index] < value);

/** The index of the last element that is at most `value`, or -1. */
export const lastAtMost = (ascending: ArrayLike<number>, value: number): number =>
  partitionPoint(0, ascending.length, (index) => ascending[index] <= value) - 1;
