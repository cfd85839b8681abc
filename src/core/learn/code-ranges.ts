import type { CodedColumn } from './training-set';

/** For each column, the codes that can reach the current node, given the questions above it. */
export class CodeRanges {
  readonly low: Int32Array;
  readonly high: Int32Array;
  /** For each question on the path, its feature and that feature's range before it. */
  private readonly trail: Int32Array;
  private length = 0;

  constructor(columns: CodedColumn[], deepest: number) {
    this.low = new Int32Array(columns.length).fill(1);
    this.high = Int32Array.from(columns, (column) => column.largest);
    this.trail = new Int32Array(3 * deepest);
  }

  /** Forgets all but the first `depth` questions. */
  climbTo(depth: number): void {
    const { trail } = this;
    while (this.length > depth) {
      const step = 3 * --this.length;
      this.low[trail[step]] = trail[step + 1];
      this.high[trail[step]] = trail[step + 2];
    }
  }

  descend(feature: number, low: number, high: number): void {
    const step = 3 * this.length++;
    this.trail[step] = feature;
    this.trail[step + 1] = this.low[feature];
    this.trail[step + 2] = this.high[feature];
    this.low[feature] = low;
    this.high[feature] = high;
  }
}
