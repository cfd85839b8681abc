import { POWERS_OF_TEN } from '../cells/numbers';

// A packed number is a tag byte and, unless the tag is the number itself, the fewest bytes that give it back exactly.
// So a cell without an exponent takes no more room than its text did, whatever its neighbours need.

/** Tags below this are whole numbers. */
const GAP = 222;
const DOUBLE = 223;
/** From here on, four tags for each count of decimals: the digits follow as an integer of 1, 2 or 4 bytes. */
const SCALED = 224;
const MOST_DECIMALS = 7;

export const MOST_PACKED_BYTES = 9;

const double = new Float64Array(1);
const doubleBytes = new Uint8Array(double.buffer);

export class NumberPacker {
  /** How many of the numbers were NaN. */
  gaps = 0;
  /** Whether single precision holds them all exactly. */
  fitsSingle = true;

  constructor(
    private readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  /** Packs -0 as 0, so that equal values have equal bits. */
  add(value: number): void {
    const { bytes } = this;
    if (value >= 0 && value < GAP && (value | 0) === value) bytes[this.at++] = value;
    else if (value !== value) {
      bytes[this.at++] = GAP;
      this.gaps++;
    } else this.addLong(value);
  }

  private addLong(value: number): void {
    const { bytes } = this;
    if (Math.fround(value) !== value) this.fitsSingle = false;
    for (let decimals = 0, scale = 1; decimals <= MOST_DECIMALS; decimals++, scale *= 10) {
      const digits = (value * scale + (value < 0 ? -0.5 : 0.5)) | 0;
      if (digits / scale !== value) continue;
      const power = (digits << 24) >> 24 === digits ? 0 : (digits << 16) >> 16 === digits ? 1 : 2;
      bytes[this.at++] = SCALED + 4 * decimals + power;
      for (let shift = 0; shift < 8 << power; shift += 8) bytes[this.at++] = digits >> shift;
      return;
    }
    bytes[this.at++] = DOUBLE;
    double[0] = value;
    for (let byte = 0; byte < 8; byte++) bytes[this.at++] = doubleBytes[byte];
  }
}

/** V8 keeps an array this short on its heap, where thousands of them cost nothing once dropped. */
const SHORT_BATCH = 8;

/** Gives packed numbers back in turn, from one run of bytes and then from any later ones. */
export class NumberUnpacker {
  private at = 0;
  private taken = 0;
  private filled = 0;

  constructor(
    private bytes: Uint8Array,
    private readonly later?: Iterator<Uint8Array, void>,
    private readonly batch = new Float64Array(SHORT_BATCH),
  ) {}

  next(): number {
    if (this.taken === this.filled) {
      this.filled = this.unpackBatch();
      this.taken = 0;
    }
    return this.batch[this.taken++];
  }

  /** Fills the batch as far as there are numbers, and counts them. */
  unpackBatch(): number {
    while (this.later && this.at === this.bytes.length) {
      const { done, value } = this.later.next();
      if (done) break;
      this.bytes = value;
      this.at = 0;
    }
    const { bytes, batch } = this;
    let { at } = this;
    let count = 0;
    for (; count < batch.length && at < bytes.length; count++) {
      const tag = bytes[at++];
      if (tag < GAP) batch[count] = tag;
      else if (tag === GAP) batch[count] = NaN;
      else if (tag === DOUBLE) {
        for (let byte = 0; byte < 8; byte++) doubleBytes[byte] = bytes[at++];
        batch[count] = double[0];
      } else {
        const bits = 8 << (tag & 3);
        let digits = 0;
        for (let shift = 32 - bits; shift < 32; shift += 8) digits |= bytes[at++] << shift;
        batch[count] = (digits >> (32 - bits)) / POWERS_OF_TEN[(tag - SCALED) >> 2];
      }
    }
    this.at = at;
    return count;
  }
}

const NO_BYTES = new Uint8Array(0);

export const unpackerOf = (parts: Iterator<Uint8Array, void>, batch?: Float64Array<ArrayBuffer>): NumberUnpacker =>
  new NumberUnpacker(NO_BYTES, parts, batch);

const passingBatch = new Float64Array(256);

export function unpackInto(values: Float32Array | Float64Array, parts: Iterator<Uint8Array, void>): void {
  const unpacker = unpackerOf(parts, passingBatch);
  let place = 0;
  for (let count = unpacker.unpackBatch(); count > 0; count = unpacker.unpackBatch()) {
    values.set(passingBatch.subarray(0, count), place);
    place += count;
  }
}
