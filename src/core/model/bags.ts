import { shared } from '../shared-arrays';
import type { ModelSettings } from './model';
import { branchKey, Draws } from '../random';

/** A tree's bag is the set of training rows that it grew on; the others are out of bag. Each row takes one bit. */
export interface Bags {
  bits: Int32Array;
  wordsPerTree: number;
}

const BOOTSTRAP_BRANCH = 2;

export const wordsPerBag = (rowCount: number): number => Math.ceil(rowCount / 32);

export function emptyBags(trees: number, rowCount: number): Bags {
  const wordsPerTree = wordsPerBag(rowCount);
  return { bits: shared(Int32Array, trees * wordsPerTree), wordsPerTree };
}

export const isInBag = ({ bits, wordsPerTree }: Bags, tree: number, row: number): number =>
  (bits[tree * wordsPerTree + (row >> 5)] >>> row) & 1;

/** Counts how often the tree with this key draws each row. Saved files rely on exactly these draws. */
export function drawBootstrap(treeKey: number, counts: Uint8Array, rowCount: number): void {
  const random = new Draws().restart(branchKey(treeKey, BOOTSTRAP_BRANCH));
  counts.fill(0, 0, rowCount);
  for (let i = 0; i < rowCount; i++) counts[random.below(rowCount)]++;
}

export function recordBag(counts: Uint8Array, { bits, wordsPerTree }: Bags, tree: number): void {
  for (let row = 0; row < counts.length; row++) bits[tree * wordsPerTree + (row >> 5)] |= +(counts[row] > 0) << row;
}

/** The bags of a saved bootstrap forest, drawn again from its seed. */
export function redrawBags({ seed, trees }: ModelSettings, rowCount: number): Bags {
  const bags = emptyBags(trees, rowCount);
  const counts = new Uint8Array(rowCount);
  for (let tree = 0; tree < trees; tree++) {
    drawBootstrap(branchKey(seed, tree), counts, rowCount);
    recordBag(counts, bags, tree);
  }
  return bags;
}
