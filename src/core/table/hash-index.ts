import { shared } from '../shared-arrays';

export const EMPTY_HASH = 0x811c9dc5 | 0;

/** A step of FNV-1a. */
export const hashWith = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);

/** A slot is 0, or 1 + an item in its low bits and some of the item's hash above. The limit on rows fits. */
const ITEM_BITS = 26;
const ITEM_MASK = 2 ** ITEM_BITS - 1;
const SLOTS_PER_ITEM = 1.25;

/**
 * Finds equal items among millions in less room than a slot for each: the hashes are split into parts, and the items
 * are gone through once for each part. A Map of millions of identifiers would take many times their size.
 */
export class HashIndex {
  private readonly slots: Uint32Array;
  private parts = 1;
  /** The slots at which a search may begin. It never wraps round, since there are as many again as items. */
  private homes = 0;

  /** Slots that are never used take no memory. */
  constructor(
    mostItems: number,
    private readonly leastRoom = 2 ** 22,
  ) {
    this.slots = shared(Uint32Array, 3 * mostItems + 2);
  }

  /** Calls `visit` for each part of up to `count` items, with the index empty, in about `room` bytes. */
  inParts(count: number, room: number, visit: (part: number) => void): void {
    const { slots } = this;
    const mostHomes = Math.max(room, this.leastRoom) / slots.BYTES_PER_ELEMENT;
    this.parts = Math.ceil((SLOTS_PER_ITEM * count) / mostHomes);
    this.homes = Math.ceil(Math.min(mostHomes, 2 * count));
    for (let part = 0; part < this.parts; part++) {
      visit(part);
      slots.fill(0, 0, slots.indexOf(0, this.homes));
    }
  }

  partOf(hash: number): number {
    return ((Math.imul(hash, 0x7feb352d) >>> 16) * this.parts) >>> 16;
  }

  private homeOf(hash: number): number {
    return Math.floor((Math.imul(hash ^ (hash >>> 15), 0x846ca68b) >>> 0) * this.homes * 2 ** -32);
  }

  /** The item in the first slot of a search, or -1. A loop of these has the processor fetch many slots at once. */
  likeliest(hash: number): number {
    return this.itemIn(this.homeOf(hash));
  }

  /** The slot of the item that `isWanted`, or else the empty one where it belongs. */
  slotOf(hash: number, isWanted: (item: number) => boolean): number {
    const { slots } = this;
    let slot = this.homeOf(hash);
    for (let held = slots[slot]; held !== 0; held = slots[++slot]) {
      if (held >>> ITEM_BITS === (hash & 63) && isWanted((held & ITEM_MASK) - 1)) break;
    }
    return slot;
  }

  /** -1 in an empty slot. */
  itemIn(slot: number): number {
    return (this.slots[slot] & ITEM_MASK) - 1;
  }

  put(slot: number, hash: number, item: number): void {
    this.slots[slot] = (hash << ITEM_BITS) | (item + 1);
  }
}
