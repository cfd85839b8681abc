/**
 * The weighted medians and absolute errors of two sides, as rows move from the right one to the left. Rows are known
 * by the rank of their target, from 1, and are summed in Fenwick trees, so that each step takes logarithmic time.
 */
export class MedianSides {
  /** By rank. To be filled before `begin`. */
  readonly targets: Float64Array;
  readonly weights: Float64Array;
  /** Pairs of a weight and a sum of targets. Pair 0, which no Fenwick tree uses, is the total. */
  private readonly all: Float64Array;
  private readonly left: Float64Array;
  private size = 0;
  /** Sums are relative to the middle target, so that a large common offset costs no precision. */
  private origin = 0.5;
  /** The weight and the sum of the rows before the rank that was last found. */
  private weightBelow = 0.5;
  private sumBelow = 0.5;

  constructor(capacity: number) {
    this.targets = new Float64Array(capacity + 1);
    this.weights = new Float64Array(capacity + 1);
    this.all = new Float64Array(2 * capacity + 2);
    this.left = new Float64Array(2 * capacity + 2);
  }

  /** Starts a node with ranks 1 to `size`, all on the right side. */
  begin(size: number): void {
    this.size = size;
    this.origin = this.targets[(size + 1) >> 1];
    this.all.fill(0, 0, 2 * size + 2);
    for (let rank = 1; rank <= size; rank++) this.add(this.all, rank);
    this.restart();
  }

  restart(): void {
    this.left.fill(0, 0, 2 * this.size + 2);
  }

  moveLeft(rank: number): void {
    this.add(this.left, rank);
  }

  /** A side is 0 for the left and 1 for the right. */
  weight(side: number): number {
    return this.read(side, 0);
  }

  /** How far the left side's sum lies above its share of the whole. */
  get leftExcess(): number {
    return this.left[1] - (this.all[1] * this.left[0]) / this.all[0];
  }

  /** Where two targets share the middle, it lies midway between them. */
  median(side: number): number {
    const low = this.targets[this.middleRank(side, false)];
    return low + (this.targets[this.middleRank(side, true)] - low) / 2;
  }

  /** The sum of the side's absolute errors about its median. */
  error(side: number): number {
    const median = this.targets[this.middleRank(side, false)] - this.origin;
    return this.read(side, 1) - 2 * this.sumBelow + median * (2 * this.weightBelow - this.weight(side));
  }

  private add(tree: Float64Array, rank: number): void {
    const weight = this.weights[rank];
    const sum = weight * (this.targets[rank] - this.origin);
    tree[0] += weight;
    tree[1] += sum;
    for (let at = rank; at <= this.size; at += at & -at) {
      tree[2 * at] += weight;
      tree[2 * at + 1] += sum;
    }
  }

  private read(side: number, at: number): number {
    return side === 0 ? this.left[at] : this.all[at] - this.left[at];
  }

  /** The first rank at which the side's weight reaches its half or, if `isUpper`, passes it. */
  private middleRank(side: number, isUpper: boolean): number {
    const half = this.weight(side) / 2;
    let rank = 0;
    let weight = 0;
    let sum = 0;
    for (let step = 1 << (31 - Math.clz32(this.size)); step > 0; step >>= 1) {
      const next = rank + step;
      if (next >= this.size) continue;
      const reached = weight + this.read(side, 2 * next);
      if (isUpper ? reached > half : reached >= half) continue;
      rank = next;
      weight = reached;
      sum += this.read(side, 2 * next + 1);
    }
    this.weightBelow = weight;
    this.sumBelow = sum;
    return rank + 1;
  }
}
