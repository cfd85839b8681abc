import type { Histogram } from './histogram';
import type { Draws } from './random';
import { scratch } from './scratch';
import type { Split } from './split';
import type { CodedColumn } from './training-set';

const BIN_BITS = 8;

export interface SearchContext {
  histogram: Histogram;
  best: Split;
  draws: Draws;
  /** One cut at random for each column, instead of the best. */
  random: boolean;
  binned: boolean;
  /** Every column is searched at every node, as in a single tree. */
  exhaustive: boolean;
}

/** Offers the cuts of a number or date column, or only the one at `threshold`. */
export function searchOrdered(context: SearchContext, column: CodedColumn, feature: number, threshold?: number): void {
  const { histogram, best } = context;
  const { bins } = scratch;
  const low = scratch.low[feature];
  const high = scratch.high[feature];
  // Bins divide only the range that reaches this node, so every split on a column sharpens the next one on it.
  const shift = context.binned && high > low ? Math.max(0, 32 - BIN_BITS - Math.clz32(high - low)) : 0;
  const roundUp = (1 << shift) - 1;
  const count = histogram.fill(column.codes, shift, (low + roundUp) >> shift, (high + roundUp) >> shift);
  if (count > 1) {
    const missing = +(bins[0] === 0);
    // How many bins with values go left. With all of them left, only missing rows go right.
    let fewest = 1;
    let most = count - 1;
    if (threshold !== undefined || (context.random && count - missing > 1)) {
      const value = threshold ?? randomValue(context, column, shift, missing, count);
      const below = binsUpTo(value, column, shift, missing, count);
      fewest = threshold === undefined ? Math.max(1, Math.min(below, count - missing - 1)) : Math.max(1, below);
      most = threshold === undefined ? fewest : Math.min(most, below);
    }
    if (missing === 1) searchWithMissing(context, column, feature, shift, count, fewest, most);
    else if (offer(context, column, feature, shift, fewest, most))
      best.missingRight = 2 * histogram.leftRows < histogram.rowCount;
  }
  histogram.clear(count);
}

/** Missing rows are tried on the left of each cut, and then on the right. */
function searchWithMissing(
  context: SearchContext,
  column: CodedColumn,
  feature: number,
  shift: number,
  count: number,
  fewest: number,
  most: number,
): void {
  const { best } = context;
  const { bins } = scratch;
  if (offer(context, column, feature, shift, fewest + 1, Math.min(most + 1, count - 1))) best.missingRight = false;
  for (let i = 1; i < count; i++) bins[i - 1] = bins[i];
  bins[count - 1] = 0;
  if (offer(context, column, feature, shift, fewest, most)) best.missingRight = true;
}

function offer(
  context: SearchContext,
  column: CodedColumn,
  feature: number,
  shift: number,
  fewest: number,
  most: number,
): boolean {
  const { histogram, best } = context;
  if (!histogram.scan(fewest, most) || !best.claim(feature, histogram.gain)) return false;
  const next = scratch.bins[histogram.leftBins];
  best.lastLeft = next === 0 ? column.largest : scratch.bins[histogram.leftBins - 1] << shift;
  best.firstRight = next === 0 ? column.largest + 1 : firstCode(next, shift);
  return true;
}

const firstCode = (bin: number, shift: number): number => ((bin - 1) << shift) + 1;

/** Drawn evenly between the least and the greatest value of the bins from `first` on. */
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
