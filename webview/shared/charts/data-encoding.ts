import type { Group } from '../../../src/core/describe/groups';
import type { DataAxis, PointCloud } from '../../../src/core/describe/points';
import { classColor, rampColor, seriesColors } from '../colors';
import { classShape } from './class-shapes';
import { notationAxis } from './notation-axis';
import { type Range, rangeOf } from './range';
import { explained } from './spec';
import { placeName } from '../file-rows';

/** Histograms give up to this many groups a lane each, since stacked bars would differ only in colour. */
export const MOST_LANES = 5;
/** The share of a lane that the tallest bar fills. */
export const LANE_FILL = 0.86;

export function groupColor(group: Group): string {
  if (group.kind === 'class') return classColor(group.index, group.of);
  return group.kind === 'band' ? rampColor(group.position) : seriesColors.baseline;
}

/** Colours data by its `group` field. The legend is drawn in HTML instead, where long names can wrap. */
export const groupEncoding = (groups: Group[]) =>
  ({
    field: 'group',
    type: 'nominal',
    scale: { domain: [...groups.keys()], range: groups.map(groupColor) },
    legend: null,
  }) as const;

/** Goes with `groupEncoding`, so that points are told apart without their colours. */
export const groupShapes = (groups: Group[]) =>
  ({
    ...groupEncoding(groups),
    scale: { domain: [...groups.keys()], range: groups.map((_, index) => classShape(index).name) },
  }) as const;

export const isLabelled = ({ type }: DataAxis): boolean => type === 'category' || type === 'text';

const SPREAD = 0.6;

/** A deterministic offset for a row, independent between axes. */
function jitter(row: number, axis: number): number {
  const noise = Math.sin(12.9898 * (row + 1) + 78.233 * axis) * 43758.5453;
  return SPREAD * (noise - Math.floor(noise) - 0.5);
}

/** Where each point is drawn on each axis. */
export const pointPlaces = ({ points, axes }: PointCloud): (number | null)[][] =>
  points.map(({ row, values }) =>
    values.map((value, axis) =>
      value !== null && axes[axis].distribution.discrete ? value + jitter(row, axis) : value,
    ),
  );

/** A chart's rows, with the table's `row`, the file's `line`, and a place on each axis in v0, v1 and so on. */
export function pointRows(cloud: PointCloud) {
  const { points, axes, target } = cloud;
  const allPlaces = pointPlaces(cloud);
  return points.map(({ row, line, test, group, texts, target: outcome }, point) => {
    const places = allPlaces[point].map((place, axis): [string, number | null] => [`v${axis}`, place]);
    const cells = axes.map(({ name }, axis): [string, string] => [name, texts[axis] || 'missing']);
    const heading = `${placeName(line, test)}, a ${test ? 'test' : 'training'} row`;
    const words = explained(heading, [[target, outcome], ...cells.filter(([name]) => name !== target)]);
    return { row, line, test, group, ...Object.fromEntries(places), ...words };
  });
}

export const domainOf = ({ distribution: { bars } }: DataAxis): Range =>
  rangeOf(bars.flatMap(({ from, to }) => [from, to]));

/** The scale and ticks of a column. Its category levels, if any, are in the chart's `labels` from `firstLabel` on. */
export function along(column: DataAxis, tickCount: number, firstLabel: number) {
  const { bars, discrete } = column.distribution;
  const scale = scaleBetween(domainOf(column));
  if (column.type === 'date') {
    return { type: 'temporal', scale: { ...scale, type: 'utc' }, axis: { tickCount } } as const;
  }
  const axis = isLabelled(column)
    ? { values: [...bars.keys()], labelExpr: `labels[${firstLabel} + datum.value] || ""`, grid: false }
    : { tickCount, ...notationAxis(column), ...(discrete && { tickMinStep: 1 }) };
  return { type: 'quantitative', scale: { ...scale, zero: false }, axis } as const;
}

export const levelNames = (column: DataAxis): string[] =>
  isLabelled(column) ? column.distribution.bars.map(({ label }) => label) : [];

/**
 * Avoids `domain`, with which Vega-Lite reports a false conflict between the two ends of a date bar. The ends are
 * expressions because a plain date becomes datetime(milliseconds), which Vega's interpreter reads as a year.
 */
export const scaleBetween = ([low, high]: readonly number[]) => ({
  domainMin: { expr: String(low) },
  domainMax: { expr: String(high) },
  nice: false,
});
