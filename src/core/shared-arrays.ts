export type Codes = Uint8Array | Uint16Array | Uint32Array;

export interface ArrayType<T> {
  new (buffer: SharedArrayBuffer, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

const LEAST_OWN_PAGES_BYTES = 2 ** 17;

/**
 * V8 gives a growable buffer pages of its own, which go back to the system when it is freed; the C library would keep
 * those of a plain one for as long as the process lives. A view of it needs a stated length, or it is a slower kind.
 */
export const sharedBuffer = (bytes: number): SharedArrayBuffer =>
  new SharedArrayBuffer(bytes, bytes < LEAST_OWN_PAGES_BYTES ? undefined : { maxByteLength: bytes });

/** A zeroed typed array that other threads read without a copy. */
export function shared<T>(Type: ArrayType<T>, length: number): T {
  return new Type(sharedBuffer(length * Type.BYTES_PER_ELEMENT), 0, length);
}

export function sharedCopy<T extends { set(values: ArrayLike<number>): void }>(
  Type: ArrayType<T>,
  values: ArrayLike<number>,
): T {
  const copy = shared(Type, values.length);
  copy.set(values);
  return copy;
}

/** The narrowest type that holds 0 to `largest`. */
export function codeType(largest: number): ArrayType<Codes> {
  if (largest <= 0xff) return Uint8Array;
  return largest <= 0xffff ? Uint16Array : Uint32Array;
}

export const sharedCodes = (length: number, largest: number): Codes => shared(codeType(largest), length);

/** Only address space. */
const PASSING_BYTES = 2 ** 26;

/**
 * Gives a function that lends the same bytes at every call. A buffer for each use would pile up long before it is
 * collected.
 */
export function passingRoom(): (length: number) => Uint8Array {
  let buffer: SharedArrayBuffer | undefined;
  return (length) => {
    if (!buffer || buffer.maxByteLength < length) {
      buffer = new SharedArrayBuffer(0, { maxByteLength: Math.max(PASSING_BYTES, 2 * length) });
    }
    if (buffer.byteLength < length) buffer.grow(length);
    return new Uint8Array(buffer, 0, length);
  };
}
