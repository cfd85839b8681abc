import type { ShapSummary } from '../../src/core/explain/shap-summary';
import { formatCount } from '../../src/core/words';
import { classColor, rampColor, seriesColors, valueColor } from '../colors';
import { outputWords } from '../views/explain-words';
import { cellLabel, columnLabel, labelRoom, rankAxis, rankY } from './column-rows';
import { type Range, rangeOf } from './range';
import { type ChartSpec, chartSpec, explained, explainedMark, type Frame, type Layer, silentMark, xAxis } from './spec';

const BAR_HEIGHT = 22;
const SWARM_HEIGHT = 36;
const DOT_PIXELS = 4;
/** How far from its row's middle a dot may lie, in rows. */
const SWARM_REACH = 0.4;

export const NO_SHADE = seriesColors.baseline;

/** Offsets, in rows, that pile dots of about one value outwards from the middle, squeezed where needed. */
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

const ticksFor = ({ width }: Frame) => ({ tickCount: Math.max(3, Math.round(width / 130)) });

/** A dot for each row in each column. The dot under the pointer has the table's `row`. */
export function beeswarmChart({ target, output, rows, lines, columns }: ShapSummary, frame: Frame): ChartSpec {
  const { scale, change, unit } = outputWords(target, output === 'all' ? 0 : output);
  const domain = rangeOf([0, ...columns.flatMap(({ dots }) => dots.map(({ value }) => scale * value))]);
  const values = columns.flatMap(({ name, dots }, rank) => {
    const places = dots.map(({ value }) => scale * value);
    const offsets = swarmOffsets(places, domain, frame.width - labelRoom(frame));
    return dots.map(({ value, text, shade }, at) => ({
      row: rows[at],
      x: places[at],
      y: rank + offsets[at],
      color: shade === null ? NO_SHADE : rampColor(shade),
      ...explained(`Line ${formatCount(lines[at])}`, [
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
      mark: { type: 'circle', size: 22, opacity: 0.8, cursor: 'pointer', ...explainedMark, aria: false },
      encoding: { x, y, color: { field: 'color', type: 'nominal', scale: null } },
    },
  ];
  return chartSpec(frame, {
    size: { height: SWARM_HEIGHT * columns.length },
    xTitle: unit ? 'Effect on the probability (points)' : 'Effect on the prediction',
    yTitle: '',
    labels: columns.map(({ name, highLevel }) =>
      highLevel === null ? columnLabel(name, frame) : cellLabel(name, highLevel, frame),
    ),
    layers,
  });
}

/** The mean size of each column's values; for all classes, one after another in each bar. */
export function shapSizeChart({ target, output, columns }: ShapSummary, frame: Frame): ChartSpec {
  const { scale, size, unit } = outputWords(target, 0);
  const { classes } = target;
  const values = columns.flatMap(({ name, sizes }, rank) => {
    let reached = 0;
    return sizes.map((mean, index) => {
      const label = output === 'all' ? index : output;
      const from = reached;
      reached += scale * mean;
      const color = classes.length > 0 ? classColor(label, classes.length) : valueColor;
      const words = explained(name, [[classes.at(label) ?? 'Mean size', size(mean) + unit]]);
      return { rank, from, to: reached, color, ...words };
    });
  });
  const layer: Layer = {
    data: { values },
    mark: { type: 'bar', height: { band: 0.7 }, ...explainedMark },
    encoding: {
      y: rankY,
      x: { field: 'from', type: 'quantitative', axis: xAxis(ticksFor(frame)) },
      x2: { field: 'to' },
      color: { field: 'color', type: 'nominal', scale: null },
    },
  };
  return chartSpec(frame, {
    size: { height: BAR_HEIGHT * columns.length },
    xTitle: `Mean size of the effect${unit && ' (points)'}`,
    yTitle: '',
    labels: columns.map(({ name }) => columnLabel(name, frame)),
    layers: [layer],
  });
}
