import type { RegressionEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatCount, formatFigure, formatNumber } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { notationAxis } from '../../shared/charts/notation-axis';
import { type Range, rangeOf } from '../../shared/charts/range';
import {
  heightWithin,
  chartSpec,
  type ChartSpec,
  explained,
  explainedMark,
  type Frame,
  type Layer,
  silentMark,
  xAxis,
  yAxis,
} from '../../shared/charts/spec';
import { valueColor } from '../../shared/colors';

const LARGEST_HEIGHT = 380;

interface Scatter {
  x: { field: 'actual' | 'predicted'; title: string; range: Range };
  y: { field: 'predicted' | 'residual'; title: string; range: Range };
  /** The heights, at both ends of the plot, of the line on which exact predictions lie. */
  exact: Range;
}

function scatter({ points, notation }: RegressionEvaluation, { x, y, exact }: Scatter, frame: Frame): ChartSpec {
  const height = heightWithin(frame, Math.min(LARGEST_HEIGHT, 0.7 * frame.width));
  const along = ({ field, range }: Scatter['x' | 'y']) =>
    ({ field, type: 'quantitative', scale: { domain: range, nice: false, zero: false } }) as const;
  const encoding = {
    x: { ...along(x), axis: xAxis({ tickCount: Math.round(frame.width / 90), ...notationAxis({ notation }) }) },
    y: { ...along(y), axis: yAxis({ tickCount: 6, ...(y.field === 'predicted' && notationAxis({ notation })) }) },
  };
  const values = points.map((point) => ({
    ...point,
    ...explained(
      point.row === undefined
        ? `${plural(point.count ?? 1, 'row')} near here`
        : `Data row ${formatCount(point.row + 1)}`,
      [
        ['Actual', formatFigure({ notation }, point.actual, 6)],
        ['Predicted', formatFigure({ notation }, point.predicted, 6)],
        ['Residual', formatNumber(point.residual)],
      ],
    ),
  }));
  const look = points.length > 400 ? { size: 20, opacity: 0.45 } : { size: 40, opacity: 0.7 };
  const layers: Layer[] = [
    {
      data: { values },
      mark: { type: 'circle', color: valueColor, ...look, ...explainedMark, aria: false },
      encoding: points[0]?.count
        ? { ...encoding, size: { field: 'count', type: 'quantitative', scale: { range: [12, 160] }, legend: null } }
        : encoding,
    },
    {
      data: { values: [0, 1].map((end) => ({ [x.field]: x.range[end], [y.field]: exact[end] })) },
      mark: { type: 'line', color: frame.theme.foreground, strokeWidth: 1, strokeDash: [5, 4], ...silentMark },
      encoding,
    },
  ];
  return chartSpec(frame, { size: { height }, xTitle: x.title, yTitle: y.title, layers });
}

/** A clicked datum has the table's `row`. */
export function predictedChart(evaluation: RegressionEvaluation, frame: Frame): ChartSpec {
  const { points, target } = evaluation;
  const range = rangeOf(points.flatMap(({ actual, predicted }) => [actual, predicted]));
  const x = { field: 'actual', title: `Actual ${target}`, range } as const;
  const y = { field: 'predicted', title: `Predicted ${target}`, range } as const;
  return scatter(evaluation, { x, y, exact: range }, frame);
}

/** A clicked datum has the table's `row`. */
export function residualChart(evaluation: RegressionEvaluation, frame: Frame): ChartSpec {
  const { points, target } = evaluation;
  const predictions = rangeOf(points.map(({ predicted }) => predicted));
  const residuals = rangeOf(points.flatMap(({ residual }) => [residual, -residual]));
  const x = { field: 'predicted', title: `Predicted ${target}`, range: predictions } as const;
  const y = { field: 'residual', title: 'Residual (actual − predicted)', range: residuals } as const;
  return scatter(evaluation, { x, y, exact: [0, 0] }, frame);
}
