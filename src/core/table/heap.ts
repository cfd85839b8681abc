import { InputError } from '../errors';
import { shared } from '../shared-arrays';
import type { Alphabet } from './alphabet';

/**
 * The cells of a file, in one buffer that every thread adds to, so that a cell is a single number and need not be copied
 * again. A text has a NUL after it, which no cell holds.
 */
export interface Heap {
  buffer: SharedArrayBuffer;
  used: Uint32Array;
  /** See `Labels`. */
  alphabet?: Alphabet;
}

const MOST_BYTES = 2 ** 32 - 2 ** 27;
const STEP_BYTES = 2 ** 16;

/** Only address space is set aside. */
const heapOf = (maxByteLength: number, alphabet?: Alphabet): Heap => ({
  buffer: new SharedArrayBuffer(0, { maxByteLength }),
  used: shared(Uint32Array, 1),
  alphabet,
});

/** With room for every byte to become three, in each of three readings. */
export const heapFor = (fileBytes: number, cells: number, alphabet?: Alphabet): Heap =>
  heapOf(Math.min(MOST_BYTES, 3 * (3 * fileBytes + cells)), alphabet);

/** An empty heap with as much room. */
export const heapLike = ({ buffer }: Heap): Heap => heapOf(buffer.maxByteLength);

/** The parts side by side in the heap, in a view whose `byteOffset` is its place there. */
export function addToHeap({ buffer, used }: Heap, parts: readonly Uint8Array[]): Uint8Array {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const start = Atomics.add(used, 0, length);
  const end = start + length;
  if (end > buffer.maxByteLength) {
    throw new InputError(
      'The file has about 4 GB of text, which is the limit; save a sample of its rows and use that.',
    );
  }
  try {
    if (buffer.byteLength < end) buffer.grow(Math.min(end + STEP_BYTES, buffer.maxByteLength));
  } catch (error) {
    // Another thread may have grown it further in between.
    if (buffer.byteLength < end) throw error;
  }
  const copy = new Uint8Array(buffer, start, length);
  let at = 0;
  for (const part of parts) {
    copy.set(part, at);
    at += part.length;
  }
  return copy;
}

export const bytesOfHeap = ({ buffer, used }: Heap): Uint8Array => new Uint8Array(buffer, 0, used[0]);
