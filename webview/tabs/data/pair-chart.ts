import type { DataAxis, PointCloud } from '../../../src/core/describe/points';
import { plural } from '../../../src/core/words';
import { seriesColors } from '../../shared/colors';
import {
  along,
  domainOf,
  groupEncoding,
  groupShapes,
  isLabelled,
  LANE_FILL,
  levelNames,
  MOST_LANES,
  pointRows,
} from '../../shared/charts/data-encoding';
import {
  CHARACTER_WIDTH,
  type ChartSpec,
  explained,
  explainedMark,
  type Frame,
  type Layer,
  PADDING,
  shortened,
  silentMark,
} from '../../shared/charts/spec';
import { themeConfig } from '../../shared/charts/theme';

const GAP = 8;
const LARGEST_CELL = 150;
const TICK_ROOM = 42;
/** The ticks and the title of the left axes, and the padding. */
const MARGIN = TICK_ROOM + 38;

/** A histogram for each group, the first on top, or one for all where they are many. Heights run from 0 to 1. */
function laneBars({ name, distribution: { bars } }: DataAxis, { groups }: PointCloud) {
  const lanes = groups.length <= MOST_LANES ? groups.map(({ label }) => label) : ['All classes'];
  return lanes.flatMap((lane, group) => {
    const sizes = bars.map(({ counts }) =>
      lanes.length > 1 ? counts[group] : counts.reduce((sum, count) => sum + count),
    );
    const bottom = 1 - (group + 1) / lanes.length;
    return bars.flatMap(({ label, from, to }, bar) => {
      const rows = sizes[bar];
      if (rows === 0) return [];
      const inset = 0.06 * (to - from);
      const top = bottom + (LANE_FILL * rows) / Math.max(...sizes) / lanes.length;
      const words = explained(`${name}: ${label}`, [[lane, plural(rows, 'row')]]);
      return { from: from + inset, to: to - inset, bottom, top, rows, group, ...words };
    });
  });
}

/** On two lines where it is long and has a space to break at. */
function titleLines(name: string, pixels: number): string[] {
  const space = name.lastIndexOf(' ', pixels / CHARACTER_WIDTH);
  const breaks = name.length * CHARACTER_WIDTH > pixels && space > 0;
  return (breaks ? [name.slice(0, space), name.slice(space + 1)] : [name]).map((line) => shortened(line, pixels));
}

/** Every column against every other, with each column's own histogram on the diagonal. */
export function pairChart(cloud: PointCloud, frame: Frame): ChartSpec {
  const { axes } = cloud;
  const { foreground, background, highContrast } = frame.theme;
  const side = Math.max(40, Math.min(LARGEST_CELL, Math.floor((frame.width - MARGIN) / axes.length) - GAP));
  const titles = axes.map(({ name }) => titleLines(name, side + GAP));
  const labels: string[] = [];
  const firstLabels = axes.map((axis) => {
    const first = labels.length;
    labels.push(...levelNames(axis).map((label) => shortened(label, TICK_ROOM)));
    return first;
  });

  const position = (index: number, channel: 'x' | 'y', atEdge: boolean) => {
    // When labels are crowded Vega keeps the outer two, and then drops those too if they overflow the cell.
    const ticks = channel === 'x' && side < 2 * TICK_ROOM ? 2 : 3;
    const { axis, ...scaled } = along(axes[index], ticks, firstLabels[index]);
    const upright = channel === 'x' && isLabelled(axes[index]);
    const look = {
      title: { signal: `titles[${index}]` },
      titleFontSize: side < 120 ? 10 : 12,
      labelOverlap: 'greedy',
      labelSeparation: isLabelled(axes[index]) ? 0 : 6,
      grid: false,
      domain: false,
      ...(channel === 'y'
        ? { minExtent: TICK_ROOM, maxExtent: TICK_ROOM }
        : { labelBound: !upright, labelFlush: false }),
      ...(upright && { labelAngle: -90, labelAlign: 'right' as const, labelBaseline: 'middle' as const }),
    } as const;
    return { field: `v${index}`, ...scaled, axis: atEdge ? { ...axis, ...look } : null };
  };

  const color = groupEncoding(cloud.groups);
  const shape = groupShapes(cloud.groups);
  const cell = (row: number, column: number) => {
    const box = { width: side, height: side };
    const x = position(column, 'x', row === axes.length - 1);
    if (row !== column) {
      const mark = {
        type: 'point',
        filled: true,
        size: side / 6 + 4,
        opacity: 0.65,
        ...explainedMark,
        aria: false,
      } as const;
      return { ...box, mark, encoding: { x, y: position(row, 'y', column === 0), color, shape } };
    }
    // The bars are stretched over the column's own range, so that one axis serves their whole row of cells.
    const [low, high] = domainOf(axes[row]);
    const stretched = (height: number) => low + height * (high - low);
    const values = laneBars(axes[row], cloud).map((bar) => ({
      ...bar,
      foot: stretched(bar.bottom),
      head: stretched(bar.top),
    }));
    const y = { ...position(row, 'y', column === 0), field: 'head' };
    const lanes = cloud.groups.length;
    const bars: Layer = {
      data: { values },
      mark: { type: 'rect', color: seriesColors.baseline, ...explainedMark, aria: false },
      encoding: {
        x: { ...x, field: 'from' },
        x2: { field: 'to' },
        y,
        y2: { field: 'foot' },
        ...(lanes <= MOST_LANES && { color }),
      },
    };
    const keys: Layer = {
      data: { values: cloud.groups.map((_, group) => ({ group, head: stretched(1 - group / lanes) })) },
      mark: {
        type: 'point',
        filled: true,
        x: 7,
        yOffset: 7,
        size: 56,
        opacity: 1,
        stroke: background,
        strokeWidth: 1,
        ...silentMark,
      },
      encoding: { y, color, shape },
    };
    return { ...box, layer: lanes <= MOST_LANES ? [bars, keys] : [bars] };
  };

  return {
    padding: PADDING,
    config: { ...themeConfig(frame.theme), view: { stroke: foreground, strokeOpacity: highContrast ? 0.6 : 0.18 } },
    params: [
      { name: 'labels', value: labels },
      { name: 'titles', value: titles },
    ],
    data: { values: pointRows(cloud) },
    columns: axes.length,
    spacing: GAP,
    bounds: 'flush',
    concat: axes.flatMap((_, row) => axes.map((_, column) => cell(row, column))),
  };
}
