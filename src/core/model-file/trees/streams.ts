import { expect } from '../damage';

/** Bytes of one kind, kept apart from the rest because they then compress far better. */
export class Lane {
  private at = 0;

  constructor(private bytes: Uint8Array = new Uint8Array(256)) {}

  write(byte: number): void {
    if (this.at === this.bytes.length) {
      const larger = new Uint8Array(4 * this.at);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes[this.at++] = byte;
  }

  read(): number {
    expect(this.at < this.bytes.length, 'a tree ends early');
    return this.bytes[this.at++];
  }

  get written(): Uint8Array {
    return this.bytes.subarray(0, this.at);
  }

  get unread(): number {
    return this.bytes.length - this.at;
  }
}

type NextLane = () => Lane;

/** The lanes of the streams that `open` makes, once `write` has filled them. */
export function writeLanes<Streams>(
  open: (next: NextLane) => Streams,
  write: (streams: Streams) => void,
): Uint8Array[] {
  const lanes: Lane[] = [];
  write(open(() => lanes[lanes.push(new Lane()) - 1]));
  return lanes.map((lane) => lane.written);
}

/** `read` has to use up every byte. Lanes that an older file lacks at the end count as empty. */
export function readLanes<Streams, Result>(
  bytes: Uint8Array[],
  open: (next: NextLane) => Streams,
  read: (streams: Streams) => Result,
): Result {
  const lanes = bytes.map((lane) => new Lane(lane));
  let taken = 0;
  const result = read(open(() => lanes[taken++] ?? new Lane(new Uint8Array(0))));
  expect(
    lanes.every((lane) => lane.unread === 0),
    'a part has bytes left over',
  );
  return result;
}

/** Whole numbers below 2^53, seven bits a byte. First, second and later bytes have a lane each. */
export class Integers {
  private readonly first: Lane;
  private readonly second: Lane;
  private readonly later: Lane;

  constructor(next: NextLane) {
    this.first = next();
    this.second = next();
    this.later = next();
  }

  write(value: number): void {
    let lane = this.first;
    for (; value >= 128; value = Math.floor(value / 128)) {
      lane.write((value & 127) | 128);
      lane = lane === this.first ? this.second : this.later;
    }
    lane.write(value);
  }

  read(): number {
    let byte = this.first.read();
    let value = byte & 127;
    for (let weight = 128; byte >= 128; weight *= 128) {
      expect(weight <= 2 ** 49, 'a number is too long');
      byte = (weight === 128 ? this.second : this.later).read();
      value += (byte & 127) * weight;
    }
    return value;
  }

  writeSigned(value: number): void {
    this.write(value < 0 ? -2 * value - 1 : 2 * value);
  }

  readSigned(): number {
    const folded = this.read();
    return folded & 1 ? -(folded + 1) / 2 : folded / 2;
  }

  /** The most numbers that can still be read, which bounds what a count may ask to be allocated. */
  get unread(): number {
    return this.first.unread;
  }
}

const bits = new DataView(new ArrayBuffer(8));

/** IEEE 754 numbers of four or eight bytes, with a lane for each byte, the most significant first. */
export class Floats {
  private readonly lanes: Lane[];

  constructor(next: NextLane, width: 4 | 8) {
    this.lanes = Array.from({ length: width }, next);
  }

  write(value: number): void {
    const { lanes } = this;
    if (lanes.length === 4) bits.setFloat32(0, value);
    else bits.setFloat64(0, value);
    for (let byte = 0; byte < lanes.length; byte++) lanes[byte].write(bits.getUint8(byte));
  }

  read(): number {
    const { lanes } = this;
    for (let byte = 0; byte < lanes.length; byte++) bits.setUint8(byte, lanes[byte].read());
    return lanes.length === 4 ? bits.getFloat32(0) : bits.getFloat64(0);
  }

  /** Only the last four bytes of a number. */
  writeLow(word: number): void {
    const { lanes } = this;
    for (let byte = 1; byte <= 4; byte++, word >>>= 8) lanes[lanes.length - byte].write(word & 255);
  }

  readLow(): number {
    const { lanes } = this;
    let word = 0;
    for (let byte = lanes.length - 4; byte < lanes.length; byte++) word = (word << 8) | lanes[byte].read();
    return word;
  }
}
