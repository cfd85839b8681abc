import { formatMetric, type MetricName } from '../evaluate/metrics';
import { aucBand, formatPValue, ROW_SET_NAMES } from '../evaluate/score-words';
import { formatNumber, formatPercent, listOf, plural, quoted } from '../words';
import type { Facts } from './facts';
import { metricInSentence } from './model-sentences';
import type { Measure, ReportScores } from './scores';

const MOST_LEADERS = 3;

export const formatInterval = ({ metric, interval }: Measure): string =>
  interval?.map((bound) => formatMetric(metric, bound)).join(' to ') ?? '';

export const importanceLoss = ({ target }: { target: Pick<Facts['target'], 'task'> }): string =>
  target.task === 'regression' ? 'mean squared error' : 'Brier score';

/** The rows that the scores are from. */
export function scoredRows({ rowSet, rows }: ReportScores): string {
  if (rowSet === 'test' || rowSet === 'train') return `the ${plural(rows, `${ROW_SET_NAMES[rowSet]} row`)}`;
  return `${ROW_SET_NAMES[rowSet]} predictions of ${plural(rows, 'training row')}`;
}

/** "accuracy was 75.0% (95% CI 42.8% to 94.5%)", for those of the measures that are defined on these rows. */
function stated({ scores, target }: Facts, metrics: MetricName[], of: 'value' | 'baseline' = 'value'): string[] {
  return metrics.flatMap((metric) => {
    const measure = scores.measures.find((candidate) => candidate.metric === metric);
    if (!measure || measure[of] === null) return [];
    const name = metric === 'auc' && target.positive === null ? 'the Hand-Till AUC' : metricInSentence(metric);
    const kind = metric === 'accuracy' ? 'exact 95% CI' : '95% CI';
    const interval = of === 'value' && measure.interval ? ` (${kind} ${formatInterval(measure)})` : '';
    const band = metric === 'auc' ? `, which is ${aucBand(measure[of])}` : '';
    return `${name} was ${formatMetric(metric, measure[of])}${interval}${band}`;
  });
}

const sentence = (opening: string, clauses: string[]) => (clauses.length > 0 ? [`${opening} ${listOf(clauses)}.`] : []);

function regressionScores(facts: Facts): string[] {
  return [
    ...sentence(`On ${scoredRows(facts.scores)},`, stated(facts, ['rmse', 'mae', 'r2'])),
    ...sentence('For a baseline that always predicts the training mean,', stated(facts, ['rmse', 'mae'], 'baseline')),
  ];
}

function classScores(facts: Facts): string[] {
  const { noInformation } = facts.scores;
  const rates: MetricName[] = facts.target.positive === null ? ['balanced-accuracy'] : ['sensitivity', 'specificity'];
  const against = sentence(
    'For a baseline that always predicts the commonest training class,',
    stated(facts, ['accuracy'], 'baseline'),
  );
  if (noInformation) {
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

/** Without test rows, the rows that chose the settings also score them. */
function optimism({ scores, tuning, piloted, depthFolds }: Facts): string[] {
  if (scores.rowSet === 'train') return ['No row could be held out, so these scores flatter the model.'];
  const chose = tuning || piloted.length > 0 || depthFolds !== null;
  return scores.rowSet !== 'test' && chose
    ? ['The same rows guided the choice of settings, so these scores may be optimistic.']
    : [];
}

function leaders(facts: Facts): string[] {
  const { importance } = facts;
  if (!importance) return [];
  const rows = importance.rows === 'test' ? 'the test rows' : "each tree's out-of-bag rows";
  const opening = `By permutation importance on ${rows} (mean rise in ${importanceLoss(facts)}),`;
  const leading = importance.columns.filter(({ mean, error }) => mean > 2 * error).slice(0, MOST_LEADERS);
  if (leading.length === 0) return [`${opening} no variable stood out from chance.`];
  const list = listOf(leading.map(({ name, mean }) => `${quoted(name)} (${formatNumber(mean, 3)})`));
  return [`${opening} the leading ${leading.length === 1 ? 'variable was' : 'variables were'} ${list}.`];
}

/** The scores against the baseline, and the leading variables. */
export const resultSentences = (facts: Facts): string[] => [
  ...(facts.target.task === 'regression' ? regressionScores(facts) : classScores(facts)),
  ...optimism(facts),
  ...leaders(facts),
];
