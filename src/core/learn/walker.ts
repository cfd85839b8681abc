import type { Matrix } from '../prepare/matrix';
import { ASKS_CATEGORY, CHILD_WORD, FEATURE_SHIFT, MISSING_RIGHT, NODE_WORDS, QUESTION_WORD, type Tree } from './tree';

/**
 * Moves many rows down a tree together, a level at a time. No step waits for the one before it or branches on its
 * answer, so the processor overlaps their memory reads; and the rows' nodes can be read off at any depth.
 */
export class Walker {
  /** The node that each row of the matrix has reached. */
  readonly nodeOfRow: Int32Array;
  private readonly moving: Int32Array;
  private movingCount = 0;
  private depth = 0;

  constructor(private readonly matrix: Matrix) {
    this.nodeOfRow = new Int32Array(matrix.rowCount);
    this.moving = new Int32Array(matrix.rowCount);
  }

  /** Puts the first `count` of these rows at the root. */
  restart(rows: Int32Array, count: number): void {
    for (let i = 0; i < count; i++) this.nodeOfRow[rows[i]] = 0;
    this.resume(rows, count);
  }

  /** Lets the rows move on from where they stopped. Depth is then counted from there. */
  resume(rows: Int32Array, count: number): void {
    for (let i = 0; i < count; i++) this.moving[i] = rows[i];
    this.movingCount = count;
    this.depth = 0;
  }

  /** Moves on as far as `depth`. A row stops at a leaf, or at a node of fewer than `minSplit` training rows. */
  descendTo(tree: Tree, depth: number, minSplit = 0): void {
    for (const last = Math.min(depth, tree.depth); this.depth < last && this.movingCount > 0; this.depth++) {
      this.movingCount = this.step(tree, minSplit);
    }
  }

  private step({ words, thresholds, sets, rows }: Tree, minSplit: number): number {
    const { nodeOfRow, moving, movingCount } = this;
    const { values, width } = this.matrix;
    let kept = 0;
    for (let i = 0; i < movingCount; i++) {
      const row = moving[i];
      const node = nodeOfRow[row];
      const at = Math.imul(node, NODE_WORDS);
      const child = words[at | CHILD_WORD];
      const question = words[at | QUESTION_WORD];
      const threshold = thresholds[node << 1];
      const value = values[(Math.imul(row, width) + (question >> FEATURE_SHIFT)) | 0];
      let right = +(value > threshold);
      if (value !== value) right = question & MISSING_RIGHT;
      else if ((question & ASKS_CATEGORY) !== 0) right = (sets[((threshold | 0) + (value >> 5)) | 0] >>> value) & 1;
      // All ones if the row moves on, else zero.
      let moves = -child >> 31;
      if (minSplit > 0) moves &= ~((rows[node] - minSplit) >> 31);
      nodeOfRow[row] = (node + ((child + right - node) & moves)) | 0;
      moving[kept] = row;
      kept = (kept - moves) | 0;
    }
    return kept;
  }
}
