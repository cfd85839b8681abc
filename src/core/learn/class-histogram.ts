import type { Codes } from '../shared-arrays';
import { type Bag, Histogram, TIE_MARGIN } from './histogram';
import { classImpurity } from './impurity';
import type { Criterion, ModelSettings } from './model';
import { balancedWeights, type TrainingSet } from './training-set';
import type { TreeBuilder } from './tree-builder';

/** Most cuts leave the misclassification rate as it was; a trace of Gini gain picks the useful one among them. */
const GINI_TRACE = 1e-7;

/** An entry is three words: a class, its rows, and the next entry of the same bin (0 at the end). */
const ENTRY = 3;

/**
 * Any criterion on any number of classes. A bin is a list of entries, so that its cost follows its rows and not the
 * number of classes. Classes are numbered afresh in each node, as `present` lists them.
 */
export class ClassHistogram extends Histogram {
  private readonly criterion: Criterion;
  private readonly classWeights: Float64Array;
  /** One entry for each row of the node, then those that `fillDense` makes. */
  private readonly entries: Int32Array;
  private readonly firstEntry: Int32Array;
  private readonly cells: Int32Array;
  private readonly placeOfClass: Int32Array;
  private readonly present: Int32Array;
  private readonly counts: Int32Array;
  private readonly weights: Float64Array;
  private readonly totals: Float64Array;
  private readonly left: Float64Array;
  private readonly right: Float64Array;
  private presentCount = 0;
  private weight = 0.5;
  private squares = 0.5;

  constructor(set: TrainingSet, bag: Bag, settings: ModelSettings) {
    super(set, bag, settings.minLeaf);
    const { y, classCount } = set;
    this.criterion = settings.criterion;
    this.classWeights = new Float64Array(classCount).fill(1);
    if (settings.classWeight === 'balanced') this.classWeights.set(balancedWeights(y, classCount));
    this.entries = new Int32Array(ENTRY * (2 * y.length + 2));
    this.firstEntry = new Int32Array(this.binLimit);
    this.cells = new Int32Array(y.length + classCount);
    this.placeOfClass = new Int32Array(classCount).fill(-1);
    this.present = new Int32Array(classCount);
    this.counts = new Int32Array(classCount);
    this.weights = new Float64Array(classCount);
    this.totals = new Float64Array(classCount);
    this.left = new Float64Array(classCount);
    this.right = new Float64Array(classCount);
  }

  load(start: number, end: number, builder: TreeBuilder, node: number): void {
    const { rows, draws } = this.bag;
    const { entries, placeOfClass, present, counts } = this;
    const { y } = this.set;
    let presentCount = 0;
    for (let i = start, entry = ENTRY; i < end; i++, entry += ENTRY) {
      const row = rows[i];
      const label = y[row] | 0;
      let place = placeOfClass[label];
      if (place < 0) {
        place = placeOfClass[label] = presentCount++;
        present[place] = label;
        counts[place] = 0;
      }
      counts[place] += draws[row];
      entries[entry] = place;
      entries[entry + 1] = draws[row];
    }
    this.start = start;
    this.size = end - start;
    this.presentCount = presentCount;
    this.total();
    builder.setCounts(node, this.rowCount, present, counts, presentCount);
  }

  private total(): void {
    const { present, counts, weights, totals, presentCount } = this;
    let rowCount = 0;
    let weight = 0;
    let squares = 0;
    for (let place = 0; place < presentCount; place++) {
      this.placeOfClass[present[place]] = -1;
      weights[place] = this.classWeights[present[place]];
      totals[place] = counts[place] * weights[place];
      rowCount += counts[place];
      weight += totals[place];
      squares += totals[place] * totals[place];
    }
    this.rowCount = rowCount;
    this.weight = weight;
    this.squares = squares;
    if (presentCount === 1) this.impurity = 0;
    else if (this.criterion === 'gini') this.impurity = weight - squares / weight;
    else this.impurity = weight * classImpurity(this.criterion, totals, presentCount);
    this.chanceGain = this.impurity / this.size;
  }

  fill(codes: Codes, shift: number, low: number, high: number): number {
    const dense = this.size > (high - low + 2) * this.presentCount;
    return dense ? this.fillDense(codes, shift, low, high) : this.fillSparse(codes, shift);
  }

  private fillSparse(codes: Codes, shift: number): number {
    const { entries, firstEntry, binSet, start, size } = this;
    const { rows } = this.bag;
    const roundUp = (1 << shift) - 1;
    let summary = 0;
    for (let i = start, entry = ENTRY; i < start + size; i++, entry = (entry + ENTRY) | 0) {
      const bin = (codes[rows[i]] + roundUp) >> shift;
      entries[(entry + 2) | 0] = firstEntry[bin];
      firstEntry[bin] = entry;
      summary |= binSet.mark(bin);
    }
    return binSet.drain(summary, this.bins);
  }

