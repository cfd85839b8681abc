export type Codes = Uint8Array | Uint16Array | Uint32Array;

interface ArrayType<T> {
  new (buffer: SharedArrayBuffer): T;
  BYTES_PER_ELEMENT: number;
}

/** A zeroed typed array that other threads read without a copy. */
export function shared<T>(Type: ArrayType<T>, length: number): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

export function sharedCopy<T extends { set(values: ArrayLike<number>): void }>(
  Type: ArrayType<T>,
  values: ArrayLike<number>,
): T {
  const copy = shared(Type, values.length);
  copy.set(values);
  return copy;
}

/** A shared array of the narrowest type that holds 0 to `largest`. */
export function sharedCodes(length: number, largest: number): Codes {
  if (largest <= 0xff) return shared(Uint8Array, length);
  return largest <= 0xffff ? shared(Uint16Array, length) : shared(Uint32Array, length);
}
