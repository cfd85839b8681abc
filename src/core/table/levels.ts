import { partitionPoint } from '../binary-search';
import { shared, sharedCopy } from '../shared-arrays';
import type { Levels } from './table';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Each text as UTF-8, with a NUL after it. */
export const encodeTexts = (texts: readonly string[]): Uint8Array => encoder.encode([...texts, ''].join('\0'));

export const decodeTexts = (bytes: Uint8Array): string[] => decoder.decode(bytes).split('\0').slice(0, -1);

/** The place after the NUL that ends the text at `start`. */
function afterText(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] !== 0) at++;
  return at + 1;
}

/** Finds the texts in bytes that hold `count` of them. */
export function levelsIn(bytes: Uint8Array, count: number): Levels {
  const starts = shared(Uint32Array, count);
  for (let level = 1; level < count; level++) starts[level] = afterText(bytes, starts[level - 1]);
  return { bytes, starts };
}

export const packLevels = (levels: readonly string[]): Levels =>
  levelsIn(sharedCopy(Uint8Array, encodeTexts(levels)), levels.length);

/** A copy of just these levels, in this order. */
export function pickLevels({ bytes, starts }: Levels, indexes: Uint32Array): Levels {
  const size = indexes.reduce((sum, index) => sum + afterText(bytes, starts[index]) - starts[index], 0);
  const picked = shared(Uint8Array, size);
  for (let level = 0, to = 0; level < indexes.length; level++) {
    for (let from = starts[indexes[level]]; (picked[to++] = bytes[from++]) !== 0;);
  }
  return levelsIn(picked, indexes.length);
}

export const countLevels = (levels: Levels): number => levels.starts.length;

export const levelAt = ({ bytes, starts }: Levels, index: number): string =>
  decoder.decode(bytes.subarray(starts[index], afterText(bytes, starts[index]) - 1));

export const levelList = (levels: Levels): string[] =>
  Array.from({ length: countLevels(levels) }, (_, index) => levelAt(levels, index));

/** The index of a level among sorted ones, or -1. Their bytes sort as code points do, so nothing is decoded. */
export function findLevel({ bytes, starts }: Levels, level: string): number {
  const wanted = encodeTexts([level]);
  const compare = (index: number) => {
    let order = 0;
    for (let i = 0; order === 0 && i < wanted.length; i++) order = bytes[starts[index] + i] - wanted[i];
    return order;
  };
  const found = partitionPoint(0, starts.length, (index) => compare(index) < 0);
  return found < starts.length && compare(found) === 0 ? found : -1;
}
