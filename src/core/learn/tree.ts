/**
 * A tree as flat arrays in one shared buffer. Node 0 is the root, a right child directly follows its left sibling,
 * and children come after their parent. Inner nodes keep their value and counts, so a tree can be cut anywhere.
 */
export interface Tree {
  size: number;
  /** The most questions on any path. */
  depth: number;
  /** Four words a node: its threshold (two words), its left child (0 for a leaf) and its question. */
  words: Int32Array;
  /** The same bytes as `words`, so that a step down the tree touches one cache line. */
  thresholds: Float64Array;
  /** Training rows in the node. A row that the bootstrap drew twice counts twice. */
  rows: Uint32Array;
  /** The mean target; with two classes, the share of class 1. Empty for more classes. */
  value: Float64Array;
  /** The variance of the target. Empty for classes. */
  variance: Float32Array;
  /** With more than two classes, the classes present in a node are entries countStart[node] to countStart[node + 1]. */
  countStart: Uint32Array;
  countClass: Uint16Array;
  countRows: Uint32Array;
  /** Bit sets of the levels that go right. A category question's threshold is the index of its first word here. */
  sets: Int32Array;
}

export const NODE_WORDS = 4;
export const CHILD_WORD = 2;
export const QUESTION_WORD = 3;

/** A question is its feature's index above these two flags. */
export const MISSING_RIGHT = 1;
export const ASKS_CATEGORY = 2;
export const FEATURE_SHIFT = 2;

export const leftChild = (tree: Tree, node: number): number => tree.words[NODE_WORDS * node + CHILD_WORD];
export const isLeaf = (tree: Tree, node: number): boolean => leftChild(tree, node) === 0;
export const leafCount = (tree: Tree): number => (tree.size + 1) / 2;

const question = (tree: Tree, node: number): number => tree.words[NODE_WORDS * node + QUESTION_WORD];
export const featureOf = (tree: Tree, node: number): number => question(tree, node) >> FEATURE_SHIFT;
export const asksCategory = (tree: Tree, node: number): boolean => (question(tree, node) & ASKS_CATEGORY) !== 0;

/** Where no training row of the node lacked the value, this points at the larger child. */
export const missingGoesRight = (tree: Tree, node: number): boolean => (question(tree, node) & MISSING_RIGHT) !== 0;

/** Values up to the threshold go left. It is Infinity where the question is only whether the value is missing. */
export const thresholdOf = (tree: Tree, node: number): number => tree.thresholds[2 * node];

/** Levels that no training row of the node had go to the larger child. */
export const levelGoesRight = (tree: Tree, node: number, level: number): boolean =>
  ((tree.sets[thresholdOf(tree, node) + (level >> 5)] >>> level) & 1) !== 0;

/** The child for a prepared value: a number, the index of a level, or NaN. */
export function childFor(tree: Tree, node: number, value: number): number {
  let right: boolean;
  if (Number.isNaN(value)) right = missingGoesRight(tree, node);
  else right = asksCategory(tree, node) ? levelGoesRight(tree, node, value) : value > thresholdOf(tree, node);
  return leftChild(tree, node) + Number(right);
}

/** Training rows of each class in the node, unweighted. */
export function classCounts(tree: Tree, node: number, classCount: number): number[] {
  if (classCount === 2) {
    const ones = Math.round(tree.value[node] * tree.rows[node]);
    return [tree.rows[node] - ones, ones];
  }
  const counts = new Array<number>(classCount).fill(0);
  for (let entry = tree.countStart[node]; entry < tree.countStart[node + 1]; entry++) {
    counts[tree.countClass[entry]] = tree.countRows[entry];
  }
  return counts;
}
