import { type CancelFlag, throwIfCancelled } from '../parallel';
import { ClassHistogram } from './class-histogram';
import { CodeRanges } from './code-ranges';
import type { Histogram } from './histogram';
import type { ModelSettings } from './model';
import { branchKey, Draws } from './random';
import { reserveScratch, scratch } from './scratch';
import { Splitter } from './splitter';
import { SumHistogram } from './sum-histogram';
import type { TrainingSet } from './training-set';
import { TreeBuilder } from './tree-builder';

/** A waiting node: its index, range of rows, depth and key, then its parent's feature and the codes that reach it. */
const FRAME = 8;
const ROWS_BETWEEN_CANCEL_CHECKS = 1000;
const BOOTSTRAP_BRANCH = 2;

/** Grows tree after tree of one model, depth first, on scratch space that is allocated once. */
export class Grower {
  private readonly builder: TreeBuilder;
  private readonly histogram: Histogram;
  private readonly ranges: CodeRanges;
  private readonly splitter: Splitter;
  private readonly stack: Int32Array;
  private readonly draws = new Draws();
  private readonly maxDepth: number;
  private top = 0;

  constructor(
    private readonly set: TrainingSet,
    private readonly settings: ModelSettings,
    private readonly cancelled: CancelFlag,
  ) {
    const rowCount = set.y.length;
    this.maxDepth = Math.min(settings.maxDepth ?? rowCount, rowCount);
    reserveScratch(rowCount);
    this.stack = new Int32Array(FRAME * (this.maxDepth + 2));
    this.builder = new TreeBuilder(2 * rowCount, set.classCount);
    const summable =
      set.classCount === 0 ||
      (set.classCount === 2 && settings.criterion === 'gini' && settings.classWeight === 'none');
    this.histogram = summable ? new SumHistogram(set.y, settings.minLeaf) : new ClassHistogram(set, settings);
    this.ranges = new CodeRanges(set.columns, this.maxDepth);
    this.splitter = new Splitter(set, settings, this.histogram);
  }

  /** The builder holds the tree until the next call, and scratch space its draws until this thread's next tree. */
  grow(index: number): TreeBuilder {
    const key = branchKey(this.settings.seed, index);
    this.builder.restart();
    this.ranges.restart();
    this.histogram.begin();
    this.push(0, 0, this.fillBag(branchKey(key, BOOTSTRAP_BRANCH)), 0, key, 0, 0, 0);
    while (this.top > 0) this.growNext();
    return this.builder;
  }

  /** Returns how many distinct rows the tree has. They are in ascending order, which keeps memory access orderly. */
  private fillBag(key: number): number {
    const { rows, draws } = scratch;
    const rowCount = this.set.y.length;
    draws.fill(this.settings.bootstrap ? 0 : 1, 0, rowCount);
    if (this.settings.bootstrap) {
      const random = this.draws.restart(key);
      for (let i = 0; i < rowCount; i++) draws[random.below(rowCount)]++;
    }
    let count = 0;
    for (let row = 0; row < rowCount; row++) {
      rows[count] = row;
      count += +(draws[row] > 0);
    }
    return count;
  }

  private push(
    node: number,
    start: number,
    end: number,
    depth: number,
    key: number,
    feature: number,
    low: number,
    high: number,
  ): void {
    const { stack, top } = this;
    stack[top] = node;
    stack[top + 1] = start;
    stack[top + 2] = end;
    stack[top + 3] = depth;
    stack[top + 4] = key >> 2; // Thirty bits stay an unboxed integer in every build of V8.
    stack[top + 5] = feature;
    stack[top + 6] = low;
    stack[top + 7] = high;
    this.top = top + FRAME;
  }

  private growNext(): void {
    const { stack, histogram, ranges, settings } = this;
    const top = (this.top -= FRAME);
    const node = stack[top];
    const start = stack[top + 1];
    const end = stack[top + 2];
    const depth = stack[top + 3];
    const key = stack[top + 4];
    histogram.load(start, end, this.builder, node);
    const { rowCount } = histogram;
    if (
      histogram.impurity <= 0 ||
      depth >= this.maxDepth ||
      rowCount < settings.minSplit ||
      rowCount < 2 * settings.minLeaf
    )
      return;
    if (end - start > ROWS_BETWEEN_CANCEL_CHECKS) throwIfCancelled(this.cancelled);
    if (depth > 0) {
      ranges.climbTo(depth - 1);
      ranges.descend(stack[top + 5], stack[top + 6], stack[top + 7]);
    }
    if (this.splitter.search(key, start, end)) this.split(node, start, end, depth, key);
  }

  private split(node: number, start: number, end: number, depth: number, key: number): void {
    const { builder } = this;
    const { best } = this.splitter;
    const { feature } = best;
    const column = this.set.columns[feature];
    const half = this.set.y.length;
    const to = start < half ? start + half : start - half;
    const middle = best.partition(column, start, end, to);
    const left = column.isCategory
      ? builder.splitCategory(node, depth, feature, scratch.sides, column.largest)
      : builder.splitOrdered(node, depth, feature, best.missingRight, best.threshold(column));
    const low = scratch.low[feature];
    const high = scratch.high[feature];
    const firstRight = column.isCategory ? low : Math.min(high, best.firstRight);
    const lastLeft = column.isCategory ? high : Math.min(high, best.lastLeft);
    this.push(left + 1, middle, to + end - start, depth + 1, branchKey(key, 1), feature, firstRight, high);
    this.push(left, to, middle, depth + 1, branchKey(key, 0), feature, low, lastLeft);
  }
}
