import { scratch } from './scratch';
import type { CodedColumn } from '../../prepare/features/training-set';

/** A later split must beat an earlier one by this factor, so that rounding does not decide between equals. */
export const TIE_MARGIN = 1 + 1e-12;

/** The best split found so far in a node, in terms of codes. A category's sides are in scratch space. */
export class Split {
  /** -1 until a split is found. */
  feature = -1;
  /** What another split must gain to replace it. */
  toBeat = -Infinity;
  /** An ordered column: the last code that goes left, and the first that goes right (past the largest if none does). */
  lastLeft = 0;
  firstRight = 0;
  missingRight = false;

  restart(): void {
    this.feature = -1;
    this.toBeat = -Infinity;
  }

  /** Makes this feature the best if its gain is higher. The caller then fills in the rest of the split. */
  claim(feature: number, gain: number): boolean {
    if (gain <= this.toBeat) return false;
    this.feature = feature;
    this.toBeat = gain > 0 ? gain * TIE_MARGIN : gain;
    return true;
  }

  /**
   * Copies a range of rows to the one that begins at `to`: those that go left from its front, the others from its
   * back, so each side stays in ascending or descending order. Returns where the sides meet.
   */
  partition(column: CodedColumn, start: number, end: number, to: number): number {
    const { rows, sides } = scratch;
    const { codes } = column;
    let left = to;
    let right = to + end - start - 1;
    if (column.isCategory) {
      for (let i = start; i < end; i++) {
        const row = rows[i];
        const side = sides[codes[row]];
        rows[left] = rows[right] = row;
        left = (left + 1 - side) | 0;
        right = (right - side) | 0;
      }
      return left;
    }
    // Subtracting 1 wraps the missing code around, from below every other code to above them.
    const wrap = +this.missingRight;
    const lastLeft = this.lastLeft - wrap;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      const side = (lastLeft - ((codes[row] - wrap) & 0x3fffffff)) >>> 31;
      rows[left] = rows[right] = row;
      left = (left + 1 - side) | 0;
      right = (right - side) | 0;
    }
    return left;
  }
}
