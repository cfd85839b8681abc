import { sharedBuffer, type ArrayType, type Codes } from '../shared-arrays';

const SLAB_BYTES = 2 ** 20;

export const aligned = (offset: number, size: number): number => Math.ceil(offset / size) * size;

/**
 * Small arrays side by side in shared slabs, which are sent without a copy and go back to the system whole. A buffer
 * for each would often take more than its content.
 */
export class Slabs {
  private slab = sharedBuffer(0);
  private used = 0;

  /** As `shared`, and aligned for any type. */
  readonly take = <Taken>(Type: ArrayType<Taken>, length: number): Taken => {
    const size = aligned(length * Type.BYTES_PER_ELEMENT, Float64Array.BYTES_PER_ELEMENT);
    if (this.used + size > this.slab.byteLength) {
      this.slab = sharedBuffer(Math.max(SLAB_BYTES, size));
      this.used = 0;
    }
    this.used += size;
    return new Type(this.slab, this.used - size, length);
  };

  keep<Kept extends Codes>(Type: ArrayType<Kept>, values: ArrayLike<number>): Kept {
    const kept = this.take(Type, values.length);
    kept.set(values);
    return kept;
  }
}
