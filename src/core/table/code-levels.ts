import { sharedCodes, sharedConcat } from '../shared-arrays';
import { encodeTexts, countLevels, levelsIn, pickLevels } from './levels';
import type { LevelColumn, Levels } from './table';

/** Consecutive rows, each as the index of its text. The texts may repeat, and an empty one is a missing level. */
export interface CodedTexts {
  /** See `encodeTexts`. */
  text: Uint8Array;
  count: number;
  codes: ArrayLike<number>;
}

export type CodedLevels = Pick<LevelColumn, 'codes' | 'levels' | 'missing'>;

/**
 * The levels' indexes in code point order, by a three-way radix quicksort of their bytes, and which of them repeat the
 * one before. A Map would stop at 17 million levels, and hold them all on the heap.
 */
function sortLevels({ bytes, starts }: Levels): { order: Uint32Array; isRepeat: Uint8Array } {
  const order = new Uint32Array(starts.length).map((_, index) => index);
  const isRepeat = new Uint8Array(order.length);
  const ranges: number[] = [];
  const visit = (first: number, end: number, depth: number) => {
    if (end - first > 1) ranges.push(first, end, depth);
  };
  visit(0, order.length, 0);
  while (ranges.length > 0) {
    const depth = ranges.pop() ?? 0;
    const end = ranges.pop() ?? 0;
    const first = ranges.pop() ?? 0;
    const pivot = bytes[starts[order[(first + end) >>> 1]] + depth];
    let below = first;
    let above = end;
    for (let at = first; at < above;) {
      const level = order[at];
      const key = bytes[starts[level] + depth];
      if (key < pivot) {
        order[at++] = order[below];
        order[below++] = level;
      } else if (key > pivot) {
        order[at] = order[--above];
        order[above] = level;
      } else at++;
    }
    visit(first, below, depth);
    visit(above, end, depth);
    if (pivot === 0) isRepeat.fill(1, below + 1, above);
    else visit(below, above, depth + 1);
  }
  return { order, isRepeat };
}

/** Puts the parts' rows one after another, under one sorted list of distinct levels. */
export function codeLevels(parts: readonly CodedTexts[]): CodedLevels {
  const total = (sizeOf: (part: CodedTexts) => number) => parts.reduce((sum, part) => sum + sizeOf(part), 0);
  const bytes = sharedConcat(
    Uint8Array,
    parts.map(({ text }) => text),
  );
  const texts = levelsIn(
    bytes,
    total(({ count }) => count),
  );
  const { order, isRepeat } = sortLevels(texts);

  const codeOf = new Uint32Array(order.length);
  let levelCount = 0;
  for (let at = 0; at < order.length; at++) {
    const index = order[at];
    if (!isRepeat[at] && bytes[texts.starts[index]] !== 0) order[levelCount++] = index;
    codeOf[index] = levelCount;
  }

  const codes = sharedCodes(
    total((part) => part.codes.length),
    levelCount,
  );
  let [row, first, missing] = [0, 0, 0];
  for (const part of parts) {
    for (let at = 0; at < part.codes.length; at++) if ((codes[row++] = codeOf[first + part.codes[at]]) === 0) missing++;
    first += part.count;
  }
  return { codes, levels: pickLevels(texts, order.subarray(0, levelCount)), missing };
}

/** A column's rows with each of its levels renamed to the label at the same index. */
export const codedAs = (labels: readonly string[], codes: ArrayLike<number>): CodedTexts => ({
  text: encodeTexts(['', ...labels]),
  count: labels.length + 1,
  codes,
});

/** How many rows have each code; entry 0 counts the missing ones. */
export function countCodes({ codes, levels }: Omit<CodedLevels, 'missing'>): Uint32Array {
  const counts = new Uint32Array(countLevels(levels) + 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}
