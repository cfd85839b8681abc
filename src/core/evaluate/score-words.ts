import { KINDS, type ModelKind } from '../kinds';
import type { PilotChoice } from '../learn/forest/pilot';
import { formatDecimal, formatNumber, formatPercent } from '../numbers';
import { listOf, plural } from '../words';
import type { CertainMetrics, Interval } from './certainty';
import { formatMetric, metricInfo, type MetricName, type Metrics, metricValue } from './metrics';
import type { RepeatedScores, Repetition, RowSet } from './row-sets';
import type { Aims, ThresholdRule } from './threshold-choice';

export const ROW_SET_NAMES: Record<RowSet, string> = {
  train: 'training',
  crossValidated: 'cross-validated',
  outOfBag: 'out-of-bag',
  test: 'test',
};

export const MOST_HONEST_FIRST: RowSet[] = ['test', 'crossValidated', 'outOfBag', 'train'];

/** The rows whose scores say most about new data. */
export const mostHonest = (metrics: Partial<Record<RowSet, unknown>>): RowSet =>
  MOST_HONEST_FIRST.find((rows) => metrics[rows]) ?? 'train';

interface RunScores {
  metrics: Record<RowSet, Metrics | null> & { baseline: Metrics };
  repetition?: Repetition | null;
}

/** The scores of the headline, with the baseline on the same rows. */
export function leadingScores({ metrics, repetition }: RunScores): {
  rowSet: RowSet;
  metrics: Metrics;
  baseline: Metrics;
} {
  const rowSet = repetition?.leads ? 'crossValidated' : mostHonest(metrics);
  const baseline = repetition && rowSet === 'crossValidated' ? repetition.baseline : metrics.baseline;
  return { rowSet, metrics: metrics[rowSet] as Metrics, baseline };
}

export const headlineMetric = (metrics: Metrics): MetricName =>
  'accuracy' in metrics
    ? 'accuracy'
    : 'deviance' in metrics
      ? 'deviance-explained'
      : metrics.ofMedians
        ? 'mae'
        : 'rmse';

/** What a regression's baseline always predicts. */
export const baselineGuess = (metrics: Metrics): string => ('ofMedians' in metrics ? 'median' : 'mean');

/** A measure's name inside a sentence, where abbreviations and people's names keep their capitals. */
export const metricInSentence = (name: MetricName): string =>
  metricInfo[name].label.replace(/^(?!Brier|Cohen)[A-Z](?=[a-z])/, (capital) => capital.toLowerCase());

/** The bands of Hosmer, Lemeshow and Sturdivant (2013), each up to its limit. */
const AUC_BANDS = [
  [0.5, 'no'],
  [0.7, 'poor'],
  [0.8, 'acceptable'],
  [0.9, 'excellent'],
] as const;

export const aucBand = (auc: number): string =>
  `${AUC_BANDS.find(([limit]) => auc <= limit)?.[1] ?? 'outstanding'} discrimination`;

export const formatPValue = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${formatDecimal(p)}`);

export const formatRange = (name: MetricName, interval: Interval): string =>
  interval.map((end) => formatMetric(name, end)).join(' to ');

const withInterval = (name: MetricName, value: number | null, interval?: Interval | null): string =>
  formatMetric(name, value) + (interval ? ` (95% interval ${formatRange(name, interval)})` : '');

/** Such as "10-fold cross-validation on 110 rows, repeated 10 times". */
export const repetitionInWords = ({ folds, repeats }: Repetition, rows: number): string =>
  `${folds}-fold cross-validation on ${plural(rows, 'row')}${repeats > 1 ? `, repeated ${repeats} times` : ''}`;

/** States each metric that has a corrected interval, and the baseline's score. */
export function repeatedSentence(scores: RepeatedScores): string {
  const { metrics, intervals, baseline } = scores;
  const stated = (Object.keys(intervals) as MetricName[])
    .filter((name) => metricValue(metrics, name) !== null)
    .map((name) => `${metricInSentence(name)} of ${withInterval(name, metricValue(metrics, name), intervals[name])}`);
  const name = headlineMetric(metrics);
  return (
    `In ${repetitionInWords(scores, metrics.rows)}, the model had an ${listOf(stated)}; ` +
    `the baseline's ${metricInSentence(name)} was ${formatMetric(name, metricValue(baseline, name))}.`
  );
}

/** States accuracy and AUC. Unless a leak is suspected, each gets its interval and an interpretation. */
export function certaintySentences(metrics: CertainMetrics, isSuspect = false): string[] {
  const { accuracy, accuracyInterval, noInformationRate, pValue, auc, aucInterval } = metrics;
  if (accuracy === null || noInformationRate === null || pValue === null) return [];
  if (isSuspect) {
    const ranking = auc === null ? '' : ` and AUC is ${formatMetric('auc', auc)}`;
    return [`Accuracy is ${formatMetric('accuracy', accuracy)}${ranking}, which may be due to a leak.`];
  }
  const standing = accuracy < noInformationRate ? 'below' : `${pValue < 0.05 ? '' : 'not '}clearly above`;
  return [
    `Accuracy is ${withInterval('accuracy', accuracy, accuracyInterval)}, ${standing} ` +
      `the no-information rate of ${formatPercent(noInformationRate)} (${formatPValue(pValue)}).`,
    ...(auc === null ? [] : [`AUC is ${withInterval('auc', auc, aucInterval)}: ${aucBand(auc)}.`]),
  ];
}

/** What the learner chose for itself; null where it chose nothing. */
export function chosenSentence(
  { maxFeatures, minSplit, splitter, maxLeaves, trees }: PilotChoice,
  kind: ModelKind = 'forest',
): string | null {
  const choices = [
    trees && plural(trees, KINDS[kind].hasRounds ? 'round' : 'tree'),
    maxLeaves && `at most ${plural(maxLeaves, 'leaf', 'leaves')} a tree`,
    maxFeatures && `${plural(maxFeatures, 'feature')} per split`,
    minSplit && `at least ${plural(minSplit, 'row')} to split`,
    splitter && `${splitter} thresholds`,
  ].filter((choice) => typeof choice === 'string');
  const chooser = KINDS[kind].hasRounds ? 'Cross-validation' : 'Small trial forests';
  return choices.length === 0 ? null : `${chooser} on the training rows chose ${listOf(choices)}.`;
}

export function ruleInWords(rule: ThresholdRule, { top }: Aims): string {
  const words = {
    f1: 'Best F1',
    youden: "Best Youden's J",
    cost: 'Lowest cost',
    top: `Top ${formatNumber(top)}% of rows`,
  };
  return words[rule];
}
