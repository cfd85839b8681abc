export type Codes = Uint8Array | Uint16Array | Uint32Array;

export interface ArrayType<T> {
  new (buffer: SharedArrayBuffer, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** A zeroed typed array that other threads read without a copy. */
export function shared<T>(Type: ArrayType<T>, length: number): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT), 0, length);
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

export function sharedConcat<T extends { set(values: ArrayLike<number>, offset: number): void }>(
  Type: ArrayType<T>,
  parts: readonly ArrayLike<number>[],
): T {
  const whole = shared(
    Type,
    parts.reduce((sum, part) => sum + part.length, 0),
  );
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}
