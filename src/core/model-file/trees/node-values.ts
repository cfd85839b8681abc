import type { TreeBuilder } from '../../model/tree-builder';
import { expect } from '../damage';
import { COUNTED_LEAVES, type TreeForm } from './tree-form';
import type { TreeStreams } from './tree-streams';

/** Reads a node's values from the file, or rebuilds them from its children's. */
export interface NodeValues {
  restart(): void;
  read(node: number): void;
  /** Rebuilds a node from its children, `left` and `left + 1`, which must already have their values. */
  join(node: number, left: number): void;
}

function checkedWeight(weight: number): number {
  expect(weight > 0 && weight < Infinity, 'a node has an impossible weight');
  return weight;
}

/** Reads a dictionary's values by their delta-coded ranks. */
export class RankedValues {
  private rank = 0;

  constructor(private readonly sorted: Float64Array) {}

  next(step: number): number {
    this.rank += step;
    return this.ahead(0);
  }

  /** The value that is `ranks` places after the last one read. */
  ahead(ranks: number): number {
    const rank = this.rank + ranks;
    expect(rank >= 0 && rank < this.sorted.length, 'a tree refers to a value that is not there');
    return this.sorted[rank];
  }
}

/** A list that is read from its start. */
export class Queue {
  private at = 0;

  constructor(private readonly list: Float64Array) {}

  read(): number {
    expect(this.at < this.list.length, 'a tree refers to a value that is not there');
    return this.list[this.at++];
  }
}

/** A group's value lists. Only `COUNTED_LEAVES` has `pure` values, and its `weights` cover only the mixed leaves. */
export interface NodeLists {
  pure: RankedValues;
  values: Queue;
  weights: Queue;
}

/** Nodes that hold a single value. With two classes, it is the share of the second. */
export class Means implements NodeValues {
  private readonly weight: Float64Array;
  private readonly mean: Float64Array;
  private readonly variance: Float64Array;

  constructor(
    private readonly streams: TreeStreams,
    private readonly builder: TreeBuilder,
    mostNodes: number,
    private readonly form: TreeForm,
    private readonly lists: NodeLists,
  ) {
    this.weight = new Float64Array(mostNodes);
    this.mean = new Float64Array(mostNodes);
    this.variance = new Float64Array(mostNodes);
  }

  restart(): void {}

  read(node: number): void {
    const { streams, form, lists } = this;
    const kind = form.hasVariance ? streams.leafKinds.read() : 1;
    if (kind > 0 && form.storage === COUNTED_LEAVES) {
      return this.set(node, kind, lists.pure.next(streams.valueRanks.readSigned()), 0);
    }
    const variances = streams.roundedVariances.unread > 0 ? streams.roundedVariances : streams.variances;
    this.set(node, lists.weights.read(), lists.values.read(), kind > 0 ? 0 : variances.read());
    if (form.hasObserved) this.builder.observed[node] = lists.weights.read();
  }

  join(node: number, left: number): void {
    const { weight, mean, variance } = this;
    const total = weight[left] + weight[left + 1];
    const leftShare = weight[left] / total;
    const rightShare = weight[left + 1] / total;
    const gap = mean[left + 1] - mean[left];
    const within = leftShare * variance[left] + rightShare * variance[left + 1];
    const joined = leftShare * mean[left] + rightShare * mean[left + 1];
    this.set(node, total, joined, within + leftShare * rightShare * gap * gap);
  }

  private set(node: number, weight: number, mean: number, variance: number): void {
    expect(Number.isFinite(mean) && variance >= 0, 'a node has an impossible value');
    this.weight[node] = checkedWeight(weight);
    this.mean[node] = mean;
    this.variance[node] = variance;
    this.builder.setValue(node, weight, mean, variance);
  }
}

/** A limit on class entries: far more than any real tree needs, but a small file cannot demand gigabytes. */
const ENTRIES = { free: 2 ** 24, forEachInALeaf: 64 };

export class Counts implements NodeValues {
  /** A node's classes, ascending and each followed by its weight, lie from start[node] to end[node]. */
  private entries = new Float64Array(1024);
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
    /** Null for `COUNTED_LEAVES`, whose counts are in the `rows` stream. */
    private readonly weights: Queue | null,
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

  read(node: number): void {
    const { streams, classes, counts, weights } = this;
    const present = streams.leafKinds.read();
    for (let i = 0, least = 0; i < present; i++) {
      const index = least + streams.classes.read();
      expect(index < classes.length, 'a leaf has a class that the model does not have');
      classes[i] = index;
      counts[i] = checkedWeight((weights ?? streams.rows).read());
      least = index + 1;
    }
    this.allowed += ENTRIES.forEachInALeaf * present;
    this.set(node, present, weights?.read());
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

  /** A stored weight is preferred to the sum of the class weights, which may round differently. */
  private set(node: number, present: number, listedWeight?: number): void {
    const { classes, counts } = this;
    this.allowed -= present;
    expect(this.allowed >= 0, 'a tree is impossibly large');
    if (this.length + 2 * present > this.entries.length) {
      const larger = new Float64Array(2 * (this.length + 2 * present));
      larger.set(this.entries);
      this.entries = larger;
    }
    let sum = 0;
    this.start[node] = this.length;
    for (let i = 0; i < present; i++) {
      this.entries[this.length++] = classes[i];
      this.entries[this.length++] = counts[i];
      sum += counts[i];
    }
    this.end[node] = this.length;
    this.builder.setCounts(node, checkedWeight(listedWeight ?? sum), classes, counts, present);
  }
}
