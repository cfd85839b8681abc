import { partitionPoint } from '../binary-search';
import type { Scored } from './scored';

/**
 * The distinct probabilities predicted for a class on its own rows, ascending; each is a "rung". Looking up the other
 * rows among them gives the AUC without sorting all rows once for each class.
 */
export class ScoreLadder {
  /** Ends with Infinity, so that every score has a rung. */
  readonly rungs: Float64Array;
  /** For each rung, how many of the class's rows are on or above it. */
  readonly reaching: Float64Array;
  /** A power of two, so that multiplying by it is exact. */
  private readonly buckets: number;
  /** The first rung in each equal bucket of 0 to 1, which cuts a binary search to a step or two. */
  private readonly firstRung: Uint32Array;

  constructor(sortedScores: Float64Array) {
    const rows = sortedScores.length;
    const rungs = new Float64Array(rows + 1);
    const reaching = new Float64Array(rows + 1);
    let count = 0;
    for (let index = 0; index < rows; index++) {
      if (index > 0 && sortedScores[index] === sortedScores[index - 1]) continue;
      rungs[count] = sortedScores[index];
      reaching[count++] = rows - index;
    }
    rungs[count] = Infinity;
    this.rungs = rungs.subarray(0, count + 1);
    this.reaching = reaching.subarray(0, count + 1);

    this.buckets = 2 ** (32 - Math.clz32(count));
    this.firstRung = new Uint32Array(this.buckets + 2);
    for (let bucket = 0, rung = 0; bucket < this.firstRung.length; bucket++) {
      while (rungs[rung] * this.buckets < bucket) rung++;
      this.firstRung[bucket] = rung;
    }
  }

  /** Counts the class's rows by their weights instead, if they have any. */
  weigh({ target, y, predictions }: Scored, classIndex: number, weights?: Float64Array): this {
    if (!weights) return this;
    const reaching = this.reaching.fill(0);
    for (let row = 0; row < y.length; row++) {
      const score = predictions[row * target.classes.length + classIndex];
      if (y[row] === classIndex && !Number.isNaN(score)) reaching[this.rungOf(score)] += weights[row];
    }
    for (let rung = reaching.length - 2; rung >= 0; rung--) reaching[rung] += reaching[rung + 1];
    return this;
  }

  /** The lowest rung at or above a probability. */
  rungOf(score: number): number {
    const bucket = (score * this.buckets) | 0;
    return partitionPoint(this.firstRung[bucket], this.firstRung[bucket + 1], (rung) => this.rungs[rung] < score);
  }

  /** How many of the class's rows score higher, a tie counting as half. */
  rowsAbove(score: number): number {
    const rung = this.rungOf(score);
    return this.rungs[rung] === score ? (this.reaching[rung] + this.reaching[rung + 1]) / 2 : this.reaching[rung];
  }
}
