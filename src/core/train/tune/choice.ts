import { formatMetric, metricInfo, type MetricName } from '../../evaluate/metrics';
import type { Experiment, Tuning } from '../../experiment';
import { formatDecimal, formatPercent } from '../../numbers';
import type { Tuned } from './settings';

export interface Candidate {
  settings: Tuned;
  /**
   * The mean over the folds done so far, and its standard error. In a race, a candidate with fewer folds than the
   * leader gets `projectedMean` instead, and its `error` and `loss` are null.
   */
  score: number | null;
  error: number | null;
  /** The cross-validated loss (see `lossFor`), which breaks ties. */
  loss: number | null;
  /** The leaves of a tree grown on all training rows; for a forest, the mean of its first few. */
  leaves: number;
  trees: number;
  /** How many folds it was scored on, and whether those are all. */
  folds: number;
  done: boolean;
  /** Whether it lost so clearly on its first folds that the rest are skipped. */
  dropped: boolean;
}

/** Rounds a mean, so that the order of summation cannot break a tie. */
const settled = (value: number | null): number => (value === null ? Infinity : Number(value.toPrecision(12)));

const sizeOf = ({ leaves, trees }: Candidate): number => leaves * trees;

/** The score, negated if necessary so that lower is better. */
const shortfall = ({ score }: Candidate, metric: MetricName): number =>
  settled(score !== null && metricInfo[metric].higherIsBetter ? -score : score);

/**
 * Sorts finished candidates first and dropped ones last, then by score. Scores such as AUC and accuracy often tie; then
 * the lower loss wins, and then the smaller model.
 */
export const byMerit = (metric: MetricName) => (a: Candidate, b: Candidate) =>
  Number(b.done) - Number(a.done) ||
  Number(a.dropped) - Number(b.dropped) ||
  shortfall(a, metric) - shortfall(b, metric) ||
  settled(a.loss) - settled(b.loss) ||
  sizeOf(a) - sizeOf(b);

/** Among finished candidates: the best, and the one with the fewest leaves within one standard error of it. */
export function choose(candidates: Candidate[], metric: MetricName) {
  const ranked = candidates.filter(({ done, score }) => done && score !== null).sort(byMerit(metric));
  if (ranked.length === 0) return { best: null, simplest: null };
  const [best] = ranked;
  const bound = settled(shortfall(best, metric) + (best.error ?? 0));
  const simplest = ranked
    .filter((candidate) => shortfall(candidate, metric) <= bound)
    .reduce((least, next) => (sizeOf(next) < sizeOf(least) ? next : least));
  return { best, simplest };
}

export const countDropped = (candidates: Candidate[]): number => candidates.filter(({ dropped }) => dropped).length;

interface Search {
  metric: MetricName;
  folds: number;
  held: Tuned;
  basis: number;
  candidates: Candidate[];
}

/** Writes a candidate into an experiment in full, so that the refit is the model that was scored. */
export function takePatch(search: Search, { settings, score }: Candidate, rule: Tuning['rule']): Partial<Experiment> {
  const { metric, folds, held, basis } = search;
  const dropped = countDropped(search.candidates);
  const candidates = search.candidates.filter(({ done }) => done).length + dropped;
  const counts = { folds, candidates, ...(dropped > 0 && { dropped }) };
  const tuning = score === null ? undefined : { metric, ...counts, rule, score, settings, held, basis };
  return { ...held, ...settings, tuning };
}

/** With a digit more than elsewhere, since good candidates lie close together. */
export function formatScore(metric: MetricName, value: number | null): string {
  if (value === null || metricInfo[metric].task === 'regression') return formatMetric(metric, value);
  return metricInfo[metric].isShare ? formatPercent(value, 2) : formatDecimal(value, 4);
}

/** A dropped candidate's score is marked as an estimate. */
export const formatMean = (metric: MetricName, { score, dropped }: Candidate): string =>
  (dropped ? '≈ ' : '') + formatScore(metric, score);

export const formatEstimate = (metric: MetricName, candidate: Candidate): string =>
  formatMean(metric, candidate) + (candidate.error === null ? '' : ` ± ${formatScore(metric, candidate.error)}`);

export const DROPPED_NOTE = 'A score with ≈ is estimated from the gap to the best on the folds that both had.';
