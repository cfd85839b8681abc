import type { Span } from '../../src/core/explain/plane';
import type { Patch, Regions } from '../../src/core/explain/regions';
import { formatCount, formatNumber, formatPercent } from '../../src/core/words';
import { rampColor } from '../colors';
import { classShape } from './class-shapes';
import { groupColor, pointRows } from './data-encoding';
import { planeChart, pointSize } from './plane-chart';
import {
  CHARACTER_WIDTH,
  type ChartSpec,
  explained,
  explainedMark,
  type Frame,
  type Layer,
  silentMark,
  type Tooltip,
} from './spec';

/** Past this many leaves, their outlines would hide their colours. */
const MOST_OUTLINED = 400;
/** As a share of the plot's height. */
const LEAST_NAMED_HEIGHT = 0.08;
const SHADE = { least: 0.1, most: 0.42, number: 0.55 };

/** The numbers at the two ends of the colour scale, which points and regions share. */
export function rampSpan({ cloud, patches }: Regions): Span {
  const values = [...cloud.points.map(({ target }) => Number(target)), ...patches.flatMap(({ values }) => values)];
  return [Math.min(...values), Math.max(...values)];
}

function patchTooltip({ cloud, classes }: Regions, { predicted, values, rows }: Patch): Tooltip {
  const range = [...new Set(values.map((value) => (predicted ? formatPercent(value, 0) : formatNumber(value))))];
  const lines: Tooltip['lines'] = [[cloud.target, predicted ? classes[predicted.index] : range.join(' to ')]];
  if (predicted) lines.push(['Probability', range.join(' to ')]);
  if (rows !== undefined) lines.push(['Training rows', formatCount(rows)]);
  return explained(rows === undefined ? 'Predicted here' : 'Predicted by this leaf', lines).tooltip;
}

/** Each class's name in the corner of its largest region, where one is large enough to hold it. */
function regionNames({ patches, classes, spans }: Regions, frame: Frame): Layer {
  const share = ([from, to]: Span, axis: number) => (to - from) / (spans[axis][1] - spans[axis][0]);
  const area = ({ x, y }: Patch) => share(x, 0) * share(y, 1);
  const largest = new Map<string, Patch>();
  for (const patch of patches) {
    if (!patch.predicted) continue;
    const name = classes[patch.predicted.index];
    const fits = share(patch.x, 0) * frame.width > (name.length + 4) * CHARACTER_WIDTH;
    const rival = largest.get(name);
    if (fits && share(patch.y, 1) >= LEAST_NAMED_HEIGHT && (!rival || area(patch) > area(rival)))
      largest.set(name, patch);
  }
  return {
    data: { values: [...largest].map(([name, { x, y }]) => ({ name, v0: x[0], v1: y[1] })) },
    mark: { type: 'text', align: 'left', baseline: 'top', dx: 5, dy: 5, fontWeight: 600, ...silentMark },
    encoding: { text: { field: 'name' } },
  };
}

/** A class has a colour and a shape. Test rows are ringed and drawn over the training rows. */
export function regionsChart(regions: Regions, frame: Frame): ChartSpec {
  const { cloud, patches, classes } = regions;
  const { foreground, background } = frame.theme;
  const isNumber = classes.length === 0;
  const [low, high] = isNumber ? rampSpan(regions) : [0, 1];
  const ramp = (value: number) => rampColor((value - low) / (high - low || 1));
  const chance = 1 / classes.length;
  const shade = (probability: number) =>
    SHADE.least + ((SHADE.most - SHADE.least) * Math.max(0, probability - chance)) / (1 - chance);

  const patchRows = patches.map((patch) => {
    const { x, y, predicted, values } = patch;
    const middle = (values[0] + values[1]) / 2;
    const look = predicted
      ? { color: groupColor(cloud.groups[predicted.group]), shade: shade(middle) }
      : { color: ramp(middle), shade: SHADE.number };
    return { v0: x[0], end0: x[1], v1: y[0], end1: y[1], ...look, tooltip: patchTooltip(regions, patch) };
  });
  const outlined = patches.length <= MOST_OUTLINED && patches.every(({ rows }) => rows !== undefined);
  const fill = { field: 'color', type: 'nominal', scale: null } as const;
  const areas: Layer = {
    data: { values: patchRows },
    mark: {
      type: 'rect',
      ...(outlined && { stroke: foreground, strokeOpacity: 0.25, strokeWidth: 1 }),
      tooltip: explainedMark.tooltip,
      aria: false,
    },
    encoding: {
      x2: { field: 'end0' },
      y2: { field: 'end1' },
      fill,
      fillOpacity: { field: 'shade', type: 'quantitative', scale: null },
    },
  };

  const rows = pointRows(cloud).map((row, index) => ({
    ...row,
    color: isNumber ? ramp(Number(cloud.points[index].target)) : groupColor(cloud.groups[row.group]),
    shape: classShape(isNumber ? 0 : row.group).name,
  }));
  const size = pointSize(regions, frame);
  const points = [...new Set(rows.map(({ test }) => test))].map((isTest): Layer => ({
    data: { values: rows.filter(({ test }) => test === isTest) },
    mark: {
      type: 'point',
      size,
      opacity: 1,
      stroke: isTest ? foreground : background,
      strokeWidth: (isTest ? 0.16 : 0.08) * Math.sqrt(size),
      cursor: 'pointer',
      ...explainedMark,
      aria: false,
    },
    encoding: { fill, shape: { field: 'shape', type: 'nominal', scale: null } },
  }));
  return planeChart(regions, [areas, ...(isNumber ? [] : [regionNames(regions, frame)]), ...points], frame);
}
