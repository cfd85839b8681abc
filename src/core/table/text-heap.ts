import { InputError } from '../errors';
import { shared } from '../shared-arrays';

/**
 * The text of a file's cells, as UTF-8 with a NUL after each, which no cell holds. Every thread adds to the one
 * buffer, so a label is a single number and its text need not be copied again.
 */
export interface TextHeap {
  buffer: SharedArrayBuffer;
  used: Uint32Array;
}

const MOST_BYTES = 2 ** 32 - 2 ** 27;
const STEP_BYTES = 2 ** 16;

/** Only address space is set aside: enough for every byte to become three, in each of three readings. */
export function textHeapFor(fileBytes: number, cells: number): TextHeap {
  const maxByteLength = Math.min(MOST_BYTES, 3 * (3 * fileBytes + cells));
  return { buffer: new SharedArrayBuffer(0, { maxByteLength }), used: shared(Uint32Array, 1) };
}

/** A copy in the heap, whose `byteOffset` is its place there. */
export function addText({ buffer, used }: TextHeap, text: Uint8Array): Uint8Array {
  const start = Atomics.add(used, 0, text.length);
  const end = start + text.length;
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
  const copy = new Uint8Array(buffer, start, text.length);
  copy.set(text);
  return copy;
}

export const bytesOfHeap = ({ buffer, used }: TextHeap): Uint8Array => new Uint8Array(buffer, 0, used[0]);
