import type { Criterion } from '../criteria';
import { InputError } from '../errors';
import { formatDecimal, formatNumber, formatPercent } from '../numbers';
import type { Target } from '../prepare/target/target';
import { listOf, quoted } from '../words';
import { areaUnderCurve } from './auc';
import {
  accuracy,
  balancedAccuracy,
  brierScore,
  type ClassRates,
  type ClassTally,
  kappa,
  logLoss,
  noInformationRate,
  overallRate,
  tallyClasses,
} from './class-scores';
import { overallAveragePrecision } from './curves';
import { regressionMetrics, type RegressionMetrics } from './regression-scores';
import type { Scored } from './scored';

export type { RegressionMetrics, Scored };

/** The rates are those of the positive class where there is one, else means over the classes. */
export interface ClassMetrics extends ClassRates {
  rows: number;
  accuracy: number | null;
  auc: number | null;
  averagePrecision: number | null;
  brier: number | null;
  logLoss: number | null;
  balancedAccuracy: number | null;
  kappa: number | null;
  noInformationRate: number | null;
  /** With two classes, the model finds `found` of the `positives` rows of the positive class. */
  found: number | null;
  positives: number | null;
}

/** Plain JSON: a measure that is undefined on these rows is null. Tell the two apart by `'accuracy' in metrics`. */
export type Metrics = ClassMetrics | RegressionMetrics;

interface MetricInfo {
  label: string;
  task: Target['task'];
  /** The only criterion under which it is measured, if there is one. */
  loss?: Target['loss'];
  higherIsBetter: boolean;
  explanation: string;
  /** Whether it is a share of rows, which reads as a percentage. */
  isShare: boolean;
  format: (value: number) => string;
  score: (sums: Sums) => number | null;
}

/** Totals that several metrics share, computed on first use. */
interface Sums {
  scored: Scored;
  tally: () => ClassTally;
  errors: () => RegressionMetrics;
}

const rate =
  (name: keyof ClassRates) =>
  ({ scored, tally }: Sums) =>
    overallRate(tally(), name, scored.target.positive);

const share = { isShare: true, format: (value: number) => formatPercent(value) };
const decimal = { isShare: false, format: (value: number) => formatDecimal(value) };
const measured = { isShare: false, format: (value: number) => formatNumber(value) };

const metrics = {
  accuracy: {
    label: 'Accuracy',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'The share of rows whose class is predicted correctly.',
    ...share,
    score: ({ tally }) => accuracy(tally()),
  },
  'balanced-accuracy': {
    label: 'Balanced accuracy',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'The share of each class that is found, averaged so that rare classes count as much as common ones.',
    ...share,
    score: ({ tally }) => balancedAccuracy(tally()),
  },
  auc: {
    label: 'AUC',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'How often a row of a class is ranked above a row of another: 0.5 is chance and 1 is perfect.',
    ...decimal,
    score: ({ scored }) => areaUnderCurve(scored),
  },
  'average-precision': {
    label: 'Average precision',
    task: 'classification',
    higherIsBetter: true,
    explanation: "The area under the precision-recall curve: a class's share of the rows is chance and 1 is perfect.",
    ...decimal,
    score: ({ scored }) => overallAveragePrecision(scored),
  },
  kappa: {
    label: 'Kappa',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'Agreement with the true classes beyond what chance gives: 0 is chance and 1 is perfect.',
    ...decimal,
    score: ({ tally }) => kappa(tally()),
  },
  precision: {
    label: 'Precision',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'Of the rows predicted as a class, the share that belong to it.',
    ...share,
    score: rate('precision'),
  },
  sensitivity: {
    label: 'Sensitivity',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'Of the rows of a class, the share that are found; also called recall.',
    ...share,
    score: rate('sensitivity'),
  },
  specificity: {
    label: 'Specificity',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'Of the rows outside a class, the share that are not mistaken for it.',
    ...share,
    score: rate('specificity'),
  },
  f1: {
    label: 'F1',
    task: 'classification',
    higherIsBetter: true,
    explanation: 'Near 1 only when few rows of a class are missed and few others are mistaken for it.',
    ...decimal,
    score: rate('f1'),
  },
  brier: {
    label: 'Brier score',
    task: 'classification',
    higherIsBetter: false,
    explanation: 'The mean squared error of the predicted probabilities: 0 is perfect.',
    ...decimal,
    score: ({ scored }) => brierScore(scored),
  },
  'log-loss': {
    label: 'Log loss',
    task: 'classification',
    higherIsBetter: false,
    explanation: 'How surprised the model is by the true classes: 0 is perfect, and confident mistakes cost most.',
    ...decimal,
    score: ({ scored }) => logLoss(scored),
  },
  'deviance-explained': {
    label: 'Deviance explained',
    task: 'regression',
    loss: 'poisson',
    higherIsBetter: true,
    explanation: 'The share of the Poisson deviance that is explained: 1 is perfect, 0 is no better than the mean.',
    ...decimal,
    score: ({ errors }) => errors().devianceExplained ?? null,
  },
  deviance: {
    label: 'Deviance',
    task: 'regression',
    loss: 'poisson',
    higherIsBetter: false,
    explanation: 'The mean Poisson deviance: 0 is perfect, and a miss counts for more where few are expected.',
    ...measured,
    score: ({ errors }) => errors().deviance ?? null,
  },
  rmse: {
    label: 'RMSE',
    task: 'regression',
    higherIsBetter: false,
    explanation: "The root of the mean squared error: a typical miss in the target's units, large ones counting more.",
    ...measured,
    score: ({ errors }) => errors().rmse,
  },
  mae: {
    label: 'MAE',
    task: 'regression',
    higherIsBetter: false,
    explanation: "The mean absolute error: the average miss, in the target's units.",
    ...measured,
    score: ({ errors }) => errors().mae,
  },
  mse: {
    label: 'MSE',
    task: 'regression',
    higherIsBetter: false,
    explanation: "The mean squared error, in the square of the target's units.",
    ...measured,
    score: ({ errors }) => errors().mse,
  },
  r2: {
    label: 'R²',
    task: 'regression',
    higherIsBetter: true,
    explanation: "The share of the target's variance that is explained: 1 is perfect, 0 is no better than its mean.",
    ...decimal,
    score: ({ errors }) => errors().r2,
  },
} satisfies Record<string, MetricInfo>;

