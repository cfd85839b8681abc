import type { PointCloud } from '../../src/core/describe/points';
import { seriesColors } from '../colors';
import { along, groupEncoding, levelNames, pointRows } from './data-encoding';
import {
  CHARACTER_WIDTH,
  chartSpec,
  type ChartSpec,
  explainedMark,
  type Frame,
  type Layer,
  shortened,
  xAxis,
  yAxis,
} from './spec';

const LEVEL_ROOM = 100;

/** What a point's colour tells. Its shape always tells the side of the split. */
export type Colouring = 'split' | 'target';

/** Training rows are dots, and test rows are outlined triangles drawn over them. */
export function scatterChart(cloud: PointCloud, colouring: Colouring, frame: Frame): ChartSpec {
  const [xLevels, yLevels] = cloud.axes.map(levelNames);
  const height = Math.min(460, Math.round(0.75 * frame.width));
  const levelWidth = (frame.width - LEVEL_ROOM) / xLevels.length;
  const slanted = xLevels.some((label) => label.length * CHARACTER_WIDTH > levelWidth);
  const x = along(cloud.axes[0], Math.round(frame.width / 90), 0);
  const y = along(cloud.axes[1], 6, xLevels.length);
  const encoding = {
    x: { field: 'v0', ...x, axis: xAxis({ ...x.axis, labelAngle: slanted ? -40 : 0 }) },
    y: { field: 'v1', ...y, axis: yAxis(y.axis) },
    ...(colouring === 'target' && { fill: groupEncoding(cloud.groups) }),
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
  const labels = [...xLevels, ...yLevels].map((label) => shortened(label, LEVEL_ROOM));
  const [xTitle, yTitle] = cloud.axes.map(({ name }) => name);
  return chartSpec(frame, { size: { height }, xTitle, yTitle, labels, layers });
}
