import type { NodeColumn } from '../../src/core/explain/node-column';
import type { NodeBar } from '../../src/core/explain/node-histogram';
import type { Criterion } from '../../src/core/learn/model';
import type { Target } from '../../src/core/prepare/target';
import { formatDate } from '../../src/core/table/dates';
import { formatCount, formatNumber } from '../../src/core/words';
import { classColor, rampColor, valueColor } from '../colors';
import { positionIn } from '../diagram/node-look';
import {
  type ChartSpec,
  chartSpec,
  explained,
  explainedMark,
  type Frame,
  labelled,
  type Layer,
  shortened,
  silentMark,
  type Tooltip,
  xAxis,
  yAxis,
} from './spec';

export const CRITERION_LABELS: Record<Criterion, string> = {
  gini: 'Gini impurity',
  entropy: 'Entropy',
  misclassification: 'Misclassification rate',
  'squared-error': 'Mean squared error',
};

export const formatImpurity = (impurity: number): string => formatNumber(impurity, 5);

/** Both charts give their upright axis this much, so that one's thresholds lie under the other's bars. */
const AXIS_EXTENT = 44;
const AXIS_ROOM = 70;
const LEAST_LEVEL_WIDTH = 40;
/** Up to this many thresholds, each gets a dot. */
const FEW_POINTS = 30;
/** Thousands as 8k, but never 0k. */
const SHORT_NUMBERS = { format: '~s', labelExpr: 'datum.value === 0 ? "0" : datum.label' };
const CLASSES_IN_TOOLTIP = 6;

const domainOf = ({ bars }: NodeColumn) => [bars[0].from, bars[bars.length - 1].to];

function encodings(column: NodeColumn, { width }: Frame) {
  const [domainMin, domainMax] = domainOf(column);
  const scale = { domainMin, domainMax, nice: false };
  const tickCount = Math.round(width / 80);
  const levels = { ...labelled, values: [...column.levels.keys()], labelOverlap: true };
  const axis = xAxis({ grid: false, ...(column.type === 'category' ? levels : { tickCount }) });
  return {
    x: (field: string) =>
      column.type === 'date'
        ? ({ field, type: 'temporal', scale: { ...scale, type: 'utc' }, axis } as const)
        : ({ field, type: 'quantitative', scale: { ...scale, zero: false }, axis } as const),
    y: (field: string, options: object) =>
      ({ field, type: 'quantitative', axis: yAxis({ tickCount: 4, minExtent: AXIS_EXTENT, ...options }) }) as const,
  };
}

/** The column along the bottom, with the node's own cut drawn across the layers. */
function columnChart(
  column: NodeColumn,
  frame: Frame,
  yTitle: string,
  height: number,
  layers: Layer[],
  flagged: boolean,
) {
  const { cut, levels } = column;
  const encoding = { x: encodings(column, frame).x('at') };
  const cutLayers: Layer[] = [];
  if (cut) {
    const data = { values: [{ at: cut.threshold, text: column.type === 'category' ? 'cut' : `cut at ${cut.label}` }] };
    const [from, to] = domainOf(column);
    const align = cut.threshold > (from + to) / 2 ? 'right' : 'left';
    cutLayers.push({ data, encoding, mark: { type: 'rule', strokeDash: [4, 3], strokeWidth: 1.5, ...silentMark } });
    if (flagged) {
      cutLayers.push({
        data,
        encoding: { ...encoding, text: { field: 'text' } },
        mark: { type: 'text', align, y: -4, baseline: 'bottom', description: { expr: 'datum.text' } },
      });
    }
  }
  const room = Math.max(LEAST_LEVEL_WIDTH, (frame.width - AXIS_ROOM) / levels.length);
  const labels = levels.map((level) => shortened(level, room));
  return chartSpec(frame, {
    size: { height },
    xTitle: shortened(column.column, frame.width - 2 * AXIS_ROOM),
    yTitle,
    labels,
    layers: [...layers, ...cutLayers],
  });
}

function barHeading({ type, levels }: NodeColumn, { from, to, value }: NodeBar): string {
  const format = (at: number) => (type === 'date' ? formatDate(Math.round(at)) : formatNumber(at, 5));
  if (value === null) return `${format(from)} to ${format(to)}`;
  return type === 'category' ? levels[value] : format(value);
}

