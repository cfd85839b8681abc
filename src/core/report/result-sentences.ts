import { formatMetric, type MetricName } from '../evaluate/metrics';
import {
  aucBand,
  formatPValue,
  formatRange,
  metricInSentence,
  repeatedSentence,
  ROW_SET_NAMES,
} from '../evaluate/score-words';
import { hasLeak, SUSPECT, verdictTitle } from '../evaluate/verdict';
import { formatNumber, formatPercent } from '../numbers';
import { listOf, plural, quoted } from '../words';
import type { Facts } from './facts';
import type { Measure, ReportScores } from './scores';

const MOST_LEADERS = 3;

export const formatInterval = ({ metric, interval }: Measure): string =>
  interval ? formatRange(metric, interval) : '';

/** What permutation importance is measured in, and how its figures are written. */
export const importanceScale = (task: Facts['target']['task']) =>
  task === 'regression'
    ? {
        loss: "squared error, as a share of the target's variance",
        title: 'Rise in squared error (% of variance)',
        factor: 100,
        unit: '%',
      }
    : { loss: 'Brier score', title: 'Rise in Brier score', factor: 1, unit: '' };

/** The rows that the scores are from. */
export function scoredRows({ rowSet, rows }: ReportScores): string {
  if (rowSet === 'test' || rowSet === 'train') return `the ${plural(rows, `${ROW_SET_NAMES[rowSet]} row`)}`;
  return `${ROW_SET_NAMES[rowSet]} predictions of ${plural(rows, 'training row')}`;
}

/** "accuracy was 75.0% (95% CI 42.8% to 94.5%)", for those of the measures that are defined on these rows. */
function stated(
  { scores, target, notices }: Facts,
  metrics: MetricName[],
  of: 'value' | 'baseline' = 'value',
): string[] {
  return metrics.flatMap((metric) => {
    const measure = scores.measures.find((candidate) => candidate.metric === metric);
    if (!measure || measure[of] === null) return [];
    const name = metric === 'auc' && target.positive === null ? 'the Hand-Till AUC' : metricInSentence(metric);
    const kind = metric === 'accuracy' ? 'exact 95% CI' : '95% CI';
    const interval = of === 'value' && measure.interval ? ` (${kind} ${formatInterval(measure)})` : '';
    const band = metric === 'auc' && !hasLeak(notices) ? `, which is ${aucBand(measure[of])}` : '';
    return `${name} was ${formatMetric(metric, measure[of])}${interval}${band}`;
  });
}

const sentence = (opening: string, clauses: string[]) => (clauses.length > 0 ? [`${opening} ${listOf(clauses)}.`] : []);

function regressionScores(facts: Facts): string[] {
  const { exposure, loss } = facts.target;
  const guess = exposure ? "rows' overall rate" : loss === 'absolute-error' ? 'median' : 'mean';
  return [
    ...sentence(`On ${scoredRows(facts.scores)},`, stated(facts, ['deviance-explained', 'rmse', 'mae', 'r2'])),
    ...sentence(
      `For a baseline that always predicts the training ${guess},`,
      stated(facts, ['rmse', 'mae'], 'baseline'),
    ),
  ];
}

function classScores(facts: Facts): string[] {
  const { noInformation } = facts.scores;
  const rates: MetricName[] = facts.target.positive === null ? ['balanced-accuracy'] : ['sensitivity', 'specificity'];
  const against = sentence(
    'For a baseline that always predicts the most common training class,',
    stated(facts, ['accuracy'], 'baseline'),
  );
  if (noInformation && (noInformation.p >= 0.05 || !hasLeak(facts.notices))) {
    const { rate, p } = noInformation;
    against.push(
      `The model's accuracy was ${p < 0.05 ? '' : 'not '}significantly above the no-information rate of ` +
        `${formatPercent(rate)} (one-sided binomial test, ${formatPValue(p)}).`,
    );
  }
  return [
    ...sentence(`On ${scoredRows(facts.scores)},`, stated(facts, ['accuracy', ...rates, 'kappa', 'auc'])),
    ...against,
  ];
}

/** Warns that scores are optimistic if the scored rows also trained the model or chose its settings. */
function optimism({ scores, repeated, tuning, piloted, depthFolds, topColumns }: Facts): string[] {
  if (scores.rowSet === 'train') return ['No row could be held out, so these scores are too optimistic.'];
  if (!(tuning || topColumns || piloted.length > 0 || depthFolds !== null)) return [];
  if (scores.rowSet !== 'test')
    return ['The same rows guided the choice of settings, so these scores may be optimistic.'];
  return repeated
    ? ['The training rows guided the choice of settings, so the cross-validated scores may be optimistic.']
    : [];
}

/** Repeated cross-validation comes first in a small study, and stands alone without test rows. */
function allScores(facts: Facts): string[] {
  const { repeated, scores, target } = facts;
  const single = target.task === 'regression' ? regressionScores(facts) : classScores(facts);
  if (!repeated) return single;
  const estimate = [repeatedSentence(repeated), 'These intervals have the correction of Nadeau and Bengio.'];
  if (scores.rowSet !== 'test') return estimate;
  return repeated.leads
    ? ['The test rows were too few to judge by, so all rows were cross-validated.', ...estimate, ...single]
    : [...single, ...estimate];
}

function doubts({ verdict, notices }: Facts): string[] {
  if (hasLeak(notices))
    return [SUSPECT.message, ...notices.filter((notice) => hasLeak([notice])).map(({ message }) => message)];
  if (!verdict || verdict.code === 'fine') return [];
  if (verdict.hasUsefulProbabilities) return [verdict.message];
  return [`The model was judged ${verdictTitle(verdict).toLowerCase()}.`, verdict.message];
}

function leaders(facts: Facts): string[] {
  const { importance } = facts;
  if (!importance) return [];
  const rows = importance.rows === 'test' ? 'the test rows' : "each tree's out-of-bag rows";
  const { loss, factor, unit } = importanceScale(facts.target.task);
  const opening = `By permutation importance on ${rows} (mean rise in ${loss}),`;
  const leading = importance.columns.filter(({ mean, error }) => mean > 2 * error).slice(0, MOST_LEADERS);
  if (leading.length === 0) return [`${opening} no variable stood out from chance.`];
  const list = listOf(leading.map(({ name, mean }) => `${quoted(name)} (${formatNumber(factor * mean, 3)}${unit})`));
  return [`${opening} the leading ${leading.length === 1 ? 'variable was' : 'variables were'} ${list}.`];
}

/** The scores against the baseline, and the leading variables. */
export const resultSentences = (facts: Facts): string[] => [
  ...allScores(facts),
  ...optimism(facts),
  ...doubts(facts),
  ...leaders(facts),
];
