import type { Importance } from '../../src/core/explain/permutation';
import { formatNumber } from '../../src/core/words';
import { valueColor } from '../colors';
import { columnLabel, rankY as y } from './column-rows';
import { type ChartSpec, chartSpec, explained, explainedMark, type Frame, silentMark, xAxis } from './spec';

const ROW_HEIGHT = 22;

/** A bar for each column, with a line of one standard error to either side. */
export function importanceBars(columns: Importance[], xTitle: string, frame: Frame): ChartSpec {
  const values = columns.map(({ name, mean, error }, rank) => ({
    rank,
    mean,
    low: mean - error,
    high: mean + error,
    ...explained(name, [[xTitle, formatNumber(mean, 3) + (error > 0 ? ` ± ${formatNumber(error, 2)}` : '')]]),
  }));
  const x = (field: string) => ({ field, type: 'quantitative', axis: xAxis({ tickCount: 5 }) }) as const;
  return chartSpec(frame, {
    size: { height: ROW_HEIGHT * columns.length },
    xTitle,
    yTitle: '',
    labels: columns.map(({ name }) => columnLabel(name, frame)),
    layers: [
      {
        data: { values },
        mark: { type: 'bar', color: valueColor, height: { band: 0.7 }, ...explainedMark },
        encoding: { y, x: x('mean') },
      },
      { data: { values }, mark: { type: 'rule', ...silentMark }, encoding: { y, x: x('low'), x2: { field: 'high' } } },
    ],
  });
}
