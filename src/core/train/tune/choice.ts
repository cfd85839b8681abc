import { formatMetric, metricInfo, type MetricName } from '../../evaluate/metrics';
import type { Experiment, Tuning } from '../../experiment';
import { formatDecimal, formatPercent } from '../../numbers';
import type { Tuned } from './settings';

export interface Candidate {
  settings: Tuned;
  /** The mean over the folds done so far, and its standard error. */
  score: number | null;
  error: number | null;
  /** The cross-validated Brier score or squared error, which settles ties. */
  loss: number | null;
  /** The leaves of a tree grown on all training rows; for a forest, the mean of its first few. */
  leaves: number;
  trees: number;
  /** Whether every fold is done. */
  done: boolean;
}

/** Means that are equal but for the order of their terms count as equal. */
const settled = (value: number | null): number => (value === null ? Infinity : Number(value.toPrecision(12)));

const sizeOf = ({ leaves, trees }: Candidate): number => leaves * trees;

/** The score, turned so that less is better. */
const shortfall = ({ score }: Candidate, metric: MetricName): number =>
  settled(score !== null && metricInfo[metric].higherIsBetter ? -score : score);

/**
 * Finished candidates first, and the better first. Scores such as AUC and accuracy often tie; then the lesser loss
 * wins, and then the smaller model.
 */
export const byMerit = (metric: MetricName) => (a: Candidate, b: Candidate) =>
  Number(b.done) - Number(a.done) ||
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
  const candidates = search.candidates.filter(({ done }) => done).length;
  const tuning = score === null ? undefined : { metric, folds, candidates, rule, score, settings, held, basis };
  return { ...held, ...settings, tuning };
}

/** With a digit more than elsewhere, since good candidates lie close together. */
export function formatScore(metric: MetricName, value: number | null): string {
  if (value === null || metricInfo[metric].task === 'regression') return formatMetric(metric, value);
  return metricInfo[metric].isShare ? formatPercent(value, 2) : formatDecimal(value, 4);
}

export const formatEstimate = (metric: MetricName, { score, error }: Candidate): string =>
  formatScore(metric, score) + (error === null ? '' : ` ± ${formatScore(metric, error)}`);
