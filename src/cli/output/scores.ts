import { formatMetric, metricInfo, type Metrics, metricsIn, metricValue } from '../../core/evaluate/metrics';
import {
  certaintySentences,
  MOST_HONEST_FIRST,
  mostHonest,
  repeatedSentence,
  ROW_SET_NAMES,
} from '../../core/evaluate/score-words';
import { hasLeak, verdictTitle } from '../../core/evaluate/verdict';
import { formatCount } from '../../core/numbers';
import { plural, quoted } from '../../core/words';
import type { TrainResult } from '../../jobs/train/train';
import { type Line, table } from './terminal';

function found(metrics: Metrics): string {
  if (!('found' in metrics) || metrics.found === null || metrics.positives === null) return '';
  return `${formatCount(metrics.found)} of ${formatCount(metrics.positives)}`;
}

/** Every measure on each set of rows, beside the baseline. */
export function scoreTable({ positive, metrics }: TrainResult): Line[] {
  const sets = MOST_HONEST_FIRST.toReversed().flatMap((set) => {
    const scores: Metrics | null = metrics[set];
    return scores ? [{ title: ROW_SET_NAMES[set], scores }] : [];
  });
  const columns = [...sets, { title: 'baseline', scores: metrics.baseline }];
  const row = (label: string, cell: (scores: Metrics) => string) => [
    label,
    ...columns.map(({ scores }) => cell(scores)),
  ];
  const rows = metricsIn(metrics.baseline).map((name) =>
    row(metricInfo[name].label, (scores) => formatMetric(name, metricValue(scores, name))),
  );
  if (positive !== null) rows.push(row(`Finds ${quoted(positive)}`, found));
  return table(`l${'r'.repeat(columns.length)}`, ['', ...columns.map(({ title }) => title)], rows);
}

/** The confidence intervals of a classifier's best held-out scores. */
export function certaintyLines({ metrics, repetition, notices }: TrainResult): Line[] {
  const rows = mostHonest(metrics);
  const scores = rows === 'train' || (repetition && rows !== 'test') ? null : metrics[rows];
  if (!scores || !('accuracy' in scores)) return [];
  return [
    '',
    { text: `On ${plural(scores.rows, `${ROW_SET_NAMES[rows]} row`)}:`, style: 'dim' },
    ...certaintySentences(scores, hasLeak(notices)),
  ];
}

/** The repeated cross-validation's score. It is printed above the table if it is the headline. */
export function repeatedLines({ metrics, repetition }: TrainResult): Line[] {
  if (!repetition || !metrics.crossValidated) return [];
  const text = repeatedSentence({ ...repetition, metrics: metrics.crossValidated });
  if (!repetition.leads) return ['', text];
  const why = metrics.test ? [`The ${plural(metrics.test.rows, 'test row')} are too few to judge by.`] : [];
  return [...why, { text, style: 'bold' }, ''];
}

export const verdictLines = ({ verdict }: TrainResult): Line[] =>
  verdict ? ['', { text: `Verdict: ${verdictTitle(verdict)}.`, style: 'bold' }, verdict.message] : [];
