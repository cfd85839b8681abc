import type { ShapSummary } from '../../../src/core/explain/shap/shap-summary';
import { classShape } from '../../shared/charts/class-shapes';
import { cellLabel, columnLabel, labelRoom, rankAxis, rankY } from '../../shared/charts/column-rows';
import { type Range, rangeOf } from '../../shared/charts/range';
import {
  type ChartSpec,
  chartSpec,
  explained,
  explainedMark,
  type Frame,
  type Layer,
  silentMark,
  xAxis,
} from '../../shared/charts/spec';
import { classColor, rampColor, seriesColors, valueColor } from '../../shared/colors';
import { outputWords } from './words';
import { placeName } from '../../shared/file-rows';

const BAR_HEIGHT = 22;
/** The narrowest part of a bar that holds its class's shape. */
const SHAPE_ROOM = 11;
const SWARM_HEIGHT = 40;
const DOT_PIXELS = 5;
/** How far from its row's middle a dot may lie, in rows. */
const SWARM_REACH = 0.36;

/** A dot's shape, like its colour, tells whether its cell is in the column's lowest, middle or highest third. */
export const DOT_LOOKS = [
  { label: 'low or no', shape: 'triangle-down', glyph: '▼', color: rampColor(0) },
  { label: 'middle', shape: 'circle', glyph: '●', color: rampColor(0.5) },
  { label: 'high or yes', shape: 'triangle-up', glyph: '▲', color: rampColor(1) },
  { label: 'no order, or missing', shape: 'cross', glyph: '✚', color: seriesColors.baseline },
];

export const dotLook = (shade: number | null) => DOT_LOOKS[shade === null ? 3 : Math.min(2, Math.floor(3 * shade))];

/** Vertical offsets, in row heights, that stack dots of similar value outwards from the middle, squeezed to fit. */
export function swarmOffsets(values: number[], [low, high]: Range, pixels: number): number[] {
  const piles = new Map<number, number>();
  const places = values.map((value) => {
    const bin = Math.round((((value - low) / (high - low)) * pixels) / DOT_PIXELS);
    const height = piles.get(bin) ?? 0;
    piles.set(bin, height + 1);
    return Math.ceil(height / 2) * (height % 2 === 0 ? 1 : -1);
  });
  const step = Math.min(DOT_PIXELS / SWARM_HEIGHT, SWARM_REACH / Math.max(1, ...places.map(Math.abs)));
  return places.map((place) => place * step);
}

const asGiven = { type: 'nominal', scale: null } as const;

const ticksFor = ({ width }: Frame) => ({ tickCount: Math.max(4, Math.round(width / 130)) });

/** A dot for each row in each column. A clicked datum has the table's `row`. */
export function beeswarmChart({ target, output, link, rows, lines, columns }: ShapSummary, frame: Frame): ChartSpec {
  const { scale, change, unit, quantity } = outputWords(target, output === 'all' ? 0 : output, link);
  const domain = rangeOf([0, ...columns.flatMap(({ dots }) => dots.map(({ value }) => scale * value))]);
  const values = columns.flatMap(({ name, dots }, rank) => {
    const places = dots.map(({ value }) => scale * value);
    const offsets = swarmOffsets(places, domain, frame.width - labelRoom(frame));
    return dots.map(({ value, text, shade }, at) => ({
      row: rows[at],
      x: places[at],
      y: rank + offsets[at],
      color: shade === null ? dotLook(shade).color : rampColor(shade),
      shape: dotLook(shade).shape,
      ...explained(placeName(lines[at]), [
        [name, text || 'missing'],
        ['Contribution', change(value) + unit],
      ]),
    }));
  });
  const x = { field: 'x', type: 'quantitative', scale: { domain, nice: false }, axis: xAxis(ticksFor(frame)) } as const;
  const y = {
    field: 'y',
    type: 'quantitative',
    scale: { domain: [-0.5, columns.length - 0.5] as Range, nice: false, zero: false, reverse: true },
    axis: { ...rankAxis, values: Array.from(columns.keys()), grid: true, labelOverlap: false },
  } as const;
  const layers: Layer[] = [
    { data: { values: [{ x: 0 }] }, mark: { type: 'rule', opacity: 0.5, ...silentMark }, encoding: { x } },
    {
      data: { values },
      mark: { type: 'point', filled: true, size: 42, opacity: 0.85, cursor: 'pointer', ...explainedMark, aria: false },
      encoding: { x, y, color: { field: 'color', ...asGiven }, shape: { field: 'shape', ...asGiven } },
    },
  ];
  return chartSpec(frame, {
    size: { height: SWARM_HEIGHT * columns.length },
    xTitle: `Effect on the ${quantity}${unit && ' (points)'}`,
    yTitle: '',
    labels: columns.map(({ name, highLevel }) =>
      highLevel === null ? columnLabel(name, frame) : cellLabel(name, highLevel, frame),
    ),
    layers,
  });
}

/** Each column's mean absolute SHAP value. With all classes, each bar stacks one segment per class. */
export function shapSizeChart({ target, output, link, columns }: ShapSummary, frame: Frame): ChartSpec {
  const { scale, size, unit, quantity, note } = outputWords(target, 0, link);
  const { classes } = target;
  const values = columns.flatMap(({ name, sizes }, rank) => {
    let reached = 0;
    return sizes.map((mean, index) => {
      const label = output === 'all' ? index : output;
      const from = reached;
      reached += scale * mean;
      const color = classes.length > 0 ? classColor(label, classes.length) : valueColor;
      const words = explained(name, [[classes.at(label) ?? 'Mean absolute effect', size(mean) + unit]]);
      return { rank, from, to: reached, color, shape: classShape(label).name, ...words };
    });
  });
  const x = (field: string) => ({ field, type: 'quantitative', axis: xAxis(ticksFor(frame)) }) as const;
  const { background } = frame.theme;
  const layers: Layer[] = [
    {
      data: { values },
      mark: { type: 'bar', height: { band: 0.7 }, stroke: background, strokeWidth: 0.5, ...explainedMark },
      encoding: { y: rankY, x: x('from'), x2: { field: 'to' }, color: { field: 'color', ...asGiven } },
    },
  ];
  if (output === 'all') {
    const least = (SHAPE_ROOM * Math.max(...values.map(({ to }) => to))) / (frame.width - labelRoom(frame));
    const roomy = values.filter(({ from, to }) => to - from >= least);
    layers.push({
      data: { values: roomy.map((part) => ({ ...part, middle: (part.from + part.to) / 2 })) },
      mark: { type: 'point', filled: true, size: 44, opacity: 1, color: background, ...silentMark },
      encoding: { y: rankY, x: x('middle'), shape: { field: 'shape', ...asGiven } },
    });
  }
  return chartSpec(frame, {
    size: { height: BAR_HEIGHT * columns.length },
    xTitle: `Mean absolute effect${note ? ` on the ${quantity}` : unit && ' (points)'}`,
    yTitle: '',
    labels: columns.map(({ name }) => columnLabel(name, frame)),
    layers,
  });
}
