import type { Feature } from '../../prepare/features/features';
import type { Matrix } from '../../prepare/features/matrix';
import { childFor, featureOf, isLeaf, reachesSize, type Tree } from '../tree';
import { copyRows, copyTree, descendInterleaved } from './interleaved-descent';

const MOST_NODES_PER_ROW = 128;

/** Whether there are enough rows to make a pass over the whole tree worthwhile. */
const isCrowded = (tree: Tree, rowCount: number): boolean => tree.size <= MOST_NODES_PER_ROW * rowCount;

let walkers = 0;
/** The walker whose rows are in this thread's copy. Jobs take turns on a thread, so it can change between calls. */
let rowsCopiedFor = 0;

/** Moves some rows of a matrix down one tree after another. */
export class Walker {
  /** The node that each of the listed rows has reached. */
  readonly nodes: Int32Array;
  private readonly id = ++walkers;
  private depth = 0;
  private isTreeCopied = false;

  /** `rows` has room for ROWS_AT_ONCE more entries than are ever listed in it. */
  constructor(
    private readonly matrix: Matrix,
    private readonly features: Feature[],
    private readonly rows: Int32Array,
  ) {
    this.nodes = new Int32Array(rows.length);
  }

  restart(): void {
    this.nodes.fill(0);
    this.resume();
  }

  /** Lets the rows move on from where they stopped, under another `minSplit`. Depth is then counted from there. */
  resume(): void {
    this.depth = 0;
    this.isTreeCopied = false;
  }

  /** Moves on as far as `depth`. A row stops at a leaf, or at a node of fewer than `minSplit` training rows. */
  descendTo(tree: Tree, count: number, depth: number, minSplit: number): void {
    const steps = (Math.min(depth, tree.depth) - this.depth) | 0;
    if (steps <= 0) return;
    this.depth += steps;
    if (!isCrowded(tree, count)) return this.descendSingly(tree, count, steps, minSplit);
    if (rowsCopiedFor !== this.id) copyRows(this.matrix, this.features);
    rowsCopiedFor = this.id;
    if (!this.isTreeCopied) copyTree(tree, minSplit);
    this.isTreeCopied = true;
    descendInterleaved(this.rows, this.nodes, count, steps);
  }

  private descendSingly(tree: Tree, count: number, steps: number, minSplit: number): void {
    const { nodes, rows } = this;
    const { values, width } = this.matrix;
    for (let i = 0; i < count; i++) {
      let node = nodes[i];
      for (let left = steps; left > 0 && !isLeaf(tree, node) && reachesSize(tree, node, minSplit); left--) {
        node = childFor(tree, node, values[rows[i] * width + featureOf(tree, node)]);
      }
      nodes[i] = node;
    }
  }
}
