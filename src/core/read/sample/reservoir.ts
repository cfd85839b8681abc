import { branchKey, Draws } from '../../random';

/** Far from the numbers of trees and folds, so that the sample shares no draws with them. */
const SAMPLE_BRANCH = 0x5a3b1e;

/** Gives every set of `size` rows the same chance, without knowing how many will come (Vitter's algorithm R). */
export class Reservoir {
  /** The row in each place, counted from 0 in the order of arrival. */
  readonly rows: number[] = [];
  seen = 0;
  private readonly draws: Draws;

  constructor(
    private readonly size: number,
    seed = 0,
  ) {
    this.draws = new Draws().restart(branchKey(seed, SAMPLE_BRANCH));
  }

  /** The place that the next row takes, or -1 if it is passed over. */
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

/** The rows of a sample, ascending. They depend on these numbers alone, so a table gives the same in every format. */
export function drawRows(total: number, size: number, seed?: number): Uint32Array {
  const reservoir = new Reservoir(size, seed);
  while (reservoir.seen < total) reservoir.offer();
  return reservoir.inOrder();
}
