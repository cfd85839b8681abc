import { combine, type Ensemble, outputOf, type Predictions } from '../../model/ensemble';
import { CHILD_WORD, FEATURE_SHIFT, QUESTION_WORD, stepFor, type Tree } from '../../model/tree';
import type { Matrix } from '../../prepare/features/matrix';

const BLOCK_ROWS = 256;

/** The rows, and for each group of features the offset in that list of the row that supplies the shuffled values. */
interface Shuffle {
  rows: Int32Array;
  distances: Int32Array;
}

/**
 * Finds the leaves that rows reach when each group of features is shuffled in turn. A row's path changes only from the
 * first split that the shuffled value sends the other way, and the rest of that path is a "detour". A block's rows, and
 * then their detours, advance one level at a time in branch-free code, so the processor overlaps their memory reads.
 */
export class ShuffledWalk {
  /** The current node of each row in the block. */
  private readonly nodes = new Int32Array(BLOCK_ROWS);
  /** For each row in the block and each group, 1 once the row has a detour for that group. */
  private readonly isDiverted: Uint8Array;
  /** For each detour: its row in the block, its group, the matrix offset of its shuffled values, and its node. */
  private readonly owners: Int32Array;
  private readonly groups: Int32Array;
  private readonly donors: Int32Array;
  private readonly ends: Int32Array;
  /** The rows or detours that have not reached a leaf. */
  private readonly moving: Int32Array;

  /** `groupOf` numbers the features' groups from 0. By default each feature is shuffled alone. */
  constructor(
    private readonly matrix: Matrix,
    private readonly groupOf: Int32Array = new Int32Array(matrix.width).map((_, feature) => feature),
  ) {
    const room = BLOCK_ROWS * matrix.width + 1;
    this.isDiverted = new Uint8Array(room);
    this.owners = new Int32Array(room);
    this.groups = new Int32Array(room);
    this.donors = new Int32Array(room);
    this.ends = new Int32Array(room);
    this.moving = new Int32Array(room);
  }

  /** For each group, how much shuffling it raises the rows' mean loss. */
  lossRises(tree: Tree, shuffle: Shuffle, lossOf: (leaf: number, row: number) => number): Float64Array {
    const { nodes, owners, groups, ends, isDiverted } = this;
    const { width } = this.matrix;
    const { rows } = shuffle;
    const rises = new Float64Array(shuffle.distances.length);
    const losses = new Float64Array(BLOCK_ROWS);
    for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
      const block = rows.subarray(first, first + BLOCK_ROWS);
      const detours = this.findDetours(tree, shuffle, first, block.length);
      this.followDetours(tree, block, detours);
      for (let i = 0; i < block.length; i++) losses[i] = lossOf(nodes[i], block[i]);
      for (let detour = 0; detour < detours; detour++) {
        const owner = owners[detour];
        rises[groups[detour]] += lossOf(ends[detour], block[owner]) - losses[owner];
        isDiverted[owner * width + groups[detour]] = 0;
      }
    }
    return rises.map((rise) => rise / rows.length);
  }

  /** `lossRises` for boosted trees, whose loss depends on their sum. `at` is the row's index in `predictions`. */
  summedLossRises(
    { trees, combination }: Ensemble,
    classCount: number,
    shuffle: Shuffle,
    lossOf: (predictions: Predictions, at: number, row: number) => number,
  ): Float64Array {
    const { nodes, owners, groups, ends, isDiverted } = this;
    const { rows, distances } = shuffle;
    const outputs = combination.base.length;
    const rises = new Float64Array(distances.length);
    const predict = (sums: Float64Array) => combine(combination, classCount, sums, () => trees.length);
    for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
      const block = rows.subarray(first, first + BLOCK_ROWS);
      const sums = new Float64Array(block.length * outputs);
      const changes = Array.from(distances, () => new Float64Array(sums.length));
      trees.forEach((tree, index) => {
        const output = outputOf(combination, index);
        const detours = this.findDetours(tree, shuffle, first, block.length);
        this.followDetours(tree, block, detours);
        for (let i = 0; i < block.length; i++) sums[i * outputs + output] += tree.value[nodes[i]];
        for (let detour = 0; detour < detours; detour++) {
          const owner = owners[detour];
          changes[groups[detour]][owner * outputs + output] += tree.value[ends[detour]] - tree.value[nodes[owner]];
          isDiverted[owner * this.matrix.width + groups[detour]] = 0;
        }
      });
      const plain = predict(sums);
      changes.forEach((change, group) => {
        const shuffled = predict(change.map((step, at) => sums[at] + step));
        block.forEach((row, at) => (rises[group] += lossOf(shuffled, at, row) - lossOf(plain, at, row)));
      });
    }
    return rises.map((rise) => rise / rows.length);
  }

  private findDetours({ words, thresholds, sets }: Tree, { rows, distances }: Shuffle, first: number, count: number) {
    const { nodes, moving, owners, groups, groupOf, donors, ends, isDiverted } = this;
    const { values, width } = this.matrix;
    let detours = 0;
    nodes.fill(0);
    for (let i = 0; i < count; i++) moving[i] = i;
    while (count > 0) {
      let kept = 0;
      for (let place = 0; place < count; place++) {
        const i = moving[place];
        const node = nodes[i];
        const asked = words[(node << 2) | QUESTION_WORD];
        const feature = asked >> FEATURE_SHIFT;
        const threshold = thresholds[node << 1];
        const group = groupOf[feature];
        const past = (first + i + distances[group] - rows.length) | 0;
        const donor = Math.imul(rows[(past + (rows.length & (past >> 31))) | 0], width);
        const value = values[(Math.imul(rows[(first + i) | 0], width) + feature) | 0];
        const step = stepFor(words, sets, node << 2, asked, value, threshold);
        const shuffledStep = stepFor(words, sets, node << 2, asked, values[(donor + feature) | 0], threshold);
        const mark = (Math.imul(i, width) + group) | 0;
        const diverts = (step ^ shuffledStep) & ~isDiverted[mark] & 1;
        isDiverted[mark] |= diverts;
        owners[detours] = i;
        groups[detours] = group;
        donors[detours] = donor;
        ends[detours] = node + shuffledStep;
        detours = (detours + diverts) | 0;
        nodes[i] = node + step;
        moving[kept] = i;
        kept = (kept + +(step !== 0)) | 0;
      }
      count = kept;
    }
    return detours;
  }

  private followDetours({ words, thresholds, sets }: Tree, block: Int32Array, count: number): void {
    const { moving, owners, groups, groupOf, donors, ends } = this;
    const { values, width } = this.matrix;
    for (let detour = 0; detour < count; detour++) moving[detour] = detour;
    while (count > 0) {
      let kept = 0;
      for (let place = 0; place < count; place++) {
        const detour = moving[place];
        const node = ends[detour];
        const asked = words[(node << 2) | QUESTION_WORD];
        const feature = asked >> FEATURE_SHIFT;
        const own = Math.imul(block[owners[detour]], width);
        const cell =
          ((own ^ ((own ^ donors[detour]) & (((groupOf[feature] ^ groups[detour]) - 1) >> 31))) + feature) | 0;
        ends[detour] = node + stepFor(words, sets, node << 2, asked, values[cell], thresholds[node << 1]);
        moving[kept] = detour;
        kept = (kept + +(words[(node << 2) | CHILD_WORD] !== 0)) | 0;
      }
      count = kept;
    }
  }
}
