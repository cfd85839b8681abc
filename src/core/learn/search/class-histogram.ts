import type { Criterion } from '../../criteria';
import { classImpurity } from '../../model/impurity';
import type { ModelSettings } from '../../model/model';
import type { TreeBuilder } from '../../model/tree-builder';
import { balancedWeights, type TrainingSet } from '../../prepare/features/training-set';
import type { Codes } from '../../shared-arrays';
import { lowestBit, markBin, stretchFor } from './bin-set';
import { Histogram } from './histogram';
import { rowWeight, scratch } from './scratch';
import { type Split, TIE_MARGIN } from './split';
import { isSummable, SumHistogram } from './sum-histogram';

/** Most cuts do not change the misclassification rate, so a tiny share of the Gini gain breaks the ties. */
const GINI_TRACE = 1e-7;

function countEntry(line: number, presentCount: number, entry: number): void {
  const { cells } = scratch;
  // Missing rows fall below the first line, and are counted in line 0.
  const cell = (Math.imul(line & ~(line >> 31), presentCount) + scratch.entryClass[entry]) | 0;
  cells[cell] += scratch.entryRows[entry];
}

/**
 * The histogram for any criterion and any number of classes. A bin is a linked list of entries, each some rows of one
 * class, so its cost depends on its rows and not on the number of classes. Entry 0 ends a list, entries from 1 are the
 * node's rows, and `listCells` makes the later ones. Each node renumbers its classes, as `present` lists them.
 */
export class ClassHistogram extends Histogram {
  private readonly criterion: Criterion;
  private readonly labels: Uint16Array;
  private readonly classWeights: Float64Array;
  /** A faster histogram for nodes with only two classes, as most are. Null if the settings rule it out. */
  private readonly pair: SumHistogram | null;
  private presentCount = 0;
  private weight = 0.5;
  private squares = 0.5;

  constructor({ y, weights, classCount, classWeights }: TrainingSet, settings: ModelSettings) {
    super(settings.minLeaf);
    this.criterion = settings.criterion;
    this.labels = new Uint16Array(y);
    this.classWeights = new Float64Array(classCount).fill(1);
    if (settings.classWeight === 'balanced')
      this.classWeights.set(classWeights ?? balancedWeights(y, classCount, weights));
    this.pair = isSummable(settings) ? new SumHistogram(y, settings.minLeaf) : null;
  }

  begin(): void {
    scratch.labels.set(this.labels);
  }

  load(start: number, end: number, builder: TreeBuilder, node: number): Histogram {
    const { rows, labels, entryClass, entryRows, placeOfClass, present, counts } = scratch;
    let presentCount = 0;
    for (let i = start, entry = 1; i < end; i++, entry = (entry + 1) | 0) {
      const row = rows[i];
      let place = placeOfClass[labels[row]];
      if (place < 0) {
        place = placeOfClass[labels[row]] = presentCount++;
        present[place] = labels[row];
        counts[place] = 0;
      }
      const drawn = rowWeight(row);
      counts[place] += drawn;
      entryClass[entry] = place;
      entryRows[entry] = drawn;
    }
    this.start = start;
    this.size = end - start;
    this.presentCount = presentCount;
    this.total();
    builder.setCounts(node, this.rowCount, present, counts, presentCount);
    return presentCount === 2 && this.pair ? this.handTo(this.pair) : this;
  }

  private handTo(pair: SumHistogram): Histogram {
    const { entryClass, entryRows, entryPairs } = scratch;
    for (let entry = 1, { size } = this; entry <= size; entry++) {
      entryPairs[entry << 1] = entryRows[entry];
      entryPairs[(entry << 1) | 1] = entryRows[entry] * entryClass[entry];
    }
    return pair.adopt(this, scratch.counts[1]);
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
    else if (this.criterion === 'gini') this.impurity = weight - squares / weight;
    else this.impurity = weight * classImpurity(this.criterion, totals, presentCount);
  }

