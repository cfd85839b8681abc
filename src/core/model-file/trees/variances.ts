import { Integers, type ByteStream } from './streams';

/** With this many steps, a standard deviation is within 1.1% of the true one. */
const STEPS_PER_DOUBLING = 16;
const LARGEST_FLOAT = 2 ** 128;

/** Stores positive variances on a log scale, in about a byte each. They are only displayed, never used to predict. */
export class RoundedVariances {
  private readonly steps: Integers;
  private level = 0;

  constructor(next: () => ByteStream) {
    this.steps = new Integers(next);
  }

  write(variance: number): void {
    const level = Math.round(STEPS_PER_DOUBLING * Math.log2(Math.min(variance, LARGEST_FLOAT)));
    this.steps.writeSigned(level - this.level);
    this.level = level;
  }

  read(): number {
    this.level += this.steps.readSigned();
    return 2 ** (this.level / STEPS_PER_DOUBLING);
  }

  get unread(): number {
    return this.steps.unread;
  }
}
