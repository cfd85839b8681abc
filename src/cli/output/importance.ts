import type { Target } from '../../core/prepare/target/target';
import { importanceScale } from '../../core/report/result-sentences';
import { ROW_SET_NAMES } from '../../core/evaluate/score-words';
import { formatNumber } from '../../core/numbers';
import type { ImportanceResult } from '../../jobs/explain/importance';
import { type Line, table } from './terminal';

const PARTS_SHOWN = 5;

export function importanceLines({ rows, columns }: ImportanceResult, task: Target['task']): Line[] {
  const { loss, factor, unit } = importanceScale(task);
  const figure = (value: number, digits: number) => formatNumber(factor * value, digits) + unit;
  const cells = columns.flatMap(({ name, mean, error, parts = [] }) => [
    [name, figure(mean, 3), figure(error, 2)],
    ...parts.slice(0, PARTS_SHOWN).map((part) => [`  ${part.name}`, figure(part.mean, 3), figure(part.error, 2)]),
  ]);
  return [
    '',
    { text: `Importance in ${ROW_SET_NAMES[rows]} rows`, style: 'bold' },
    `When a column is shuffled, the rise in ${loss}:`,
    ...table('lrr', ['column', 'rise', 'standard error'], cells),
  ];
}
