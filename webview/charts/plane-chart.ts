import type { Plane } from '../../src/core/explain/plane';
import { along, levelNames } from './data-encoding';
import { CHARACTER_WIDTH, chartSpec, type ChartSpec, type Frame, type Layer, shortened, xAxis, yAxis } from './spec';

const LEVEL_ROOM = 100;

const heightIn = ({ width }: Frame): number => Math.min(480, Math.round(0.8 * width));

/** The area of a point, less where there are many. */
export const pointSize = ({ cloud }: Plane, frame: Frame): number =>
  Math.max(22, Math.min(64, (0.11 * frame.width * heightIn(frame)) / cloud.points.length));

/** Layers over a plane's two axes. Every layer's rows have their place in v0 and v1. */
export function planeChart({ cloud, spans }: Plane, layers: Layer[], frame: Frame): ChartSpec {
  const [xLevels, yLevels] = cloud.axes.map(levelNames);
  const levelWidth = (frame.width - LEVEL_ROOM) / xLevels.length;
  const slanted = xLevels.some((label) => label.length * CHARACTER_WIDTH > levelWidth);
  const x = along(cloud.axes[0], Math.round(frame.width / 90), 0);
  const y = along(cloud.axes[1], 6, xLevels.length);
  const [xEnds, yEnds] = spans.map(([domainMin, domainMax]) => ({ domainMin, domainMax }));
  const labelAngle = slanted ? -40 : 0;
  const encoding = {
    x: {
      field: 'v0',
      type: x.type,
      scale: { ...x.scale, ...xEnds },
      axis: xAxis({ ...x.axis, grid: false, labelAngle }),
    },
    y: { field: 'v1', type: y.type, scale: { ...y.scale, ...yEnds }, axis: yAxis({ ...y.axis, grid: false }) },
  };
  const [xTitle, yTitle] = cloud.axes.map(({ name }) => name);
  return chartSpec(frame, {
    size: { height: heightIn(frame) },
    xTitle,
    yTitle,
    labels: [...xLevels, ...yLevels].map((label) => shortened(label, LEVEL_ROOM)),
    layers: [{ encoding, layer: layers }],
  });
}
