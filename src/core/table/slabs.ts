import { sharedBuffer, type ArrayType, type Codes } from '../shared-arrays';

/** Blocks lie side by side in shared slabs, which are sent without a copy and go back to the system whole. */
const SLAB_BYTES = 2 ** 20;
let slab = sharedBuffer(0);
let used = 0;

export const aligned = (offset: number, size: number): number => Math.ceil(offset / size) * size;

/** A copy in this thread's slab, aligned for words. */
export function keep<Kept extends Codes>(Type: ArrayType<Kept>, values: ArrayLike<number>): Kept {
  const taken = aligned(values.length * Type.BYTES_PER_ELEMENT, 4);
  if (used + taken > slab.byteLength) {
    slab = sharedBuffer(Math.max(SLAB_BYTES, taken));
    used = 0;
  }
  const kept = new Type(slab, used, values.length);
  used += taken;
  kept.set(values);
  return kept;
}
