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

/** Offers the cuts of a number or date column. */
export function searchOrdered(context: SearchContext, column: CodedColumn, feature: number): void {
  const { histogram } = context;
  const low = scratch.low[feature];
  const high = scratch.high[feature];
  // Bins divide only the range that reaches this node, so every split on a column sharpens the next one on it.
  const shift = context.binned && high > low ? Math.max(0, 32 - BIN_BITS - Math.clz32(high - low)) : 0;
  const roundUp = (1 << shift) - 1;
  const count = histogram.fill(column.codes, shift, (low + roundUp) >> shift, (high + roundUp) >> shift);
  if (count > 1) {
    if (scratch.bins[0] === 0) searchWithMissing(context, column, feature, shift, count);
    else {
      const cut = context.random ? randomCut(context, column, shift, 0, count) : 0;
      if (offer(context, column, feature, shift, cut || 1, cut || count - 1)) {
        context.best.missingRight = 2 * histogram.leftRows < histogram.rowCount;
      }
    }
  }
  histogram.clear(count);
}

/** Missing rows are tried on the left of each cut, then on the right, which ends with them alone against the rest. */
function searchWithMissing(
  context: SearchContext,
  column: CodedColumn,
  feature: number,
  shift: number,
  count: number,
): void {
  const { best } = context;
  const { bins } = scratch;
  const cut = context.random && count > 2 ? randomCut(context, column, shift, 1, count) : 0;
  if (offer(context, column, feature, shift, cut + 1 + +(cut === 0), cut ? cut + 1 : count - 1))
    best.missingRight = false;
  for (let i = 1; i < count; i++) bins[i - 1] = bins[i];
  bins[count - 1] = 0;
  if (offer(context, column, feature, shift, cut || 1, cut || count - 1)) best.missingRight = true;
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

/** How many of the bins from `first` on lie at or below a value drawn evenly between the least and the greatest. */
function randomCut(
  { draws }: SearchContext,
  { least }: CodedColumn,
  shift: number,
  first: number,
  count: number,
): number {
  const { bins } = scratch;
  const share = draws.fraction();
  const value = (1 - share) * least[firstCode(bins[first], shift)] + share * least[firstCode(bins[count - 1], shift)];
  let end = first + 1;
  while (end < count - 1 && least[firstCode(bins[end], shift)] <= value) end++;
  return end - first;
}
