import type { Feature } from '../../prepare/features/features';
import type { Matrix } from '../../prepare/features/matrix';
import { threadArrays } from '../../thread-arrays';
import { CHILD_WORD, FEATURE_SHIFT, makeLeaf, NODE_WORDS, QUESTION_WORD, type Tree } from '../tree';

// The fast path for predicting many rows. The tree and the rows are copied into a layout in which a step needs no
// branch, and several rows descend at once so that their memory reads overlap. Copying also brings the tree into the
// cache.

export const ROWS_AT_ONCE = 5;
/** Masks off the high bits that mark a double as infinite or NaN. */
const SET_WORD_BITS = 0x7ffff;

const { arrays: treeCopy, reserve: reserveTree } = threadArrays({ nodes: 1 << 21 }, ({ nodes }) => {
  const words = new Int32Array(NODE_WORDS * nodes);
  return { words, thresholds: new Float64Array(words.buffer) };
});

const { arrays: rowCopy, reserve: reserveRows } = threadArrays({ count: 1 << 22 }, ({ count }) => {
  const cells = new Float64Array(count);
  return { cells, cellWords: new Int32Array(cells.buffer) };
});

/** Cells per row, the shift from a question word to its cell, and the offset of long level sets (0 if none). */
const layout = { width: 0, shift: 0, setsAt: 0 };

/** Nodes of fewer than `minSplit` training rows become leaves. */
export function copyTree({ words, weight, size, sets }: Tree, minSplit: number): void {
  reserveTree({ nodes: size + sets.length / NODE_WORDS });
  treeCopy.words.set(words.subarray(0, NODE_WORDS * size));
  layout.setsAt = sets.length > 0 ? NODE_WORDS * size : 0;
  treeCopy.words.set(sets, NODE_WORDS * size);
  if (minSplit > 2) for (let node = 0; node < size; node++) if (weight[node] < minSplit) makeLeaf(treeCopy, node);
}

/**
 * A number is copied as it is, and a level as its bit and its word in a set. Where any value is missing, each feature
 * gets two cells and a question's flag picks one: a missing value is below all thresholds in the first, and NaN in
 * the second.
 */
export function copyRows({ values, width }: Matrix, features: Feature[]): void {
  const doubling = +values.includes(NaN);
  layout.width = width << doubling;
  layout.shift = FEATURE_SHIFT - doubling;
  reserveRows({ count: values.length << doubling });
  if (doubling === 0) rowCopy.cells.set(values);
  else copyDoubled(values);
  for (const [feature, { type }] of features.entries()) {
    if (type === 'category') copyLevels(values, feature, width, doubling);
  }
}

function copyDoubled(values: Float64Array): void {
  const { cells } = rowCopy;
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    cells[2 * at] = value === value ? value : -Infinity;
    cells[2 * at + 1] = value === value ? value : NaN;
  }
}

function copyLevels(values: Float64Array, feature: number, width: number, doubling: number): void {
  const { cellWords } = rowCopy;
  for (let at = feature; at < values.length; at += width) {
    const level = values[at];
    if (level !== level) continue;
    const word = (2 * at) << doubling;
    cellWords[word] = cellWords[word + 2 * doubling] = 1 << level;
    cellWords[word + 1] = cellWords[word + 2 * doubling + 1] = level >> 5;
  }
}

/** Does what `childFor` does, on the copies. Passing them as arguments keeps it short enough for V8 to inline. */
function step(
  node: number,
  row: number,
  shift: number,
  setsAt: number,
  words: Int32Array,
  thresholds: Float64Array,
  cells: Float64Array,
  cellWords: Int32Array,
): number {
  const at = node << 2;
  const asked = words[at | QUESTION_WORD];
  const cell = (row + (asked >> shift)) | 0;
  let set = words[at];
  if (setsAt > 0) {
    const isLong = (asked << 30) >> 31; // HAS_LONG_SET, as a mask.
    set = words[(at + (isLong & (setsAt - at + set + (cellWords[(cell << 1) | 1] & SET_WORD_BITS)))) | 0];
  }
  // The lowest bit of a question says whether it asks about a category.
  const side = +!(cells[cell] <= thresholds[node << 1]) | (+((cellWords[cell << 1] & set) !== 0) & asked);
  return (node + words[at | CHILD_WORD] + side) | 0;
}

/** Moves each listed row down by up to `steps` levels. Both lists need ROWS_AT_ONCE valid entries past `count`. */
export function descendInterleaved(rows: Int32Array, nodes: Int32Array, count: number, steps: number): void {
  const { words, thresholds } = treeCopy;
  const { cells, cellWords } = rowCopy;
  const { width, shift, setsAt } = layout;
  for (let i = 0; i < count; i += ROWS_AT_ONCE) {
    const rowA = Math.imul(rows[i], width);
    const rowB = Math.imul(rows[i + 1], width);
    const rowC = Math.imul(rows[i + 2], width);
    const rowD = Math.imul(rows[i + 3], width);
    const rowE = Math.imul(rows[i + 4], width);
    let a = nodes[i];
    let b = nodes[i + 1];
    let c = nodes[i + 2];
    let d = nodes[i + 3];
    let e = nodes[i + 4];
    // Children come after their parents, so the sum stays as it is only when every row has reached a leaf.
    for (let left = steps, before = (a + b + c + d + e) | 0; left > 0; left--) {
      a = step(a, rowA, shift, setsAt, words, thresholds, cells, cellWords);
      b = step(b, rowB, shift, setsAt, words, thresholds, cells, cellWords);
      c = step(c, rowC, shift, setsAt, words, thresholds, cells, cellWords);
      d = step(d, rowD, shift, setsAt, words, thresholds, cells, cellWords);
      e = step(e, rowE, shift, setsAt, words, thresholds, cells, cellWords);
      const sum = (a + b + c + d + e) | 0;
      if (sum === before) break;
      before = sum;
    }
    nodes[i] = a;
    nodes[i + 1] = b;
    nodes[i + 2] = c;
    nodes[i + 3] = d;
    nodes[i + 4] = e;
  }
}
