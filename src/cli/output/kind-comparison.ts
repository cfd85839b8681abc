import { formatMetric, metricInfo } from '../../core/evaluate/metrics';
import { kindTitle } from '../../core/kinds';
import {
  choiceSentence,
  type KindComparison,
  scoreCell,
  scoreMeaning,
  sizeCell,
  timeCell,
} from '../../core/report/kind-comparison';
import { type Line, table } from './terminal';

export function comparisonLines(comparison: KindComparison): Line[] {
  const { metric, kinds, baselineLoss } = comparison;
  const rows = kinds.map((row) => [
    kindTitle(row.kind),
    scoreCell(row),
    formatMetric(metric, row.loss),
    sizeCell(row),
    timeCell(row),
  ]);
  return [
    ...table(
      'lrrrr',
      ['', 'score', metricInfo[metric].label, 'size', 'time'],
      [...rows, ['Baseline', '0', formatMetric(metric, baselineLoss), '', '']],
    ),
    '',
    { text: scoreMeaning(comparison), style: 'dim' },
    choiceSentence(comparison),
    '',
  ];
}
