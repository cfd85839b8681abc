import { formatNumber, formatPercent, listOf, plural } from '../words';
import type { CertainMetrics, Interval } from './certainty';
import type { RowSet } from './fit';
import { formatMetric, type MetricName } from './metrics';
import type { PilotChoice } from './pilot';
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

/** The bands of Hosmer, Lemeshow and Sturdivant (2013), each up to its limit. */
const AUC_BANDS = [
  [0.5, 'no'],
  [0.7, 'poor'],
  [0.8, 'acceptable'],
  [0.9, 'excellent'],
] as const;

export const aucBand = (auc: number): string =>
  `${AUC_BANDS.find(([limit]) => auc <= limit)?.[1] ?? 'outstanding'} discrimination`;

export const formatPValue = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`);

const withInterval = (name: MetricName, value: number, interval: Interval | null): string =>
  formatMetric(name, value) +
  (interval ? ` (95% interval ${interval.map((end) => formatMetric(name, end)).join(' to ')})` : '');

/** Accuracy and AUC, each with its interval and what it amounts to. */
export function certaintySentences(metrics: CertainMetrics): string[] {
  const { accuracy, accuracyInterval, noInformationRate, pValue, auc, aucInterval } = metrics;
  if (accuracy === null || noInformationRate === null || pValue === null) return [];
  return [
    `Accuracy is ${withInterval('accuracy', accuracy, accuracyInterval)}, ${pValue < 0.05 ? '' : 'not '}clearly above ` +
      `the no-information rate of ${formatPercent(noInformationRate)} (${formatPValue(pValue)}).`,
    ...(auc === null ? [] : [`AUC is ${withInterval('auc', auc, aucInterval)}: ${aucBand(auc)}.`]),
  ];
}

/** What a forest's pilot chose; null where it chose nothing. */
export function chosenSentence({ maxFeatures, minSplit, splitter }: PilotChoice): string | null {
  const choices = [
    maxFeatures && `${plural(maxFeatures, 'feature')} per split`,
    minSplit && `at least ${plural(minSplit, 'row')} to split`,
    splitter && `${splitter} thresholds`,
  ].filter((choice) => typeof choice === 'string');
  return choices.length === 0 ? null : `Small trial forests on the training rows chose ${listOf(choices)}.`;
}

export function ruleInWords(rule: ThresholdRule, { top }: Aims): string {
  const words = {
    f1: 'Best F1',
    youden: "Best Youden's J",
    cost: 'Least cost',
    top: `Top ${formatNumber(top)}% of rows`,
  };
  return words[rule];
}
