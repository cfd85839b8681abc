import { classInWords } from '../../../src/core/words';
import type { Span } from '../../../src/core/explain/regions/plane';
import type { Patch, Regions } from '../../../src/core/explain/regions/regions';
import { formatCount, formatFigure, formatPercent } from '../../../src/core/numbers';
import { classShape } from '../../shared/charts/class-shapes';
import { groupColor, pointPlaces, pointRows } from '../../shared/charts/data-encoding';
import { heightIn, planeChart, pointSize } from '../../shared/charts/plane-chart';
import {
  type ChartSpec,
  explained,
  explainedMark,
  type Frame,
  type Layer,
  shortened,
  silentMark,
  type Tooltip,
} from '../../shared/charts/spec';
import { rampColor } from '../../shared/colors';
import { areaLabels } from './region-labels';
import { type AreaKey, borders } from './region-lines';

/** Past this many leaves, their outlines would hide their colours. */
const MOST_OUTLINED = 400;
/** Contours divide a regression forest's predictions into this many bands. */
const CONTOUR_BANDS = 5;
const AXIS_ROOM = 60;
const LONGEST_NAME = 140;
const SHADE = { least: 0.1, most: 0.42, number: 0.48 };

/** The numbers at the two ends of the colour scale, which points and regions share. */
export function rampSpan({ cloud, patches }: Regions): Span {
  const values = [...cloud.points.map(({ y }) => y), ...patches.flatMap(({ values }) => values)];
  return [Math.min(...values), Math.max(...values)];
}

function patchTooltip({ cloud, classes }: Regions, { predicted, values, rows }: Patch): Tooltip {
  const range = [...new Set(values.map((value) => (predicted ? formatPercent(value, 0) : formatFigure(cloud, value))))];
  const lines: Tooltip['lines'] = [[cloud.target, predicted ? classes[predicted.index] : range.join(' to ')]];
  if (predicted) lines.push(['Probability', range.join(' to ')]);
  if (rows !== undefined) lines.push(['Training rows', formatCount(rows)]);
  return explained(rows === undefined ? 'Predicted here' : 'Predicted by this leaf', lines).tooltip;
}

const middleOf = ({ values }: Patch) => (values[0] + values[1]) / 2;

/** An area is a class, a regression leaf, or the band between two contours. */
function areaKey({ patches, classes }: Regions, outlined: boolean): AreaKey {
  if (classes.length > 0) return ({ predicted }) => predicted?.index ?? 0;
  if (outlined) return (_, index) => index;
  const middles = patches.map(middleOf);
  const [low, high] = [Math.min(...middles), Math.max(...middles)];
  return (patch) =>
    Math.min(CONTOUR_BANDS - 1, Math.floor((CONTOUR_BANDS * (middleOf(patch) - low)) / (high - low || 1)));
}

const borderLayer = ({ patches }: Regions, keyOf: AreaKey): Layer => ({
  data: { values: borders(patches, keyOf).map(({ x, y }) => ({ v0: x[0], end0: x[1], v1: y[0], end1: y[1] })) },
  mark: { type: 'rule', opacity: 0.5, ...silentMark },
  encoding: { x2: { field: 'end0' }, y2: { field: 'end1' } },
});

/** Says in each area what is predicted there, on a halo that keeps points from running into the letters. */
function labelLayer({ patches, classes, spans, cloud }: Regions, keyOf: AreaKey, frame: Frame): Layer {
  const names = classes.length === 2 ? classes.map((label) => classInWords(cloud.target, label)) : classes;
  const textOf = (patch: Patch) => {
    if (patch.predicted) return shortened(names[patch.predicted.index], LONGEST_NAME);
    return patch.rows === undefined
      ? `≈ ${formatFigure(cloud, cloud.notation ? middleOf(patch) : Number(middleOf(patch).toPrecision(3)))}`
      : formatFigure(cloud, middleOf(patch));
  };
  const size = [frame.width - AXIS_ROOM, heightIn(frame)];
  const points = pointPlaces(cloud).map((places) => places.map(Number));
  const labels = areaLabels({ patches, spans, size, points }, keyOf, textOf);
  const mark = { type: 'text', fontWeight: 600, ...silentMark } as const;
  const halo = { stroke: frame.theme.background, strokeWidth: 3, strokeJoin: 'round', opacity: 0.7 } as const;
  return {
    data: { values: labels.map(({ x, y, text }) => ({ v0: x, v1: y, text })) },
    encoding: { text: { field: 'text' } },
    layer: [{ mark: { ...mark, ...halo } }, { mark }],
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
    const { x, y, predicted } = patch;
    const middle = middleOf(patch);
    const look = predicted
      ? { color: groupColor(cloud.groups[predicted.group]), shade: shade(middle) }
      : { color: ramp(middle), shade: SHADE.number };
    return {
      v0: x[0],
      end0: x[1],
      v1: y[0],
      end1: y[1],
      ...look,
      backdrop: true,
      tooltip: patchTooltip(regions, patch),
    };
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
    color: isNumber ? ramp(cloud.points[index].y) : groupColor(cloud.groups[row.group]),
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
  const keyOf = areaKey(regions, outlined);
  const lines = isNumber && outlined ? [] : [borderLayer(regions, keyOf)];
  return planeChart(regions, [areas, ...lines, ...points, labelLayer(regions, keyOf, frame)], frame);
}
