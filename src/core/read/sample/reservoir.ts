import { branchKey, Draws } from '../../random';

/** A random stream far from those of trees and folds, so that the sample is independent of them. */
const SAMPLE_BRANCH = 0x5a3b1e;

/** Reservoir sampling (Vitter's algorithm R): every set of `size` rows is equally likely, however many rows come. */
export class Reservoir {
  /** The row in each slot, counted from 0 in the order of arrival. */
  readonly rows: number[] = [];
  seen = 0;
  private readonly draws: Draws;

  constructor(
    private readonly size: number,
    seed = 0,
  ) {
    this.draws = new Draws().restart(branchKey(seed, SAMPLE_BRANCH));
  }

  /** The slot that the next row takes, or -1 if it is not drawn. */
  offer(): number {
    const row = this.seen++;
    const place = row < this.size ? row : Math.floor(this.draws.fraction() * this.seen);
    if (place >= this.size) return -1;
    this.rows[place] = row;
    return place;
  }

  inOrder(): Uint32Array {
    return Uint32Array.from(this.rows).sort();
  }
}

/** The rows of a sample, ascending. They depend only on the arguments, so every file format gives the same sample. */
export function drawRows(total: number, size: number, seed?: number): Uint32Array {
  const reservoir = new Reservoir(size, seed);
  while (reservoir.seen < total) reservoir.offer();
  return reservoir.inOrder();
}
