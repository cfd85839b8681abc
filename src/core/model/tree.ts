/** Integer weights, as in unweighted data, are stored in half the space. */
export type Weights = Uint32Array | Float64Array;

/**
 * A tree as flat arrays in one shared buffer. Node 0 is the root, a right child directly follows its left sibling,
 * and children come after their parent. Inner nodes keep their value and counts, so a tree can be cut anywhere.
 */
export interface Tree {
  /** How many classes its nodes count; 0 where each holds a value instead, whatever the model's target is. */
  classCount: number;
  size: number;
  /** The maximum number of splits from the root to a leaf. */
  depth: number;
  /** Four words a node: its threshold (two words), how far ahead its left child is (0 for a leaf) and its question. */
  words: Int32Array;
  /** The same bytes as `words`, so that a step down the tree touches one cache line. */
  thresholds: Float64Array;
  /** The total weight of the node's training rows, above 0. A row that the bootstrap drew twice counts twice. */
  weight: Weights;
  /** What the node predicts; with two classes, the share of class 1. Empty for more classes. */
  value: Float64Array;
  /** The mean squared error of the value. Empty for classes, and where a value is no estimate of the target. */
  variance: Float32Array;
  /**
   * The mean loss of the node's training rows or, with two classes, their share of class 1. Empty unless a criterion or
   * a constraint makes this differ from `variance` or `value`.
   */
  observed: Float64Array;
  /** With more than two classes, the classes present in a node are entries countStart[node] to countStart[node + 1]. */
  countStart: Uint32Array;
  countClass: Uint16Array;
  countWeight: Weights;
  /** For categories of more than 32 levels, bit sets of the levels that go right. */
  sets: Int32Array;
}

export const NODE_WORDS = 4;
export const CHILD_WORD = 2;
export const QUESTION_WORD = 3;

/**
 * A question word holds a split's feature index, shifted above these flags. A category's threshold is above every
 * level, and its low word is the set of levels that go right or, with HAS_LONG_SET, the index in `sets` where that set
 * begins.
 */
export const ASKS_CATEGORY = 1;
export const HAS_LONG_SET = 2;
export const MISSING_RIGHT = 4;
export const FEATURE_SHIFT = 3;

/** A leaf's threshold sends no value right, so a row that steps on from a leaf stays where it is. */
export function makeLeaf({ words, thresholds }: Pick<Tree, 'words' | 'thresholds'>, node: number): void {
  thresholds[2 * node] = Infinity;
  words[NODE_WORDS * node + CHILD_WORD] = 0;
  words[NODE_WORDS * node + QUESTION_WORD] = 0;
}

/** 0 for a leaf. */
export function leftChild(tree: Tree, node: number): number {
  const ahead = tree.words[NODE_WORDS * node + CHILD_WORD];
  return ahead === 0 ? 0 : node + ahead;
}

export const isLeaf = (tree: Tree, node: number): boolean => tree.words[NODE_WORDS * node + CHILD_WORD] === 0;
export const leafCount = (tree: Tree): number => (tree.size + 1) / 2;

const question = (tree: Tree, node: number): number => tree.words[NODE_WORDS * node + QUESTION_WORD];
export const featureOf = (tree: Tree, node: number): number => question(tree, node) >> FEATURE_SHIFT;
export const asksCategory = (tree: Tree, node: number): boolean => (question(tree, node) & ASKS_CATEGORY) !== 0;

/** If the node had no missing values in training, they go to the larger child. */
export const missingGoesRight = (tree: Tree, node: number): boolean => (question(tree, node) & MISSING_RIGHT) !== 0;

/** Values up to the threshold go left. It is Infinity where the question is only whether the value is missing. */
export const thresholdOf = (tree: Tree, node: number): number => tree.thresholds[2 * node];

/** Levels that were absent from the node in training go to the larger child. */
export function levelGoesRight(tree: Tree, node: number, level: number): boolean {
  const word = tree.words[NODE_WORDS * node];
  return (((question(tree, node) & HAS_LONG_SET ? tree.sets[word + (level >> 5)] : word) >> level) & 1) !== 0;
}

/**
 * Returns the offset from a node to the child that `value` goes to. The value is a number, a level's index or NaN. The
 * comparison is branchless, because a processor cannot predict its result.
 */
export function stepFor(
  words: Int32Array,
  sets: Int32Array,
  at: number,
  asked: number,
  value: number,
  threshold: number,
): number {
  let set = words[at];
  if (value !== value) return (words[at | CHILD_WORD] + +((asked & MISSING_RIGHT) !== 0)) | 0;
  if (asked & HAS_LONG_SET) set = sets[set + (value >> 5)];
  return (words[at | CHILD_WORD] + (+(value > threshold) | ((set >> value) & asked & ASKS_CATEGORY))) | 0;
}

export const childFor = (tree: Tree, node: number, value: number): number =>
  node + stepFor(tree.words, tree.sets, NODE_WORDS * node, question(tree, node), value, thresholdOf(tree, node));

/** The weight of each class in the node, before any balancing of classes. */
export function classCounts(tree: Tree, node: number, classCount: number): number[] {
  if (classCount === 2) {
    const weight = tree.weight[node];
    const share = tree.observed.length > 0 ? tree.observed[node] : tree.value[node];
    const whole = Math.round(share * weight);
    const ones = whole / weight === share ? whole : share * weight;
    return [weight - ones, ones];
  }
  const counts = new Array<number>(classCount).fill(0);
  for (let entry = tree.countStart[node]; entry < tree.countStart[node + 1]; entry++) {
    counts[tree.countClass[entry]] = tree.countWeight[entry];
  }
  return counts;
}

/** Whether a node is large enough to be split. 2 is no limit, even where rows weigh less than 1. */
export const reachesSize = (tree: Tree, node: number, minSplit: number): boolean =>
  minSplit <= 2 || tree.weight[node] >= minSplit;