  /** With more rows than pairs of a bin and a class, rows are first counted by pair. */
  private fillDense(codes: Codes, shift: number, low: number, high: number): number {
    const { entries, cells, presentCount, start, size } = this;
    const { rows } = this.bag;
    const roundUp = (1 << shift) - 1;
    for (let i = start, entry = ENTRY; i < start + size; i++, entry = (entry + ENTRY) | 0) {
      const line = (((codes[rows[i]] + roundUp) >> shift) - low + 1) | 0;
      // Missing rows fall below the first line, and are counted in line 0.
      cells[(Math.imul(line & ~(line >> 31), presentCount) + entries[entry]) | 0] += entries[(entry + 1) | 0];
    }
    return this.listCells(low, high);
  }

  private listCells(low: number, high: number): number {
    const { entries, firstEntry, cells, bins, presentCount } = this;
    let count = 0;
    let entry = ENTRY * (this.size + 1);
    for (let line = 0, cell = 0; line <= high - low + 1; line++) {
      let first = 0;
      for (let place = 0; place < presentCount; place++, cell++) {
        if (cells[cell] === 0) continue;
        entries[entry] = place;
        entries[entry + 1] = cells[cell];
        entries[entry + 2] = first;
        cells[cell] = 0;
        first = entry;
        entry += ENTRY;
      }
      if (first === 0) continue;
      const bin = line === 0 ? 0 : line + low - 1;
      firstEntry[bin] = first;
      bins[count++] = bin;
    }
    return count;
  }

  scan(fewest: number, most: number): boolean {
    const { entries, firstEntry, bins, left, totals, weights, weight, rowCount, minLeaf } = this;
    const isGini = this.criterion === 'gini';
    for (let place = 0; place < this.presentCount; place++) left[place] = 0;
    const unsplit = this.squares / weight;
    let leftSquares = 0;
    let rightSquares = this.squares;
    let leftWeight = 0;
    let leftRows = 0;
    let best = -1;
    for (let i = 0; i < most; i++) {
      for (let entry = firstEntry[bins[i]]; entry !== 0; entry = entries[(entry + 2) | 0]) {
        const place = entries[entry];
        const rows = entries[(entry + 1) | 0];
        const moved = rows * weights[place];
        const before = left[place];
        leftSquares += moved * (2 * before + moved);
        rightSquares -= moved * (2 * (totals[place] - before) - moved);
        left[place] = before + moved;
        leftWeight += moved;
        leftRows = (leftRows + rows) | 0;
      }
      if (i + 1 < fewest || leftRows < minLeaf || rowCount - leftRows < minLeaf) continue;
      const rightWeight = weight - leftWeight;
      const giniGain = (leftSquares * rightWeight + rightSquares * leftWeight) / (leftWeight * rightWeight) - unsplit;
      const gain = isGini ? giniGain : this.otherGain(leftWeight, giniGain);
      if (gain <= best * TIE_MARGIN) continue;
      best = gain > 0 ? gain : 0;
      this.leftBins = i + 1;
      this.leftRows = leftRows;
    }
    this.gain = best;
    return best >= 0;
  }

  private otherGain(leftWeight: number, giniGain: number): number {
    const { criterion, left, right, totals, presentCount } = this;
    for (let place = 0; place < presentCount; place++) right[place] = totals[place] - left[place];
    const after =
      leftWeight * classImpurity(criterion, left, presentCount) +
      (this.weight - leftWeight) * classImpurity(criterion, right, presentCount);
    return this.impurity - after + (criterion === 'misclassification' ? GINI_TRACE * giniGain : 0);
  }

  clear(count: number): void {
    const { firstEntry, bins } = this;
    for (let i = 0; i < count; i++) firstEntry[bins[i]] = 0;
  }

  rankings(): number {
    return this.presentCount === 2 ? 1 : this.presentCount;
  }

  /** The share of one class in the bin. */
  rankingKey(bin: number, ranking: number): number {
    const { entries, weights } = this;
    let inClass = 0;
    let total = 0;
    for (let entry = this.firstEntry[bin]; entry !== 0; entry = entries[entry + 2]) {
      const weight = entries[entry + 1] * weights[entries[entry]];
      total += weight;
      inClass += weight * +(entries[entry] === ranking);
    }
    return inClass / total;
  }
}
