import { expect } from '../damage';

/** A stream of one kind of byte. Keeping the kinds apart makes them compress far better. */
export class ByteStream {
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

type NextByteStream = () => ByteStream;

/** Creates streams with `open`, fills them with `write`, and returns their bytes without trailing empty streams. */
export function writeStreams<Streams>(
  open: (next: NextByteStream) => Streams,
  write: (streams: Streams) => void,
): Uint8Array[] {
  const parts: ByteStream[] = [];
  write(open(() => parts[parts.push(new ByteStream()) - 1]));
  const written = parts.map((part) => part.written);
  return written.slice(0, written.findLastIndex(({ length }) => length > 0) + 1);
}

/** `read` must consume every byte. Trailing streams that the file lacks count as empty. */
export function readStreams<Streams, Result>(
  bytes: Uint8Array[],
  open: (next: NextByteStream) => Streams,
  read: (streams: Streams) => Result,
): Result {
  const parts = bytes.map((part) => new ByteStream(part));
  let taken = 0;
  const result = read(open(() => parts[taken++] ?? new ByteStream(new Uint8Array(0))));
  expect(
    parts.every((part) => part.unread === 0),
    'a part has bytes left over',
  );
  return result;
}

/** Varints below 2^53, at seven bits per byte. First, second and later bytes each have their own stream. */
export class Integers {
  private readonly first: ByteStream;
  private readonly second: ByteStream;
  private readonly later: ByteStream;

  constructor(next: NextByteStream) {
    this.first = next();
    this.second = next();
    this.later = next();
  }

  write(value: number): void {
    let part = this.first;
    for (; value >= 128; value = Math.floor(value / 128)) {
      part.write((value & 127) | 128);
      part = part === this.first ? this.second : this.later;
    }
    part.write(value);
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

  /** Zigzag coding, which keeps small negative numbers short. */
  writeSigned(value: number): void {
    this.write(value < 0 ? -2 * value - 1 : 2 * value);
  }

  readSigned(): number {
    const folded = this.read();
    return folded & 1 ? -(folded + 1) / 2 : folded / 2;
  }

  /** An upper bound on the numbers left, which limits what a count in the file can make the reader allocate. */
  get unread(): number {
    return this.first.unread;
  }
}

const bits = new DataView(new ArrayBuffer(8));

/** IEEE 754 numbers of four or eight bytes, with a byte stream for each byte, the most significant first. */
export class Floats {
  private readonly parts: ByteStream[];

  constructor(next: NextByteStream, width: 4 | 8) {
    this.parts = Array.from({ length: width }, next);
  }

  write(value: number): void {
    const { parts } = this;
    if (parts.length === 4) bits.setFloat32(0, value);
    else bits.setFloat64(0, value);
    for (let byte = 0; byte < parts.length; byte++) parts[byte].write(bits.getUint8(byte));
  }

  read(): number {
    const { parts } = this;
    for (let byte = 0; byte < parts.length; byte++) bits.setUint8(byte, parts[byte].read());
    return parts.length === 4 ? bits.getFloat32(0) : bits.getFloat64(0);
  }

  /** Writes only the low four bytes of a number. */
  writeLow(word: number): void {
    const { parts } = this;
    for (let byte = 1; byte <= 4; byte++, word >>>= 8) parts[parts.length - byte].write(word & 255);
  }

  readLow(): number {
    const { parts } = this;
    let word = 0;
    for (let byte = parts.length - 4; byte < parts.length; byte++) word = (word << 8) | parts[byte].read();
    return word;
  }
}
