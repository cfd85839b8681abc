import type { Binning } from './binning';
import type { Histogram } from './histogram';
import type { Draws } from '../../random';
import { scratch } from './scratch';
import type { Split } from './split';
import type { CodedColumn } from '../../prepare/features/training-set';

export interface SearchContext {
  histogram: Histogram;
  binning: Binning;
  best: Split;
  draws: Draws;
  /** One cut at random for each column, instead of the best. */
  random: boolean;
  /** Every column is searched at every node, as in a single tree. */
  exhaustive: boolean;
}

/** Offers the cuts of a number or date column, or only the one at `threshold`. */
export function searchOrdered(context: SearchContext, column: CodedColumn, feature: number, threshold?: number): void {
  const { histogram } = context;
  const count = context.binning.fill(histogram, column.codes, feature);
  if (count > 1 && (context.random || threshold !== undefined || histogram.isOccupied(0))) {
    searchListed(context, column, feature, count, threshold);
  } else offer(context, column, feature, 1, count - 1, count);
}

/** The slower path, for missing values and for random or forced thresholds, which need the bins listed first. */
function searchListed(
  context: SearchContext,
  column: CodedColumn,
  feature: number,
  count: number,
  threshold?: number,
): void {
  const { histogram, binning, best } = context;
  const { bins } = scratch;
  histogram.list();
  const missing = +(bins[0] === 0);
  // These bound how many non-missing bins go left. If all of them do, only missing rows go right.
  let fewest = 1;
  let most = count - 1;
  if (threshold !== undefined || (context.random && count - missing > 1)) {
    const value = threshold ?? randomValue(context, column, binning.shift, missing, count);
    const below = binsUpTo(value, column, binning.shift, missing, count);
    fewest = threshold === undefined ? Math.max(1, Math.min(below, count - missing - 1)) : Math.max(1, below);
    most = threshold === undefined ? fewest : Math.min(most, below);
  }
  // Missing rows are tried on the left of each cut, and then on the right.
  if (missing === 1) {
    if (offer(context, column, feature, fewest + 1, Math.min(most + 1, count - 1), 0)) best.missingRight = false;
    for (let i = 1; i < count; i++) bins[i - 1] = bins[i];
    bins[count - 1] = 0;
    const { direction } = histogram;
    if (direction !== 0 && most === count - 1) {
      // A missing value is neither high nor low, so a split of missing from present ignores the constraint.
      histogram.direction = 0;
      if (offer(context, column, feature, most, most, 0)) best.missingRight = true;
      histogram.direction = direction;
    }
  }
  if (offer(context, column, feature, fewest, most, count) && missing === 1) best.missingRight = true;
}

function offer(
  { histogram, binning, best }: SearchContext,
  column: CodedColumn,
  feature: number,
  fewest: number,
  most: number,
  clearing: number,
): boolean {
  if (!histogram.scan(best, fewest, most, clearing) || !best.claim(feature, histogram.gain)) return false;
  const next = scratch.bins[histogram.leftBins];
  best.lastLeft = next === 0 ? column.largest : scratch.bins[histogram.leftBins - 1] << binning.shift;
  best.firstRight = next === 0 ? column.largest + 1 : firstCode(next, binning.shift);
  best.missingRight = 2 * histogram.leftRows < histogram.rowCount;
  return true;
}

const firstCode = (bin: number, shift: number): number => ((bin - 1) << shift) + 1;

/** Draws a value uniformly between the lowest and the highest of the bins from `first` on. */
function randomValue(
  { draws }: SearchContext,
  { least }: CodedColumn,
  shift: number,
  first: number,
  count: number,
): number {
  const share = draws.fraction();
  return (
    (1 - share) * least[firstCode(scratch.bins[first], shift)] +
    share * least[firstCode(scratch.bins[count - 1], shift)]
  );
}

function binsUpTo(value: number, { least }: CodedColumn, shift: number, first: number, count: number): number {
  let end = first;
  while (end < count && least[firstCode(scratch.bins[end], shift)] <= value) end++;
  return end - first;
}