export type MetricName = keyof typeof metrics;

export const metricInfo: Record<MetricName, MetricInfo> = metrics;

/** The measures that suit a task, the one shown by default first. */
export const metricsFor = (task: Target['task'], criterion?: Criterion): MetricName[] =>
  (Object.keys(metrics) as MetricName[]).filter(
    (name) => metrics[name].task === task && [undefined, criterion].includes(metricInfo[name].loss),
  );

/** Several measures for little more than the cost of one. */
export function scoreAll(names: MetricName[], scored: Scored): (number | null)[] {
  let tally: ClassTally | undefined;
  let errors: RegressionMetrics | undefined;
  const sums = {
    scored,
    tally: () => (tally ??= tallyClasses(scored)),
    errors: () => (errors ??= regressionMetrics(scored)),
  };
  return names.map((name) => metrics[name].score(sums));
}

export const scoreBy = (name: MetricName, scored: Scored): number | null => scoreAll([name], scored)[0];

/** Looks up a metric by name; null if it belongs to the other task. */
export function metricValue(computed: Metrics, name: MetricName): number | null {
  const values: Partial<Record<MetricName, number | null>> =
    'accuracy' in computed
      ? {
          ...computed,
          'balanced-accuracy': computed.balancedAccuracy,
          'average-precision': computed.averagePrecision,
          'log-loss': computed.logLoss,
        }
      : { ...computed, 'deviance-explained': computed.devianceExplained };
  return values[name] ?? null;
}

/** The names of the metrics that `computed` holds. */
export const metricsIn = (computed: Metrics): MetricName[] =>
  'accuracy' in computed
    ? metricsFor('classification')
    : metricsFor('regression', 'deviance' in computed ? 'poisson' : undefined);

export const formatMetric = (name: MetricName, value: number | null): string =>
  value === null ? '–' : metrics[name].format(value);

export function checkMetric(name: string, task: Target['task'], criterion?: Criterion): MetricName {
  const choices = metricsFor(task, criterion);
  const match = choices.find((choice) => choice === name.toLowerCase());
  if (match) return match;
  throw new InputError(`There is no metric ${quoted(name)} for ${task}; choose ${listOf(choices, 'or')}.`);
}

export function classMetrics(scored: Scored): ClassMetrics {
  const tally = tallyClasses(scored);
  const { positive } = scored.target;
  return {
    rows: Math.round(tally.rows),
    accuracy: accuracy(tally),
    auc: areaUnderCurve(scored),
    averagePrecision: overallAveragePrecision(scored),
    brier: brierScore(scored),
    logLoss: logLoss(scored),
    balancedAccuracy: balancedAccuracy(tally),
    kappa: kappa(tally),
    precision: overallRate(tally, 'precision', positive),
    sensitivity: overallRate(tally, 'sensitivity', positive),
    specificity: overallRate(tally, 'specificity', positive),
    f1: overallRate(tally, 'f1', positive),
    noInformationRate: noInformationRate(tally),
    found: positive === null ? null : tally.correct[positive],
    positives: positive === null ? null : tally.actual[positive],
  };
}

export const computeMetrics = (scored: Scored): Metrics =>
  scored.target.task === 'regression' ? regressionMetrics(scored) : classMetrics(scored);
