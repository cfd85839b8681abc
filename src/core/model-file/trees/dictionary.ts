const key = new Float64Array(1);
const keyWords = new Int32Array(key.buffer);

/** Gives each distinct double an id. A Map would box millions of doubles, at several times the cost. */
export class Dictionary {
  private readonly values: number[] = [];
  /** An open-addressing hash table. A slot holds 1 + the value's id, or 0 if it is free. */
  private slots = new Int32Array(16);

  numberOf(value: number): number {
    const slot = this.slotFor(value);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    this.slots[slot] = this.values.push(value);
    if (2 * this.values.length > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length);
      this.values.forEach((known, number) => (this.slots[this.slotFor(known)] = number + 1));
    }
    return this.values.length - 1;
  }

  /** The values in ascending order, and the rank of each id's value. */
  ranked(): { sorted: Float64Array; ranks: Int32Array } {
    const sorted = Float64Array.from(this.values).sort();
    const ranks = new Int32Array(sorted.length);
    sorted.forEach((value, rank) => (ranks[this.numberOf(value)] = rank));
    return { sorted, ranks };
  }

  private slotFor(value: number): number {
    const { slots, values } = this;
    const mask = slots.length - 1;
    key[0] = value;
    const mixed = Math.imul(keyWords[0] ^ Math.imul(keyWords[1] ^ (keyWords[1] >>> 15), 0x85ebca6b), 0x9e3779b1);
    let slot = mixed >>> Math.clz32(mask);
    while (slots[slot] > 0 && values[slots[slot] - 1] !== value) slot = (slot + 1) & mask;
    return slot;
  }
}
