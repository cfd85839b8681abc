import type { SearchContext } from './ordered-search';
import { scratch } from './scratch';
import type { CodedColumn } from '../../prepare/features/training-set';

/** With over two classes, no ordering of levels is sure to give the best subset. Up to this many, all are tried. */
const MOST_LEVELS_FOR_SUBSETS = 10;

/**
 * Sorting levels by their targets finds a gain even in pure noise, and more with more levels. To offset that
 * overfitting, each level beyond this many is charged about what it would gain by chance.
 */
const FREE_LEVELS = 10;
const MANY_LEVELS = 32;

/** Offers the splits of a category into two sets of levels. Missing is one more level. */
export class CategorySearch {
  private readonly levels = new Int32Array(MOST_LEVELS_FOR_SUBSETS);

  constructor(private readonly context: SearchContext) {}

  search(column: CodedColumn, feature: number): void {
    const { histogram, draws, random, exhaustive } = this.context;
    const count = histogram.fill(column.codes, 0, 1, column.largest);
    if (count <= 2) return this.offer(column, feature, count, 1, count - 1, count);
    const rankings = histogram.rankings();
    histogram.list();
    if (random) {
      draws.shuffle(scratch.bins, count);
      const cut = 1 + draws.below(count - 1);
      this.offer(column, feature, count, cut, cut, count);
    } else if (!exhaustive || rankings === 1) this.offerRanking(column, feature, count, draws.below(rankings), count);
    else if (count <= MOST_LEVELS_FOR_SUBSETS) this.offerSubsets(column, feature, count);
    else {
      for (let ranking = 0; ranking < rankings; ranking++) {
        this.offerRanking(column, feature, count, ranking, ranking === rankings - 1 ? count : 0);
      }
    }
  }

  /** Offers one given split. Missing rows may join either side. */
  force(column: CodedColumn, feature: number, rightCodes: number[]): void {
    const { histogram } = this.context;
    const count = histogram.fill(column.codes, 0, 1, column.largest);
    histogram.list();
    const bins = scratch.bins.subarray(0, count);
    const side = (bin: number) => (bin === 0 ? 1 : 2 * +rightCodes.includes(bin));
    const fewest = Math.max(1, bins.filter((bin) => side(bin) === 0).length);
    const most = Math.min(count - 1, bins.filter((bin) => side(bin) < 2).length);
    bins.sort((a, b) => side(a) - side(b));
    this.offer(column, feature, count, fewest, most, count);
  }

  private offerRanking(column: CodedColumn, feature: number, count: number, ranking: number, clearing: number): void {
    const { histogram } = this.context;
    const { bins, keys } = scratch;
    for (let i = 0; i < count; i++) keys[bins[i]] = histogram.rankingKey(bins[i], ranking);
    // Shell's sort: in place, and a plain insertion sort for the few levels that most nodes have.
    for (let gap = count < 20 ? 1 : count >> 2; ; gap = (gap / 3 + 1) | 0) {
      for (let i = gap; i < count; i++) {
        const bin = bins[i];
        let place = i;
        for (; place >= gap && keys[bins[place - gap]] > keys[bin]; place -= gap) bins[place] = bins[place - gap];
        bins[place] = bin;
      }
      if (gap === 1) break;
    }
    this.offer(column, feature, count, 1, count - 1, clearing);
  }

  private offerSubsets(column: CodedColumn, feature: number, count: number): void {
    const { bins } = scratch;
    const { levels } = this;
    for (let i = 0; i < count; i++) levels[i] = bins[i];
    const last = (1 << (count - 1)) - 1;
    for (let subset = 1; subset <= last; subset++) {
      let left = 0;
      for (let i = 0, right = count; i < count; i++) bins[(subset >> i) & 1 ? left++ : --right] = levels[i];
      this.offer(column, feature, count, left, left, subset === last ? count : 0);
    }
  }

  private offer(
    column: CodedColumn,
    feature: number,
    count: number,
    fewest: number,
    most: number,
    clearing: number,
  ): void {
    const { histogram, best, random, exhaustive } = this.context;
    if (!histogram.scan(best, fewest, most, clearing)) return;
    // A forest averages out the chance gains of a few dozen levels, and scores better without a penalty on those.
    const isCharged = !random && (exhaustive || column.largest > MANY_LEVELS);
    const cost = isCharged ? Math.max(0, count - FREE_LEVELS) * histogram.chanceGain : 0;
    if (!best.claim(feature, histogram.gain - cost)) return;
    const { sides } = scratch;
    const larger = +(2 * histogram.leftRows < histogram.rowCount);
    for (let code = 0; code <= column.largest; code++) sides[code] = larger;
    for (let i = 0; i < count; i++) sides[scratch.bins[i]] = +(i >= histogram.leftBins);
    best.missingRight = sides[0] === 1;
  }
}
