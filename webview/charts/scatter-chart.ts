import type { PointCloud } from '../../src/core/describe/points';
import { along, groupEncoding, levelNames, pointRows } from './data-encoding';
import { CHARACTER_WIDTH, chartSpec, type ChartSpec, explainedMark, type Frame, type Layer } from './spec';
import { shortened, xAxis, yAxis } from './spec';

const LEVEL_ROOM = 100;

/** Training rows are dots, and test rows are outlined triangles drawn over them. */
export function scatterChart(cloud: PointCloud, frame: Frame): ChartSpec {
  const [xLevels, yLevels] = cloud.axes.map(levelNames);
  const height = Math.min(460, Math.round(0.75 * frame.width));
  const levelWidth = (frame.width - LEVEL_ROOM) / xLevels.length;
  const slanted = xLevels.some((label) => label.length * CHARACTER_WIDTH > levelWidth);
  const x = along(cloud.axes[0], Math.round(frame.width / 90), 0);
  const y = along(cloud.axes[1], 6, xLevels.length);
  const encoding = {
    x: { field: 'v0', ...x, axis: xAxis({ ...x.axis, labelAngle: slanted ? -40 : 0 }) },
    y: { field: 'v1', ...y, axis: yAxis(y.axis) },
    fill: groupEncoding(cloud.groups),
  };
  const rows = pointRows(cloud);
  const size = rows.length > 600 ? 22 : 44;
  const dot = { shape: 'circle', size, opacity: 0.6, strokeWidth: 0 };
  const triangle = { shape: 'triangle-up', size: 1.7 * size, opacity: 0.9, strokeWidth: size / 55 };
  const layers = [dot, triangle].map((look): Layer => ({
    data: { values: rows.filter(({ test }) => test === (look === triangle)) },
    mark: { type: 'point', ...look, stroke: frame.theme.foreground, ...explainedMark, aria: false },
    encoding,
  }));
  const labels = [...xLevels, ...yLevels].map((label) => shortened(label, LEVEL_ROOM));
  const [xTitle, yTitle] = cloud.axes.map(({ name }) => name);
  return chartSpec(frame, { size: { height }, xTitle, yTitle, labels, layers });
}
