import type { Importance } from '../../../src/core/explain/importance/permutation';
import { formatNumber } from '../../../src/core/numbers';
import { columnLabel, labelRoom, rankY as y } from '../../shared/charts/column-rows';
import {
  type ChartSpec,
  chartSpec,
  explained,
  explainedMark,
  type Frame,
  silentMark,
  xAxis,
} from '../../shared/charts/spec';
import { valueColor } from '../../shared/colors';

const ROW_HEIGHT = 22;
/** Pixels for the longest bar's value label, beside the button that saves the chart. */
const FIGURE_ROOM = 72;

/** A bar for each column, with ± one standard error and a value label, since a bar may be too short to see. */
export function importanceBars(
  columns: Importance[],
  { title: xTitle, factor, unit }: { title: string; factor: number; unit: string },
  frame: Frame,
): ChartSpec {
  const figure = (value: number, digits: number) => formatNumber(factor * value, digits) + unit;
  const values = columns.map(({ name, mean, error }, rank) => ({
    rank,
    mean: factor * mean,
    low: factor * (mean - error),
    high: factor * (mean + error),
    end: factor * Math.max(0, mean + error),
    figure: figure(mean, 3),
    ...explained(name, [[xTitle, figure(mean, 3) + (error > 0 ? ` ± ${figure(error, 2)}` : '')]]),
  }));
  const domainMax =
    Math.max(...values.map(({ end }) => end)) / Math.max(0.5, 1 - FIGURE_ROOM / (frame.width - labelRoom(frame)));
  const axis = xAxis({ tickCount: 5, grid: false });
  const x = (field: string) => ({ field, type: 'quantitative', scale: { nice: false, domainMax }, axis }) as const;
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
      {
        data: { values },
        mark: { type: 'text', align: 'left', dx: 5, ...silentMark },
        encoding: { y, x: x('end'), text: { field: 'figure' } },
      },
    ],
  });
}
