import type { Tree } from '../tree';

const CACHE_LINE_BYTES = 64;

/** Keeps the compiler from dropping reads whose values nobody wants. */
const sink = new Float64Array(1);

function preload(array: Float64Array | Uint32Array | Uint16Array, length: number): void {
  const stride = CACHE_LINE_BYTES / array.BYTES_PER_ELEMENT;
  let sum = 0;
  for (let i = 0; i < length; i += stride) sum += array[i];
  sink[0] = sum;
}

/** Reads what a tree's nodes predict from end to end, which fills the cache far faster than rows would at random. */
export function preloadAnswers({ size, value, weight, countStart, countClass, countWeight }: Tree): void {
  if (value.length > 0) return preload(value, size);
  preload(weight, size);
  preload(countStart, size);
  preload(countWeight, countStart[size]);
  preload(countClass, countStart[size]);
}