/** A node's training rows along one column: stacked by class, or coloured by their mean target. */
export function nodeBarsChart(
  column: NodeColumn,
  { name, classes }: Pick<Target, 'name' | 'classes'>,
  frame: Frame,
): ChartSpec {
  const means = column.bars.map(({ mean }) => mean);
  const meanRange: [number, number] = [Math.min(...means), Math.max(...means)];
  const values = column.bars.flatMap((bar) => {
    const { from, to, rows, counts, mean } = bar;
    const present = [...counts.keys()].filter((index) => counts[index] > 0);
    const lines: Tooltip['lines'] = present
      .toSorted((a, b) => counts[b] - counts[a])
      .slice(0, CLASSES_IN_TOOLTIP)
      .map((index) => [classes[index], formatCount(counts[index])]);
    if (classes.length === 0) lines.push([`Mean ${name}`, formatNumber(mean)]);
    const shared = { from, to, ...explained(barHeading(column, bar), [['Rows', formatCount(rows)], ...lines]) };
    if (classes.length === 0) return { ...shared, low: 0, high: rows, color: rampColor(positionIn(meanRange, mean)) };
    let high = 0;
    return present.map((index) => {
      const low = high;
      high += counts[index];
      return { ...shared, low, high, color: classColor(index, classes.length) };
    });
  });
  const { x, y } = encodings(column, frame);
  const bars: Layer = {
    data: { values },
    mark: { type: 'rect', x2Offset: -0.5, ...explainedMark },
    encoding: {
      x: x('from'),
      x2: { field: 'to' },
      y: y('high', { tickMinStep: 1, ...SHORT_NUMBERS }),
      y2: { field: 'low' },
      color: { field: 'color', type: 'nominal', scale: null },
    },
  };
  return columnChart(column, frame, 'Training rows', 100, [bars], true);
}

/** What each threshold leaves of the criterion. The row under the pointer has a `threshold`. */
export function criterionChart(column: NodeColumn, clickable: boolean, frame: Frame): ChartSpec {
  const { curve, minima, unsplit, criterion } = column;
  const { theme } = frame;
  const { x, y } = encodings(column, frame);
  const [start, end] = domainOf(column);
  const points = (shown: typeof curve) => ({
    values: shown.map(({ threshold, impurity }) => ({ at: threshold, impurity })),
  });
  const height = { ...y('impurity', unsplit >= 1000 ? SHORT_NUMBERS : {}), scale: { zero: false } };
  const position = { x: x('at'), y: height };
  // Each threshold owns the strip up to halfway to its neighbours, so that a click anywhere picks one.
  const strips = curve.map(({ threshold, label, impurity }, index) => ({
    threshold,
    from: index > 0 ? (curve[index - 1].threshold + threshold) / 2 : start,
    to: index + 1 < curve.length ? (curve[index + 1].threshold + threshold) / 2 : end,
    ...explained(`Cut at ${label}`, [[CRITERION_LABELS[criterion], formatImpurity(impurity)]]),
  }));
  const layers: Layer[] = [
    {
      data: { values: [{ impurity: unsplit }] },
      mark: { type: 'rule', color: theme.muted, strokeDash: [1, 3], ...silentMark },
      encoding: { y: height },
    },
    {
      data: points(curve),
      mark: {
        type: 'line',
        color: valueColor,
        point: curve.length <= FEW_POINTS && { color: valueColor, size: 20, ...silentMark },
        ...silentMark,
      },
      encoding: position,
    },
    {
      data: points(minima),
      mark: {
        type: 'point',
        shape: 'diamond',
        filled: true,
        size: 60,
        opacity: 1,
        color: theme.foreground,
        ...silentMark,
      },
      encoding: position,
    },
    {
      data: { values: strips },
      params: [
        { name: 'hover', select: { type: 'point', fields: ['threshold'], on: 'pointerover', clear: 'pointerout' } },
      ],
      mark: { type: 'rect', color: theme.foreground, ...(clickable && { cursor: 'pointer' }), ...explainedMark },
      encoding: {
        x: x('from'),
        x2: { field: 'to' },
        opacity: { condition: { param: 'hover', empty: false, value: 0.2 }, value: 0 },
      },
    },
  ];
  return columnChart(column, frame, CRITERION_LABELS[criterion], 130, layers, false);
}
