import type { PointCloud } from '../../../src/core/describe/points';
import { seriesColors } from '../../shared/colors';
import { groupEncoding, groupShapes, pointRows } from '../../shared/charts/data-encoding';
import { crossedAxes } from '../../shared/charts/plane-chart';
import {
  heightWithin,
  chartSpec,
  type ChartSpec,
  explainedMark,
  type Frame,
  type Layer,
  xAxis,
  yAxis,
} from '../../shared/charts/spec';

/** What a point's colour and shape encode. */
export type Colouring = 'split' | 'target';

/** Test rows are outlined, and drawn over the training rows. */
export function scatterChart(cloud: PointCloud, colouring: Colouring, frame: Frame): ChartSpec {
  const height = heightWithin(frame, Math.min(460, 0.75 * frame.width));
  const { x, y, labelAngle, words } = crossedAxes(cloud.axes, frame);
  const encoding = {
    x: { field: 'v0', ...x, axis: xAxis({ ...x.axis, labelAngle }) },
    y: { field: 'v1', ...y, axis: yAxis(y.axis) },
    ...(colouring === 'target' && { fill: groupEncoding(cloud.groups), shape: groupShapes(cloud.groups) }),
  };
  const rows = pointRows(cloud);
  const size = Math.max(20, Math.min(56, (0.08 * frame.width * height) / rows.length));
  const dot = { shape: 'circle', fill: seriesColors.train, size, opacity: 0.6, strokeWidth: 0 };
  const triangle = {
    shape: 'triangle-up',
    fill: seriesColors.test,
    size: 1.7 * size,
    opacity: 0.9,
    strokeWidth: size / 55,
  };
  const looks = rows.some(({ test }) => test) ? [dot, triangle] : [dot];
  const layers = looks.map((look): Layer => ({
    data: { values: rows.filter(({ test }) => test === (look === triangle)) },
    mark: { type: 'point', ...look, stroke: frame.theme.foreground, ...explainedMark, aria: false },
    encoding,
  }));
  return chartSpec(frame, { size: { height }, ...words, layers });
}
