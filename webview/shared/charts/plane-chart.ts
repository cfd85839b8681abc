import type { DataAxis } from '../../../src/core/describe/points';
import type { Plane } from '../../../src/core/explain/regions/plane';
import { along, levelNames, scaleBetween } from './data-encoding';
import {
  heightWithin,
  CHARACTER_WIDTH,
  chartSpec,
  type ChartSpec,
  type Frame,
  type Layer,
  shortened,
  xAxis,
  yAxis,
} from './spec';

const LEVEL_ROOM = 100;

export const heightIn = (frame: Frame): number => heightWithin(frame, Math.min(480, 0.8 * frame.width));

/** The area of a point, less where there are many. */
export const pointSize = ({ cloud }: Plane, frame: Frame): number =>
  Math.max(22, Math.min(64, (0.11 * frame.width * heightIn(frame)) / cloud.points.length));

/** The scales, ticks and labels of two columns that are plotted against each other. */
export function crossedAxes(axes: DataAxis[], frame: Frame) {
  const [xLevels, yLevels] = axes.map(levelNames);
  const levelWidth = (frame.width - LEVEL_ROOM) / xLevels.length;
  const slanted = xLevels.some((label) => label.length * CHARACTER_WIDTH > levelWidth);
  const [xTitle, yTitle] = axes.map(({ name }) => name);
  return {
    x: along(axes[0], Math.round(frame.width / 90), 0),
    y: along(axes[1], 6, xLevels.length),
    labelAngle: slanted ? -40 : 0,
    words: { xTitle, yTitle, labels: [...xLevels, ...yLevels].map((label) => shortened(label, LEVEL_ROOM)) },
  };
}

/** Layers over a plane's two axes. Every layer's rows have their place in v0 and v1. */
export function planeChart({ cloud, spans }: Plane, layers: Layer[], frame: Frame): ChartSpec {
  const { x, y, labelAngle, words } = crossedAxes(cloud.axes, frame);
  const [xEnds, yEnds] = spans.map(scaleBetween);
  const encoding = {
    x: {
      field: 'v0',
      type: x.type,
      scale: { ...x.scale, ...xEnds },
      axis: xAxis({ ...x.axis, grid: false, labelAngle }),
    },
    y: { field: 'v1', type: y.type, scale: { ...y.scale, ...yEnds }, axis: yAxis({ ...y.axis, grid: false }) },
  };
  return chartSpec(frame, { size: { height: heightIn(frame) }, ...words, layers: [{ encoding, layer: layers }] });
}
