import type { Codes } from '../../shared-arrays';
import { scratch } from '../search/scratch';
import type { CodedColumn } from '../../prepare/features/training-set';

/** One block size fits a processor's last-level cache, and the other a single core's cache. */
const BLOCK_BYTES = [8e6, 1e6];
/** Blocks are used only when the table is at least this many times a block's size. */
const LEAST_BLOCKS = 5;
/** With more columns than this for each one drawn, a subtree would not read most of what was copied for it. */
const MOST_COLUMNS_PER_DRAW = 12;
const LEAST_ROWS = 256;
const LEAST_LEVELS = 4;

/**
 * Deep in a tree on a large table, every value read is a cache miss. So the rows of a small enough node are copied
 * side by side and numbered from 0, and its whole subtree grows on the copy. The order of rows stays as it is, and
 * the tree is the same.
 */
export class RowBlock {
  private readonly copies: Codes[];
  private originals: Codes[] = [];
  /** What scratch space held for the row numbers that the block has taken over. */
  private readonly displaced: {
    draws: Uint8Array;
    rowWeights: Float64Array;
    targets: Float64Array;
    labels: Uint16Array;
  };
  private size = 0;

  /** While the block is open, each column's `codes` points at the block's copy. */
  constructor(
    private readonly columns: CodedColumn[],
    private readonly capacity: number,
  ) {
    this.copies = columns.map(({ codes }) => codes.slice(0, capacity));
    this.displaced = {
      draws: new Uint8Array(capacity),
      rowWeights: new Float64Array(capacity),
      targets: new Float64Array(capacity),
      labels: new Uint16Array(capacity),
    };
  }

  /** Whether copying is worthwhile for a node of this size, with this many levels still allowed below it. */
  suits(size: number, levels: number): boolean {
    return size <= this.capacity && size >= LEAST_ROWS && levels >= LEAST_LEVELS;
  }

  open(start: number, end: number): void {
    const { rows, draws, targets, labels } = scratch;
    const { displaced } = this;
    const size = (this.size = end - start);
    this.originals = this.columns.map(({ codes }) => codes);
    this.columns.forEach((column, feature) => {
      gather(column.codes, this.copies[feature], start, size);
      column.codes = this.copies[feature];
    });
    for (let i = 0; i < size; i++) {
      const row = rows[start + i];
      displaced.draws[i] = draws[row];
      if (scratch.isWeighted[0]) displaced.rowWeights[i] = scratch.rowWeights[row];
      displaced.targets[i] = targets[row];
      displaced.labels[i] = labels[row];
      rows[start + i] = i;
    }
    this.swap();
  }

  close(): void {
    this.swap();
    this.columns.forEach((column, feature) => (column.codes = this.originals[feature]));
  }

  private swap(): void {
    for (const name of ['draws', 'rowWeights', 'targets', 'labels'] as const) {
      const held = scratch[name].slice(0, this.size);
      scratch[name].set(this.displaced[name].subarray(0, this.size));
      this.displaced[name].set(held);
    }
  }
}

/** The blocks that are worthwhile for these columns, largest first. */
export function blocksFor(columns: CodedColumn[], maxFeatures: number): RowBlock[] {
  if (columns.length === 0 || columns.length > MOST_COLUMNS_PER_DRAW * maxFeatures) return [];
  const rowBytes = columns.reduce((bytes, { codes }) => bytes + codes.BYTES_PER_ELEMENT, 9);
  const capacities = BLOCK_BYTES.map((bytes) => Math.floor(bytes / rowBytes));
  return capacities
    .filter((capacity) => LEAST_BLOCKS * capacity <= columns[0].codes.length)
    .map((capacity) => new RowBlock(columns, capacity));
}

function gather(from: Codes, to: Codes, start: number, size: number): void {
  const { rows } = scratch;
  for (let i = 0; i < size; i++) to[i] = from[rows[(start + i) | 0]];
}
