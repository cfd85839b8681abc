/** The first index from `start` that is not before the place sought, or `end`. Those that are before it come first. */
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

/** The index of the first of some ascending values that is at least `value`, or their number. */
export const firstAtLeast = (ascending: ArrayLike<number>, value: number): number =>
  partitionPoint(0, ascending.length, (index) => ascending[index] < value);

/** The index of the last of some ascending values that is at most `value`, or -1. */
export const lastAtMost = (ascending: ArrayLike<number>, value: number): number =>
  partitionPoint(0, ascending.length, (index) => ascending[index] <= value) - 1;
