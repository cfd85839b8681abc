import type { CodedColumn } from '../../prepare/features/training-set';

/** The threshold between two codes of a column. */
export function midway({ least, greatest, largest }: CodedColumn, lastLeft: number, firstRight: number): number {
  if (firstRight > largest) return Infinity;
  const below = greatest[lastLeft];
  const above = least[firstRight];
  const middle = below / 2 + above / 2;
  // Between two adjacent doubles, the middle may round up to the value that has to go right.
  return middle < above ? middle : below;
}
