import { shared } from '../shared-arrays';
import type { Labels } from './table';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The distinct values of a column as UTF-8. A Map of millions of identifiers would take many times their size. */
export class LevelPool {
  size = 0;
  private readonly bytes: Uint8Array;
  private readonly offsets: Uint32Array;
  /** Open addressing; a slot holds 1 + a level, or 0. */
  private readonly slots: Uint32Array;

  /** Room that stays unused is never touched, so it costs no memory. */
  constructor(mostLevels: number, mostBytes: number) {
    this.bytes = new Uint8Array(mostBytes);
    this.offsets = new Uint32Array(mostLevels + 1);
    this.slots = new Uint32Array(Math.ceil(1.4 * mostLevels) + 1);
  }

  /** The level that is spelled text[start] up to text[end], added if it is new. */
  add(text: Uint8Array, start: number, end: number): number {
    const { bytes, offsets, slots } = this;
    let hash = 0x811c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text[at], 0x01000193);
    let slot = (hash >>> 1) % slots.length;
    for (; slots[slot] !== 0; slot = (slot + 1) % slots.length) {
      const level = slots[slot] - 1;
      if (offsets[level + 1] - offsets[level] !== end - start) continue;
      let at = start;
      for (let known = offsets[level]; at < end && bytes[known] === text[at]; known++) at++;
      if (at === end) return level;
    }
    let to = offsets[this.size];
    for (let at = start; at < end; at++) bytes[to++] = text[at];
    offsets[++this.size] = to;
    slots[slot] = this.size;
    return this.size - 1;
  }

  text(level: number): string {
    return decoder.decode(this.bytes.subarray(this.offsets[level], this.offsets[level + 1]));
  }

  /** 1 + the byte at a depth of a level, or 0 past its end. */
  private key(level: number, depth: number): number {
    const at = this.offsets[level] + depth;
    return at < this.offsets[level + 1] ? this.bytes[at] + 1 : 0;
  }

  /** Sorts levels in place by their bytes, which is code point order: a three-way radix quicksort. */
  sort(levels: Uint32Array): void {
    const ranges = [[0, levels.length, 0]];
    for (let range = ranges.pop(); range; range = ranges.pop()) {
      const [start, end, depth] = range;
      if (end - start < 2) continue;
      const pivot = this.key(levels[(start + end) >>> 1], depth);
      let below = start;
      let above = end;
      for (let at = start; at < above;) {
        const level = levels[at];
        const key = this.key(level, depth);
        if (key < pivot) {
          levels[at++] = levels[below];
          levels[below++] = level;
        } else if (key > pivot) {
          levels[at] = levels[--above];
          levels[above] = level;
        } else at++;
      }
      ranges.push([start, below, depth], [above, end, depth]);
      if (pivot > 0) ranges.push([below, above, depth + 1]);
    }
  }

  pack(levels: Uint32Array): Labels {
    const offsets = shared(Uint32Array, levels.length + 1);
    levels.forEach((level, i) => (offsets[i + 1] = offsets[i] + this.offsets[level + 1] - this.offsets[level]));
    const bytes = shared(Uint8Array, offsets[levels.length]);
    levels.forEach((level, i) => {
      for (let from = this.offsets[level], to = offsets[i]; to < offsets[i + 1];) bytes[to++] = this.bytes[from++];
    });
    return { bytes, offsets };
  }
}
