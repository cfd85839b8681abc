import { expect } from '../damage';
import { Floats, Integers, type ByteStream } from './streams';

/** These are parsed from text, since JavaScript engines may round `10 ** n` differently. */
const POWERS_OF_TEN = Array.from({ length: 19 }, (_, digits) => Number(`1e${digits}`));
const LARGEST_NUMERATOR = 2 ** 50;
const LARGEST_CORRECTION = 2 ** 20;
const VALUES_SAMPLED = 64;
const VERBATIM_BITS = 60;
/** This replaces the digit count in a list that is stored as the high and low words of its doubles. */
const LONG = 255;
const LONG_BITS = 48;

const bits = new DataView(new ArrayBuffer(16));

/** The distance in ULPs from numerator / denominator to the value, or NaN if that would not be a short encoding. */
function correctionFor(value: number, numerator: number, denominator: number): number {
  bits.setFloat64(0, value);
  bits.setFloat64(8, numerator / denominator + 0);
  const steps = bits.getUint32(4) - bits.getUint32(12);
  const isNear = bits.getUint32(0) === bits.getUint32(8) && Math.abs(steps) < LARGEST_CORRECTION;
  return isNear && Math.abs(numerator) < LARGEST_NUMERATOR ? steps : NaN;
}

/** The number of decimals that encodes a sample of the values most compactly, or LONG if none helps. */
function digitsFor(values: ArrayLike<number>, divisors: ArrayLike<number> | null): number {
  const stride = Math.ceil(values.length / VALUES_SAMPLED);
  const costs = POWERS_OF_TEN.map((power) => {
    let cost = 0;
    for (let i = 0; i < values.length; i += stride) {
      const denominator = power * (divisors ? divisors[i] : 1);
      const numerator = Math.round(values[i] * denominator);
      const steps = correctionFor(values[i], numerator, denominator);
      cost += Number.isNaN(steps) ? VERBATIM_BITS : Math.log2((1 + Math.abs(numerator)) * (1 + Math.abs(steps)) ** 2);
    }
    return cost;
  });
  const least = Math.min(...costs);
  return least > LONG_BITS * Math.ceil(values.length / stride) ? LONG : costs.indexOf(least);
}

/**
 * Lossless coding for lists of doubles. Numbers from a CSV are short decimals, and their midpoints and means lie within
 * a few ULPs (units in the last place) of a short fraction, so most take two to four bytes instead of eight. A list
 * starts with one byte for its digit count d. A value is n / (10^d × its divisor), with n delta-coded. Its correction
 * code gives the remaining distance in ULPs, or is 0 if the double is stored verbatim.
 */
export class Decimals {
  private readonly digits: ByteStream;
  private readonly corrections: Integers;
  private readonly numerators: Integers;
  private readonly verbatim: Floats;

  constructor(next: () => ByteStream) {
    this.digits = next();
    this.corrections = new Integers(next);
    this.numerators = new Integers(next);
    this.verbatim = new Floats(next, 8);
  }

  /** If the values are means, `divisors` gives the count behind each. */
  write(values: ArrayLike<number>, divisors: ArrayLike<number> | null): void {
    if (values.length === 0) return;
    const digits = digitsFor(values, divisors);
    this.digits.write(digits);
    if (digits === LONG) return this.writeLong(values);
    let previous = 0;
    for (let i = 0; i < values.length; i++) {
      const divisor = divisors ? divisors[i] : 1;
      const denominator = POWERS_OF_TEN[digits] * divisor;
      const numerator = Math.round(values[i] * denominator);
      const steps = correctionFor(values[i], numerator, denominator);
      if (Number.isNaN(steps) || Math.abs(previous * divisor) >= LARGEST_NUMERATOR) {
        this.corrections.write(0);
        this.verbatim.write(values[i]);
        previous = 0;
        continue;
      }
      this.corrections.write(steps < 0 ? -2 * steps : 2 * steps + 1);
      this.numerators.writeSigned(numerator - previous * divisor);
      previous = Math.floor(numerator / divisor);
    }
  }

  read(count: number, divisors: ArrayLike<number> | null): Float64Array {
    expect(count <= this.corrections.unread + this.numerators.unread, 'a list of numbers ends early');
    const values = new Float64Array(count);
    if (count === 0) return values;
    const digits = this.digits.read();
    if (digits === LONG) return this.readLong(values);
    expect(digits < POWERS_OF_TEN.length, 'a list of numbers has too many decimals');
    let previous = 0;
    for (let i = 0; i < count; i++) {
      const code = this.corrections.read();
      if (code === 0) {
        values[i] = this.verbatim.read();
        previous = 0;
      } else {
        const divisor = divisors ? divisors[i] : 1;
        const numerator = previous * divisor + this.numerators.readSigned();
        bits.setFloat64(0, numerator / (POWERS_OF_TEN[digits] * divisor) + 0);
        bits.setUint32(4, bits.getUint32(4) + (code & 1 ? (code - 1) / 2 : -code / 2));
        values[i] = bits.getFloat64(0);
        previous = Math.floor(numerator / divisor);
      }
      expect(!Number.isNaN(values[i]), 'a value is not a number');
    }
    return values;
  }

  /** Only the high words are delta-coded, since neighbours' low words are unrelated. */
  private writeLong(values: ArrayLike<number>): void {
    for (let i = 0, previous = 0; i < values.length; i++) {
      bits.setFloat64(0, values[i]);
      this.numerators.writeSigned(bits.getUint32(0) - previous);
      this.verbatim.writeLow(bits.getUint32(4));
      previous = bits.getUint32(0);
    }
  }

  private readLong(values: Float64Array): Float64Array {
    for (let i = 0, high = 0; i < values.length; i++) {
      bits.setUint32(0, (high += this.numerators.readSigned()));
      bits.setUint32(4, this.verbatim.readLow());
      values[i] = bits.getFloat64(0);
      expect(!Number.isNaN(values[i]), 'a value is not a number');
    }
    return values;
  }
}
