/** The rows of a node whose value lies in a range. */
export interface NodeBar {
  from: number;
  to: number;
  /** The bar's value if each distinct value has its own bar, otherwise null. */
  value: number | null;
  rows: number;
  /** Rows of each class; empty for regression. */
  counts: number[];
  /** The mean target; 0 for classes. */
  mean: number;
}

const BINS = 30;
const VALUE_BAR_WIDTH = 0.8;

/** The smallest gap between values if it is wide enough to give each value a bar, otherwise null. */
function gridStep(sorted: Float64Array): number | null {
  const span = sorted[sorted.length - 1] - sorted[0];
  let step = Infinity;
  for (let i = 1; i < sorted.length; i++) {
    if (sorted[i] > sorted[i - 1]) step = Math.min(step, sorted[i] - sorted[i - 1]);
  }
  if (span === 0) return 1;
  return span / step <= BINS ? step : null;
}

/** The non-empty bars of the non-missing values. No bar straddles `cut`. */
export function nodeHistogram(
  values: Float64Array,
  y: Float64Array,
  { classCount, cut, areLevels }: { classCount: number; cut: number | null; areLevels: boolean },
  weights?: Float64Array,
): NodeBar[] {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const step = areLevels ? 1 : gridStep(sorted);
  const even = (sorted[sorted.length - 1] - sorted[0]) / BINS;
  // Integers need a whole bin width: bins that alternate between three and four values would show a false pattern.
  const binWidth = sorted.every(Number.isInteger) ? Math.ceil(even) : even;
  const width = step === null ? binWidth : VALUE_BAR_WIDTH * step;
  const origin = cut ?? sorted[sorted.length - 1];
  const bars = new Map<number, NodeBar>();
  values.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    const to = step === null ? origin + width * Math.ceil((value - origin) / width) : value + width / 2;
    let bar = bars.get(to);
    if (!bar) {
      const counts = new Array<number>(classCount).fill(0);
      bars.set(to, (bar = { from: to - width, to, value: step === null ? null : value, rows: 0, counts, mean: 0 }));
    }
    const weight = weights ? weights[row] : 1;
    bar.rows += weight;
    if (classCount > 0) bar.counts[y[row]] += weight;
    else bar.mean += (weight * (y[row] - bar.mean)) / bar.rows;
  });
  return [...bars.values()].sort((a, b) => a.from - b.from);
}
