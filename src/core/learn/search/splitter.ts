import { hasManyTrees } from '../../kinds';
import type { ModelSettings } from '../../model/model';
import type { ForcedSplit } from '../../prepare/features/edits';
import type { CodedColumn, TrainingSet } from '../../prepare/features/training-set';
import { Draws } from '../../random';
import { Binning } from './binning';
import { CategorySearch } from './category-search';
import type { Histogram } from './histogram';
import { type SearchContext, searchOrdered } from './ordered-search';
import { rowWeight, scratch } from './scratch';
import { Split } from './split';

/** Samples a node's columns at random and finds the best split among them. Of equal splits, the first drawn wins. */
export class Splitter {
  readonly best: Split;
  private readonly columns: CodedColumn[];
  private readonly context: SearchContext;
  private readonly categories: CategorySearch;
  private readonly maxFeatures: number;
  private readonly minLeaf: number;
  private readonly monotone: Int8Array | undefined;
  /** Whether `settlePair` applies. Constraints and the Poisson criterion can forbid a split of two rows. */
  private readonly settlesPairs: boolean;

  constructor(set: TrainingSet, settings: ModelSettings, histogram: Histogram) {
    this.columns = set.columns;
    this.best = new Split();
    this.maxFeatures = settings.maxFeatures;
    this.minLeaf = settings.minLeaf;
    this.monotone = set.monotone;
    this.settlesPairs = !set.monotone && settings.criterion !== 'poisson';
    this.context = {
      histogram,
      binning: new Binning(set.binned),
      best: this.best,
      draws: new Draws(),
      random: settings.splitter === 'random',
      exhaustive: !hasManyTrees(settings.kind) && settings.maxFeatures === set.columns.length,
    };
    this.categories = new CategorySearch(this.context);
  }

  /** Searches the node that the histogram has loaded, and says whether `best` now holds a split. */
  search(histogram: Histogram, key: number): boolean {
    const { deck, swaps } = scratch;
    const { best, columns, context } = this;
    const { draws } = context;
    draws.restart(key);
    this.restart(histogram);
    let drawn = 0;
    // As in scikit-learn, drawing goes on past the limit until some column can split the node.
    while (drawn < columns.length && (drawn < this.maxFeatures || best.feature < 0)) {
      const place = context.exhaustive ? drawn : drawn + draws.below(columns.length - drawn);
      const feature = deck[place];
      deck[place] = deck[drawn];
      deck[drawn] = feature;
      swaps[drawn++] = place;
      const column = columns[feature];
      if (this.monotone) histogram.direction = this.monotone[feature];
      if (column.isCategory) this.categories.search(column, feature);
      else if (histogram.size > 2 || !this.settlesPairs || !this.settlePair(column, feature, histogram.start))
        searchOrdered(context, column, feature);
      if (best.toBeat >= histogram.impurity) break;
    }
    // The swaps are undone, so that no node's draws affect another's.
    while (drawn-- > 0) {
      const feature = deck[drawn];
      deck[drawn] = deck[swaps[drawn]];
      deck[swaps[drawn]] = feature;
    }
    return best.feature >= 0;
  }

  /** Like `search`, for the one split that the user asked for. It goes against a constraint only if it has to. */
  force(histogram: Histogram, split: ForcedSplit): boolean {
    const direction = this.monotone?.[split.feature] ?? 0;
    return this.forceIn(direction, histogram, split) || (direction !== 0 && this.forceIn(0, histogram, split));
  }

  private forceIn(direction: number, histogram: Histogram, { feature, threshold, rightCodes }: ForcedSplit): boolean {
    histogram.direction = direction;
    const column = this.columns[feature];
    this.restart(histogram);
    if (!column.isCategory) searchOrdered(this.context, column, feature, threshold);
    else if (rightCodes) this.categories.force(column, feature, rightCodes);
    else this.categories.search(column, feature);
    return this.best.feature >= 0;
  }

  private restart(histogram: Histogram): void {
    this.context.histogram = histogram;
    this.best.restart();
  }

  /** Two rows need no histogram: any column on which they differ splits them perfectly. False if a value is missing. */
  private settlePair({ codes }: CodedColumn, feature: number, start: number): boolean {
    const { rows } = scratch;
    const { best } = this;
    const swapped = +(codes[rows[start]] > codes[rows[start + 1]]);
    const left = rows[start + swapped];
    const right = rows[start + 1 - swapped];
    if (codes[left] === 0) return false;
    if (codes[left] === codes[right] || rowWeight(left) < this.minLeaf || rowWeight(right) < this.minLeaf) return true;
    best.claim(feature, this.context.histogram.impurity);
    best.lastLeft = codes[left];
    best.firstRight = codes[right];
    best.missingRight = rowWeight(left) < rowWeight(right);
    return true;
  }
}
