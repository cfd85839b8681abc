import type { Codes } from '../shared-arrays';

/** A byte under this is a whole count. */
const CARRIES_FROM = 128;

/** How often each of many things occurs, in a byte each: where there are millions, few can be common. */
export class Counts {
  /** How many things occur at all, and how often together. */
  distinct = 0;
  total = 0;
  private readonly bytes: Uint8Array;
  private carried: Map<number, number> | undefined;

  constructor(readonly length: number) {
    this.bytes = new Uint8Array(length);
  }

  add(slot: number): void {
    const count = this.bytes[slot] + 1;
    if (count === 1) this.distinct++;
    this.total++;
    this.bytes[slot] = count < 256 ? count : CARRIES_FROM;
    if (count < 256) return;
    this.carried ??= new Map();
    this.carried.set(slot, (this.carried.get(slot) ?? 0) + count - CARRIES_FROM);
  }

  at(slot: number): number {
    const count = this.bytes[slot];
    return count < CARRIES_FROM ? count : count + (this.carried?.get(slot) ?? 0);
  }
}

export function countLevels(codes: Codes, levelCount: number): Counts {
  const counts = new Counts(levelCount);
  for (let row = 0; row < codes.length; row++) if (codes[row] > 0) counts.add(codes[row] - 1);
  return counts;
}
