import type { TreeBuilder } from '../../model/tree-builder';
import { expect } from '../damage';
import type { TreeStreams } from './tree-streams';

const MOST_ROWS = 2 ** 32 - 1;

/** Reads what leaves hold, and rebuilds from it what the nodes above them hold. */
export interface NodeValues {
  restart(): void;
  readLeaf(node: number): void;
  /** Both children, `left` and the next node, have their values. */
  join(node: number, left: number): void;
}

function checkedRows(rows: number): number {
  expect(rows >= 1 && rows <= MOST_ROWS, 'a node has an impossible number of rows');
  return rows;
}

/** A dictionary's values, each given by the step from the rank of the last. */
export class RankedValues {
  private rank = 0;

  constructor(private readonly sorted: Float64Array) {}

  next(step: number): number {
    this.rank += step;
    return this.ahead(0);
  }

  /** The value so many ranks after the last. */
  ahead(ranks: number): number {
    const rank = this.rank + ranks;
    expect(rank >= 0 && rank < this.sorted.length, 'a tree refers to a value that is not there');
    return this.sorted[rank];
  }
}

export class Means implements NodeValues {
  private readonly rows: Uint32Array;
  private readonly mean: Float64Array;
  private readonly variance: Float64Array;
  private mixedRead = 0;

  constructor(
    private readonly streams: TreeStreams,
    private readonly builder: TreeBuilder,
    mostNodes: number,
    private readonly pure: RankedValues,
    private readonly mixed: { rows: Float64Array; means: Float64Array },
  ) {
    this.rows = new Uint32Array(mostNodes);
    this.mean = new Float64Array(mostNodes);
    this.variance = new Float64Array(mostNodes);
  }

  restart(): void {}

  readLeaf(node: number): void {
    const { streams, mixed } = this;
    const pureRows = streams.leafKinds.read();
    if (pureRows > 0) return this.set(node, pureRows, this.pure.next(streams.valueRanks.readSigned()), 0);
    const index = this.mixedRead++;
    expect(index < mixed.means.length, 'a tree refers to a value that is not there');
    const variances = streams.roundedVariances.unread > 0 ? streams.roundedVariances : streams.variances;
    this.set(node, mixed.rows[index], mixed.means[index], variances.read());
  }

  join(node: number, left: number): void {
    const { rows, mean, variance } = this;
    const count = rows[left] + rows[left + 1];
    const leftShare = rows[left] / count;
    const rightShare = rows[left + 1] / count;
    const gap = mean[left + 1] - mean[left];
    const within = leftShare * variance[left] + rightShare * variance[left + 1];
    const joined = leftShare * mean[left] + rightShare * mean[left + 1];
    this.set(node, count, joined, within + leftShare * rightShare * gap * gap);
  }

  private set(node: number, rows: number, mean: number, variance: number): void {
    expect(Number.isFinite(mean) && variance >= 0, 'a node has an impossible value');
    this.rows[node] = checkedRows(rows);
    this.mean[node] = mean;
    this.variance[node] = variance;
    this.builder.setValue(node, rows, mean, variance);
  }
}

/** Far above what any grown tree needs, and low enough that a small file cannot ask for gigabytes. */
const ENTRIES = { free: 2 ** 24, forEachInALeaf: 64 };

export class Counts implements NodeValues {
  /** A node's classes, ascending and each followed by its rows, lie from start[node] to end[node]. */
  private entries = new Uint32Array(1024);
  private length = 0;
  private allowed = 0;
  private readonly start: Uint32Array;
  private readonly end: Uint32Array;
  private readonly classes: Uint32Array;
  private readonly counts: Float64Array;

  constructor(
    private readonly streams: TreeStreams,
    private readonly builder: TreeBuilder,
    mostNodes: number,
    classCount: number,
  ) {
    this.start = new Uint32Array(mostNodes);
    this.end = new Uint32Array(mostNodes);
    this.classes = new Uint32Array(classCount);
    this.counts = new Float64Array(classCount);
  }

  restart(): void {
    this.length = 0;
    this.allowed = ENTRIES.free;
  }

  readLeaf(node: number): void {
    const { streams, classes, counts } = this;
    const present = streams.leafKinds.read();
    for (let i = 0, least = 0; i < present; i++) {
      const index = least + streams.classes.read();
      expect(index < classes.length, 'a leaf has a class that the model does not have');
      classes[i] = index;
      counts[i] = checkedRows(streams.rows.read());
      least = index + 1;
    }
    this.allowed += ENTRIES.forEachInALeaf * present;
    this.set(node, present);
  }

  join(node: number, left: number): void {
    const { entries, classes, counts, start, end } = this;
    let present = 0;
    for (let a = start[left], b = start[left + 1]; a < end[left] || b < end[left + 1]; present++) {
      const first = a < end[left] ? entries[a] : classes.length;
      const second = b < end[left + 1] ? entries[b] : classes.length;
      classes[present] = Math.min(first, second);
      counts[present] = (first <= second ? entries[a + 1] : 0) + (second <= first ? entries[b + 1] : 0);
      if (first <= second) a += 2;
      if (second <= first) b += 2;
    }
    this.set(node, present);
  }

  private set(node: number, present: number): void {
    const { classes, counts } = this;
    this.allowed -= present;
    expect(this.allowed >= 0, 'a tree is impossibly large');
    if (this.length + 2 * present > this.entries.length) {
      const larger = new Uint32Array(2 * (this.length + 2 * present));
      larger.set(this.entries);
      this.entries = larger;
    }
    let rows = 0;
    this.start[node] = this.length;
    for (let i = 0; i < present; i++) {
      this.entries[this.length++] = classes[i];
      this.entries[this.length++] = counts[i];
      rows += counts[i];
    }
    this.end[node] = this.length;
    this.builder.setCounts(node, checkedRows(rows), classes, counts, present);
  }
}
