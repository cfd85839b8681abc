import { hasManyTrees } from '../../kinds';
import { areCopies, WEIGHT_STEP } from '../../prepare/weights';
import { type CancelFlag, throwIfCancelled } from '../../parallel';
import { keepCompiled } from '../../keep-compiled';
import { drawBootstrap } from '../../model/bags';
import { targetLoss } from '../../criteria';
import { CodeRanges } from '../search/code-ranges';
import { EditTracker } from '../../prepare/features/edits';
import type { Histogram } from '../search/histogram';
import type { ModelSettings } from '../../model/model';
import { DEPTH, END, FEATURE, HIGH, KEY, LOW, NODE, NodeStack, START } from './node-stack';
import { branchKey } from '../../random';
import { blocksFor, type RowBlock } from './row-block';
import { reserveScratch, scratch } from '../search/scratch';
import { Splitter } from '../search/splitter';
import { histogramFor } from '../search/histogram-for';
import { ValueBounds } from './value-bounds';
import { midway } from './thresholds';
import type { CodedColumn, TrainingSet } from '../../prepare/features/training-set';
import { TreeBuilder } from '../../model/tree-builder';

const ROWS_BETWEEN_CANCEL_CHECKS = 1000;

/** The lowest `minLeaf` and `minSplit` mean no limit, so they must not block rows that weigh less than 1. */
const withLightRows = (settings: ModelSettings): ModelSettings => ({
  ...settings,
  minLeaf: settings.minLeaf > 1 ? settings.minLeaf : WEIGHT_STEP,
  minSplit: settings.minSplit > 2 ? settings.minSplit : 0,
});

/** Grows tree after tree of one model, depth first, on scratch space that is allocated once. */
export class Grower {
  private readonly builder: TreeBuilder;
  private readonly histogram: Histogram;
  private readonly bounds: ValueBounds | null;
  private readonly ranges: CodeRanges;
  private readonly splitter: Splitter;
  private readonly columns: CodedColumn[];
  private readonly blocks: RowBlock[];
  private readonly stack: NodeStack;
  private readonly maxDepth: number;
  private readonly settings: ModelSettings;
  private edits: EditTracker | null = null;

  constructor(
    private readonly set: TrainingSet,
    asked: ModelSettings,
    private readonly cancelled: CancelFlag,
  ) {
    const rowCount = set.y.length;
    const settings = (this.settings = set.weights ? withLightRows(asked) : asked);
    this.maxDepth = Math.min(settings.maxDepth ?? rowCount, rowCount);
    reserveScratch({ rows: rowCount + 2 });
    this.stack = new NodeStack();
    const hasObserved = !!(set.monotone ?? targetLoss(settings.criterion));
    this.builder = new TreeBuilder(2 * rowCount, set.classCount, set.classCount === 0, hasObserved);
    this.bounds = set.monotone ? new ValueBounds(this.builder, set.classCount === 0 ? settings.criterion : null) : null;
    this.histogram = histogramFor(set, settings);
    this.histogram.countsCopies = !!set.weights && areCopies(set.weights, !hasManyTrees(settings.kind));
    // The grower needs its own column objects, because a `RowBlock` swaps their `codes`.
    this.columns = set.columns.map(({ codes, largest, isCategory, least, greatest }) => ({
      codes,
      largest,
      isCategory,
      least,
      greatest,
    }));
    this.blocks = blocksFor(this.columns, settings.maxFeatures);
    this.ranges = new CodeRanges(set.columns);
    this.splitter = new Splitter({ ...set, columns: this.columns }, settings, this.histogram);
    keepCompiled(this.histogram.constructor, () => {
      const empty = { columns: [], y: new Float64Array(1), classCount: set.classCount, binned: set.binned };
      return new Grower(empty, asked, cancelled);
    });
  }

  /** The tree lasts until the next call, and its draws in `scratch` until this thread grows another tree. */
  grow(index: number): TreeBuilder {
    const key = branchKey(this.settings.seed, index);
    this.builder.restart();
    this.ranges.restart();
    this.histogram.begin();
    if (this.set.edits) this.edits = new EditTracker(this.set.edits);
    this.stack.push(0, 0, this.fillBag(key, this.set.y.length), 0, key);
    this.growSubtree(0);
    return this.builder;
  }