  fill(codes: Codes, shift: number, low: number, high: number): number {
    if (this.size > (high - low + 2) * this.presentCount) return this.fillDense(codes, shift, low, high);
    const { rows, firstEntry, nextEntry } = scratch;
    const { size } = this;
    const before = (this.start - 1) | 0;
    const stretch = stretchFor(low, high);
    const roundUp = (1 << shift) - 1;
    let summary = 0;
    for (let entry = 1; entry <= size; entry++) {
      const bin = ((codes[rows[(before + entry) | 0]] + roundUp) | 0) >> shift;
      nextEntry[entry] = firstEntry[bin];
      firstEntry[bin] = entry;
      summary |= markBin(bin, stretch);
    }
    return this.countMarked(summary, stretch, low, high);
  }

  /** When rows outnumber the (bin, class) pairs, they are first counted in a table of those pairs. */
  private fillDense(codes: Codes, shift: number, low: number, high: number): number {
    const { rows } = scratch;
    const { presentCount, size } = this;
    const before = (this.start - 1) | 0;
    // Lines of the table count from the bin below `low`.
    const offset = ((1 << shift) - 1 - ((low - 1) << shift)) | 0;
    for (let entry = 1; entry < size; entry = (entry + 2) | 0) {
      const at = (before + entry) | 0;
      const line = ((codes[rows[at]] + offset) | 0) >> shift;
      const next = ((codes[rows[(at + 1) | 0]] + offset) | 0) >> shift;
      countEntry(line, presentCount, entry);
      countEntry(next, presentCount, (entry + 1) | 0);
    }
    if (size & 1) countEntry((codes[rows[before + size]] + offset) >> shift, presentCount, size);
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
        const occupied = -+(cells[cell] > 0) | 0;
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

  isOccupied(bin: number): boolean {
    return scratch.firstEntry[bin] !== 0;
  }

  scan(best: Split, fewest: number, most: number, clearing: number): boolean {
    const { entryClass, entryRows, nextEntry, firstEntry, bins, unlisted, left, totals, weights } = scratch;
    const { weight, rowCount, minLeaf, firstUnlisted } = this;
    const isGini = this.criterion === 'gini';
    for (let place = 0; place < this.presentCount; place++) left[place] = 0;
    const unsplit = this.squares / weight;
    let word = unlisted[0];
    unlisted[0] = 0;
    let leftSquares = 0;
    let rightSquares = this.squares;
    let leftWeight = 0;
    let leftRows = 0;
    let toBeat = best.toBeat;
    let leftBins = 0;
    for (let i = 0, count = clearing || most; i < count;) {
      if (word !== 0) bins[i] = (firstUnlisted + lowestBit(word)) | 0;
      word &= (word - 1) | 0;
      const bin = bins[i++];
      let entry = firstEntry[bin];
      if (clearing !== 0) firstEntry[bin] = 0;
      if (i > most) continue;
      for (; entry !== 0; entry = nextEntry[entry]) {
        const place = entryClass[entry];
        const rows = entryRows[entry];
        const moved = rows * weights[place];
        const before = left[place];
        leftSquares += moved * (2 * before + moved);
        rightSquares -= moved * (2 * (totals[place] - before) - moved);
        left[place] = before + moved;
        leftWeight += moved;
        leftRows += rows;
      }
      const rightWeight = weight - leftWeight;
      const giniGain = (leftSquares * rightWeight + rightSquares * leftWeight) / (leftWeight * rightWeight) - unsplit;
      const gain = isGini ? giniGain : this.otherGain(leftWeight, giniGain);
      if (gain <= toBeat || i < fewest || leftRows < minLeaf || rowCount - leftRows < minLeaf) continue;
      if (this.direction !== 0 && !this.allowsShares(leftRows)) continue;
      this.gain = gain > 0 ? gain : 0;
      toBeat = this.gain * TIE_MARGIN;
      leftBins = i;
      this.leftRows = leftRows;
    }
    this.leftBins = leftBins;
    return leftBins > 0;
  }

  /** Constraints are on the share of class 1, of two, before any balancing. */
  private allowsShares(leftRows: number): boolean {
    const { present, left, weights, counts } = scratch;
    const place = +(present[1] === 1);
    const ones = left[place] / weights[place];
    return this.allows(ones / leftRows, (counts[place] - ones) / (this.rowCount - leftRows));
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
