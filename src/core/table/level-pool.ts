import { shared } from '../shared-arrays';
import type { Labels } from './table';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * The distinct values of a column, as places in the UTF-8 that already holds them. A Map of millions of identifiers
 * would take many times their size.
 */
export class LevelPool {
  size = 0;
  /** Three words a level: which text, and the start and end in it. Room that is never touched costs no memory. */
  private readonly places: Uint32Array;
  /** Open addressing; a slot holds 1 + a level, or 0. */
  private readonly slots: Uint32Array;

  constructor(
    private readonly texts: readonly Uint8Array[],
    mostLevels: number,
  ) {
    this.places = new Uint32Array(3 * mostLevels);
    this.slots = new Uint32Array(Math.ceil(1.3 * mostLevels) + 1);
  }

  /** The level that is spelled from `start` up to `end` of one of the texts, added if it is new. */
  add(source: number, start: number, end: number): number {
    const { texts, places, slots } = this;
    const text = texts[source];
    let hash = 0x811c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text[at], 0x01000193);
    let slot = (hash >>> 1) % slots.length;
    for (; slots[slot] !== 0; slot = (slot + 1) % slots.length) {
      const level = slots[slot] - 1;
      if (this.length(level) !== end - start) continue;
      const other = texts[places[3 * level]];
      let at = start;
      for (let known = places[3 * level + 1]; at < end && other[known] === text[at]; known++) at++;
      if (at === end) return level;
    }
    places[3 * this.size] = source;
    places[3 * this.size + 1] = start;
    places[3 * this.size + 2] = end;
    slots[slot] = ++this.size;
    return this.size - 1;
  }

  private length(level: number): number {
    return this.places[3 * level + 2] - this.places[3 * level + 1];
  }

  private bytes(level: number): Uint8Array {
    return this.texts[this.places[3 * level]].subarray(this.places[3 * level + 1], this.places[3 * level + 2]);
  }

  text(level: number): string {
    return decoder.decode(this.bytes(level));
  }

  /** 1 + the byte at a depth of a level, or 0 past its end. */
  private key(level: number, depth: number): number {
    const at = this.places[3 * level + 1] + depth;
    return at < this.places[3 * level + 2] ? this.texts[this.places[3 * level]][at] + 1 : 0;
  }

  /** Sorts levels in place by their bytes, which is code point order: a three-way radix quicksort. */
  private sort(levels: Uint32Array): void {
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

  /** The wanted levels in order, and their text. It reuses the slots, so nothing can be added afterwards. */
  finish(isWanted: (level: number) => boolean): { order: Uint32Array; labels: Labels } {
    let count = 0;
    for (let level = 0; level < this.size; level++) if (isWanted(level)) this.slots[count++] = level;
    const order = this.slots.subarray(0, count);
    this.sort(order);
    const offsets = shared(Uint32Array, count + 1);
    order.forEach((level, index) => (offsets[index + 1] = offsets[index] + this.length(level)));
    const bytes = shared(Uint8Array, offsets[count]);
    order.forEach((level, index) => bytes.set(this.bytes(level), offsets[index]));
    return { order, labels: { bytes, offsets } };
  }
}
