import { ROW_SET_NAMES } from '../../core/evaluate/score-words';
import { formatNumber, formatPercent } from '../../core/numbers';
import type { ImportanceResult } from '../../jobs/explain/importance';
import { type Line, table } from './terminal';

/** Each column's share of the rise in loss, which reads the same whatever the target's units. */
export function importanceLines({ rows, columns }: ImportanceResult): Line[] {
  const total = columns.reduce((sum, { mean }) => sum + Math.max(0, mean), 0);
  const cells = columns.map(({ name, mean, error }) => [
    name,
    total > 0 ? formatPercent(Math.max(0, mean) / total) : '–',
    formatNumber(mean),
    formatNumber(error),
  ]);
  return [
    '',
    { text: `Importance: how the loss rises when a column is shuffled in ${ROW_SET_NAMES[rows]} rows`, style: 'bold' },
    ...table('lrrr', ['column', 'share', 'rise', 'standard error'], cells),
  ];
}
