import type { Labels } from './table';

const encoder = new TextEncoder();

/** The index of a label among sorted ones, or -1. UTF-8 bytes sort as code points do, so nothing is decoded. */
export function findLabel({ bytes, offsets }: Labels, label: string): number {
  const wanted = encoder.encode(label);
  let low = 0;
  let high = offsets.length - 2;
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const start = offsets[middle];
    const length = offsets[middle + 1] - start;
    let order = 0;
    for (let i = 0; order === 0 && i < Math.min(length, wanted.length); i++) order = bytes[start + i] - wanted[i];
    order ||= length - wanted.length;
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
