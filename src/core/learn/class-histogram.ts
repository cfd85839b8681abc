import type { Codes } from '../shared-arrays';
import { listBins, markBin, stretchFor } from './bin-set';
import { Histogram, TIE_MARGIN } from './histogram';
import { classImpurity } from './impurity';
import type { Criterion, ModelSettings } from './model';
import { scratch } from './scratch';
import { balancedWeights, type TrainingSet } from './training-set';
import type { TreeBuilder } from './tree-builder';

/** Most cuts leave the misclassification rate as it was; a trace of Gini gain picks the useful one among them. */
const GINI_TRACE = 1e-7;

/**
 * Any criterion on any number of classes. A bin is a linked list of entries, each some rows of one class, so that its
 * cost follows its rows and not the number of classes. Entry 0 ends a list, entries from 1 are the node's rows, and
 * those after them are made by `listCells`. Classes are numbered afresh in each node, as `present` lists them.
 */
export class ClassHistogram extends Histogram {
  private readonly criterion: Criterion;
  private readonly isGini: boolean;
  private readonly labels: Uint16Array;
  private readonly classWeights: Float64Array;
  private presentCount = 0;
  private weight = 0.5;
  private squares = 0.5;

  constructor({ y, classCount, classWeights }: TrainingSet, settings: ModelSettings) {
    super(settings.minLeaf);
    this.criterion = settings.criterion;
    this.isGini = settings.criterion === 'gini';
    this.labels = new Uint16Array(y);
    this.classWeights = new Float64Array(classCount).fill(1);
    if (settings.classWeight === 'balanced') this.classWeights.set(classWeights ?? balancedWeights(y, classCount));
  }

  begin(): void {
    scratch.labels.set(this.labels);
  }

  load(start: number, end: number, builder: TreeBuilder, node: number): void {
    const { rows, draws, labels, entryClass, entryRows, placeOfClass, present, counts } = scratch;
    let presentCount = 0;
    for (let i = start, entry = 1; i < end; i++, entry = (entry + 1) | 0) {
      const row = rows[i];
      let place = placeOfClass[labels[row]];
      if (place < 0) {
        place = placeOfClass[labels[row]] = presentCount++;
        present[place] = labels[row];
        counts[place] = 0;
      }
      const drawn = draws[row];
      counts[place] = (counts[place] + drawn) | 0;
      entryClass[entry] = place;
      entryRows[entry] = drawn;
    }
    this.start = start;
    this.size = end - start;
    this.presentCount = presentCount;
    this.total();
    builder.setCounts(node, this.rowCount, present, counts, presentCount);
  }

  private total(): void {
    const { placeOfClass, present, counts, weights, totals } = scratch;
    const { presentCount } = this;
    let rowCount = 0;
    let weight = 0;
    let squares = 0;
    for (let place = 0; place < presentCount; place++) {
      placeOfClass[present[place]] = -1;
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
    else if (this.isGini) this.impurity = weight - squares / weight;
    else this.impurity = weight * classImpurity(this.criterion, totals, presentCount);
  }

  fill(codes: Codes, shift: number, low: number, high: number): number {
    const dense = this.size > (high - low + 2) * this.presentCount;
    return dense ? this.fillDense(codes, shift, low, high) : this.fillSparse(codes, shift, stretchFor(high));
  }

  private fillSparse(codes: Codes, shift: number, stretch: number): number {
    const { rows, firstEntry, nextEntry } = scratch;
    const { start, size } = this;
    const roundUp = (1 << shift) - 1;
    let summary = 0;
    for (let entry = 1; entry <= size; entry++) {
      const bin = (codes[rows[(start + entry - 1) | 0]] + roundUp) >> shift;
      nextEntry[entry] = firstEntry[bin];
      firstEntry[bin] = entry;
      summary |= markBin(bin, stretch);
    }
    return listBins(summary, stretch);
  }

  /** With more rows than pairs of a bin and a class, rows are first counted by pair. */
  private fillDense(codes: Codes, shift: number, low: number, high: number): number {
    const { rows, entryClass, entryRows, cells } = scratch;
    const { presentCount, start, size } = this;
    const roundUp = (1 << shift) - 1;
    for (let entry = 1; entry <= size; entry++) {
      const line = (((codes[rows[(start + entry - 1) | 0]] + roundUp) >> shift) - low + 1) | 0;
      // Missing rows fall below the first line, and are counted in line 0.
      const cell = (Math.imul(line & ~(line >> 31), presentCount) + entryClass[entry]) | 0;
      cells[cell] = (cells[cell] + entryRows[entry]) | 0;
    }
    return this.listCells(low, high);
  }

  private listCells(low: number, high: number): number {
    const { entryClass, entryRows, nextEntry, firstEntry, cells, bins } = scratch;
    const { presentCount } = this;
    let count = 0;
    let entry = this.size + 1;
    for (let line = 0, cell = 0; line <= high - low + 1; line++) {
      let first = 0;
      for (let place = 0; place < presentCount; place++, cell++) {
        const occupied = (0 - cells[cell]) >> 31;
        entryClass[entry] = place;
        entryRows[entry] = cells[cell];
        nextEntry[entry] = first;
        cells[cell] = 0;
        first ^= (first ^ entry) & occupied;
        entry = (entry - occupied) | 0;
      }
      if (first === 0) continue;
      const bin = line === 0 ? 0 : line + low - 1;
      firstEntry[bin] = first;
      bins[count++] = bin;
    }
    return count;
  }

  scan(fewest: number, most: number): boolean {
    const { entryClass, entryRows, nextEntry, firstEntry, bins, left, totals, weights } = scratch;
    const { weight, rowCount, minLeaf, isGini } = this;
    for (let place = 0; place < this.presentCount; place++) left[place] = 0;
    const unsplit = this.squares / weight;
    let leftSquares = 0;
    let rightSquares = this.squares;
    let leftWeight = 0;
    let leftRows = 0;
    let best = -1;
    for (let i = 0; i < most; i++) {
      for (let entry = firstEntry[bins[i]]; entry !== 0; entry = nextEntry[entry]) {
        const place = entryClass[entry];
        const rows = entryRows[entry];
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
    const { left, right, totals } = scratch;
    const { criterion, presentCount } = this;
    for (let place = 0; place < presentCount; place++) right[place] = totals[place] - left[place];
    const after =
      leftWeight * classImpurity(criterion, left, presentCount) +
      (this.weight - leftWeight) * classImpurity(criterion, right, presentCount);
    return this.impurity - after + (criterion === 'misclassification' ? GINI_TRACE * giniGain : 0);
  }

  clear(count: number): void {
    const { firstEntry, bins } = scratch;
    for (let i = 0; i < count; i++) firstEntry[bins[i]] = 0;
  }

  rankings(): number {
    return this.presentCount === 2 ? 1 : this.presentCount;
  }

  /** The share of one class in the bin. */
  rankingKey(bin: number, ranking: number): number {
    const { entryClass, entryRows, nextEntry, firstEntry, weights } = scratch;
    let inClass = 0;
    let total = 0;
    for (let entry = firstEntry[bin]; entry !== 0; entry = nextEntry[entry]) {
      const weight = entryRows[entry] * weights[entryClass[entry]];
      total += weight;
      inClass += weight * +(entryClass[entry] === ranking);
    }
    return inClass / total;
  }
}