  /** Grows the top node and all below it, using the blocks from `level` on. */
  private growSubtree(level: number): void {
    const { stack } = this;
    const block = this.blocks.at(level);
    for (const floor = stack.top; stack.top >= floor;) {
      const start = scratch.frames[stack.top + START];
      const end = scratch.frames[stack.top + END];
      if (block?.suits(end - start, this.maxDepth - scratch.frames[stack.top + DEPTH])) {
        block.open(start, end);
        this.growSubtree(level + 1);
        block.close();
      } else this.growNext();
    }
  }

  /**
   * Draws the tree's rows and returns how many are distinct. They are listed in ascending order, for the cache's sake.
   * A row drawn twice counts twice towards `minSplit` and `minLeaf`, as in ranger; scikit-learn counts it once.
   */
  private fillBag(key: number, rowCount: number): number {
    const { rows, draws } = scratch;
    if (this.settings.bootstrap) drawBootstrap(key, draws, rowCount);
    else draws.fill(1, 0, rowCount);
    const { weights } = this.set;
    scratch.isWeighted[0] = +!!weights;
    if (weights) for (let row = 0; row < rowCount; row++) scratch.rowWeights[row] = draws[row] * weights[row];
    let count = 0;
    for (let row = 0; row < rowCount; row++) {
      rows[count] = row;
      count += +(draws[row] > 0);
    }
    return count;
  }

  private growNext(): void {
    const { ranges, settings, splitter } = this;
    const { frames } = scratch;
    const top = this.stack.pop();
    const node = frames[top + NODE];
    const start = frames[top + START];
    const end = frames[top + END];
    const depth = frames[top + DEPTH];
    const key = frames[top + KEY];
    const histogram = this.load(start, end, node);
    if (histogram.impurity <= 0 || depth >= this.maxDepth) return;
    if (histogram.rowCount < settings.minSplit || histogram.rowCount < 2 * settings.minLeaf) return;
    if (end - start > ROWS_BETWEEN_CANCEL_CHECKS) throwIfCancelled(this.cancelled);
    if (depth > 0) {
      ranges.climbTo(depth - 1);
      ranges.descend(frames[top + FEATURE], frames[top + LOW], frames[top + HIGH]);
    }
    const edit = this.edits?.at(node);
    if (edit === 'prune') return;
    if ((edit && splitter.force(histogram, edit)) || splitter.search(histogram, key))
      this.split(node, start, end, depth, key);
  }

  private load(start: number, end: number, node: number): Histogram {
    const histogram = this.histogram.load(start, end, this.builder, node);
    this.bounds?.hold(node, histogram);
    return histogram;
  }

  private divideBounds(node: number, left: number, start: number, middle: number, end: number): void {
    const { feature, firstRight } = this.splitter.best;
    const asksIfMissing = firstRight > this.columns[feature].largest;
    const direction = asksIfMissing ? 0 : (this.set.monotone?.[feature] ?? 0);
    if (direction !== 0) {
      this.histogram.load(start, middle, this.builder, left);
      this.histogram.load(middle, end, this.builder, left + 1);
    }
    this.bounds?.divide(node, left, direction);
  }

  private split(node: number, start: number, end: number, depth: number, key: number): void {
    const { builder, stack } = this;
    const { best } = this.splitter;
    const { feature } = best;
    const column = this.columns[feature];
    const half = this.set.y.length;
    const to = start < half ? start + half : start - half;
    const middle = best.partition(column, start, end, to);
    const left = column.isCategory
      ? builder.splitCategory(node, depth, feature, scratch.sides, column.largest)
      : builder.splitOrdered(node, depth, feature, best.missingRight, midway(column, best.lastLeft, best.firstRight));
    this.edits?.split(node, left);
    const low = scratch.low[feature];
    const high = scratch.high[feature];
    const last = to + end - start;
    if (this.bounds) this.divideBounds(node, left, to, middle, last);
    // A single row becomes a leaf without using the stack. Half the nodes of a full regression tree are single rows.
    if (last - middle === 1) this.load(middle, last, left + 1);
    else {
      stack.push(left + 1, middle, last, depth + 1, branchKey(key, 1));
      stack.reachedBy(feature, column.isCategory ? low : Math.min(high, best.firstRight), high);
    }
    if (middle - to === 1) this.load(to, middle, left);
    else {
      stack.push(left, to, middle, depth + 1, branchKey(key, 0));
      stack.reachedBy(feature, low, column.isCategory ? high : Math.min(high, best.lastLeft));
    }
  }
}
