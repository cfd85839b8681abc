import { encodeTexts } from './labels';
import type { Labels } from './table';

/** The index of a label among sorted ones, or -1. Their bytes sort as code points do, so nothing is decoded. */
export function findLabel({ bytes, starts, alphabet }: Labels, label: string): number {
  const wanted = encodeTexts([label], alphabet);
  if (!wanted) return -1;
  let low = 0;
  let high = starts.length - 1;
  while (low <= high) {
    const middle = (low + high) >>> 1;
    let order = 0;
    for (let i = 0; order === 0 && i < wanted.length; i++) order = bytes[starts[middle] + i] - wanted[i];
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
