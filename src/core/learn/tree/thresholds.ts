import { scratch } from '../search/scratch';
import type { Split } from '../search/split';
import type { CodedColumn } from '../../prepare/features/training-set';

/**
 * The splits of a growing tree that still lack their thresholds. Looking up a value is a cache miss: in one pass at the
 * end the misses overlap, while during growth each would be waited for.
 */
export class PendingThresholds {
  /** The words in `scratch.cuts`: for each split its node, its feature and the codes on either side. */
  private length = 0;

  add(node: number, { feature, lastLeft, firstRight }: Split): void {
    const { cuts } = scratch;
    const { length } = this;
    cuts[length] = node;
    cuts[length + 1] = feature;
    cuts[length + 2] = lastLeft;
    cuts[length + 3] = firstRight;
    this.length = length + 4;
  }

  writeTo(thresholds: Float64Array, columns: CodedColumn[]): void {
    const { cuts } = scratch;
    const { length } = this;
    this.length = 0;
    for (let at = 0; at < length; at += 4)
      thresholds[2 * cuts[at]] = midway(columns[cuts[at + 1]], cuts[at + 2], cuts[at + 3]);
  }
}

function midway({ least, greatest, largest }: CodedColumn, lastLeft: number, firstRight: number): number {
  if (firstRight > largest) return Infinity;
  const below = greatest[lastLeft];
  const above = least[firstRight];
  const middle = below / 2 + above / 2;
  // Between two adjacent doubles, the middle may round up to the value that has to go right.
  return middle < above ? middle : below;
}
