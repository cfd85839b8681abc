import type { Matrix } from '../prepare/matrix';
import { FEATURE_SHIFT, QUESTION_WORD, stepFor, type Tree } from './tree';

export const LANES = 4;

/** Moves rows down a tree four at a time, so that the processor overlaps their memory reads. */
export class Walker {
  /** The node that each of the listed rows has reached. */
  readonly nodes: Int32Array;
  private depth = 0;

  /** `rows` has room for LANES more entries than are ever listed in it. */
  constructor(
    private readonly matrix: Matrix,
    private readonly rows: Int32Array,
  ) {
    this.nodes = new Int32Array(rows.length);
  }

  restart(count: number): void {
    this.nodes.fill(0, 0, count + LANES);
    this.depth = 0;
  }

  /** Lets the rows move on from where they stopped. Depth is then counted from there. */
  resume(): void {
    this.depth = 0;
  }

  /** Moves on as far as `depth`. A row stops at a leaf, or at a node of fewer than `minSplit` training rows. */
  descendTo(tree: Tree, count: number, depth: number, minSplit: number): void {
    const steps = (Math.min(depth, tree.depth) - this.depth) | 0;
    if (steps <= 0) return;
    this.depth += steps;
    const { words, thresholds, sets, rows: sizes } = tree;
    const { nodes, rows } = this;
    const { values, width } = this.matrix;
    for (let i = 0; i < count; i += LANES) {
      const rowA = Math.imul(rows[i], width);
      const rowB = Math.imul(rows[i | 1], width);
      const rowC = Math.imul(rows[i | 2], width);
      const rowD = Math.imul(rows[i | 3], width);
      let a = nodes[i];
      let b = nodes[i | 1];
      let c = nodes[i | 2];
      let d = nodes[i | 3];
      for (let step = 0; step < steps; step++) {
        const askedA = words[(a << 2) | QUESTION_WORD];
        const askedB = words[(b << 2) | QUESTION_WORD];
        const askedC = words[(c << 2) | QUESTION_WORD];
        const askedD = words[(d << 2) | QUESTION_WORD];
        const valueA = values[(rowA + (askedA >> FEATURE_SHIFT)) | 0];
        const valueB = values[(rowB + (askedB >> FEATURE_SHIFT)) | 0];
        const valueC = values[(rowC + (askedC >> FEATURE_SHIFT)) | 0];
        const valueD = values[(rowD + (askedD >> FEATURE_SHIFT)) | 0];
        let moveA = stepFor(words, sets, a << 2, askedA, valueA, thresholds[a << 1]);
        let moveB = stepFor(words, sets, b << 2, askedB, valueB, thresholds[b << 1]);
        let moveC = stepFor(words, sets, c << 2, askedC, valueC, thresholds[c << 1]);
        let moveD = stepFor(words, sets, d << 2, askedD, valueD, thresholds[d << 1]);
        if (minSplit > 0) {
          moveA &= ~((sizes[a] - minSplit) >> 31);
          moveB &= ~((sizes[b] - minSplit) >> 31);
          moveC &= ~((sizes[c] - minSplit) >> 31);
          moveD &= ~((sizes[d] - minSplit) >> 31);
        }
        if ((moveA | moveB | moveC | moveD) === 0) break;
        a = (a + moveA) | 0;
        b = (b + moveB) | 0;
        c = (c + moveC) | 0;
        d = (d + moveD) | 0;
      }
      nodes[i] = a;
      nodes[i | 1] = b;
      nodes[i | 2] = c;
      nodes[i | 3] = d;
    }
  }
}
