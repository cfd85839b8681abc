import { scratch } from './scratch';
import type { CodedColumn } from '../../prepare/features/training-set';

/** Keeps `scratch.low` and `scratch.high` at the range of codes that the splits above the current node allow. */
export class CodeRanges {
  /** The number of splits in `scratch.trail`. Each is stored as its feature and that feature's previous range. */
  private length = 0;

  constructor(private readonly columns: CodedColumn[]) {}

  restart(): void {
    this.length = 0;
    this.columns.forEach(({ largest }, feature) => {
      scratch.low[feature] = 1;
      scratch.high[feature] = largest;
    });
  }

  /** Undoes all but the first `depth` splits. */
  climbTo(depth: number): void {
    const { trail } = scratch;
    while (this.length > depth) {
      const step = 3 * --this.length;
      scratch.low[trail[step]] = trail[step + 1];
      scratch.high[trail[step]] = trail[step + 2];
    }
  }

  descend(feature: number, low: number, high: number): void {
    const step = 3 * this.length++;
    scratch.trail[step] = feature;
    scratch.trail[step + 1] = scratch.low[feature];
    scratch.trail[step + 2] = scratch.high[feature];
    scratch.low[feature] = low;
    scratch.high[feature] = high;
  }
}
