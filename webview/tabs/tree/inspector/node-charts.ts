import { formatDate } from '../../../../src/core/cells/dates';
import type { Criterion } from '../../../../src/core/criteria';
import type { NodeColumn } from '../../../../src/core/explain/nodes/node-column';
import type { NodeBar } from '../../../../src/core/explain/nodes/node-histogram';
import { formatCount, formatFigure, formatNumber } from '../../../../src/core/numbers';
import type { Target } from '../../../../src/core/prepare/target/target';
import { LANE_FILL, MOST_LANES, scaleBetween } from '../../../shared/charts/data-encoding';
import { notationAxis } from '../../../shared/charts/notation-axis';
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
} from '../../../shared/charts/spec';
import { classColor, rampColor, seriesColors, valueColor } from '../../../shared/colors';
import { positionIn } from '../../../shared/diagram/node-look';

export const CRITERION_LABELS: Record<Criterion, string> = {
  gini: 'Gini impurity',
  entropy: 'Entropy',
  misclassification: 'Misclassification rate',
  'squared-error': 'Mean squared error',
  'absolute-error': 'Mean absolute error',
  poisson: 'Poisson deviance',
};

export const formatImpurity = (impurity: number): string => formatNumber(impurity, 5);

/** Both charts use this y-axis width, so that the thresholds of one line up with the bars of the other. */
const AXIS_EXTENT = 64;
const AXIS_ROOM = 90;
const LANE_HEIGHT = 28;
/** As a share of a lane, so that a single row still shows. */
const LEAST_BAR = 0.04;
const LEAST_LEVEL_WIDTH = 40;
/** Up to this many thresholds, each gets a dot. */
const FEW_POINTS = 30;
/** Thousands as 8k, but never 0k. */
const SHORT_NUMBERS = { format: '~s', labelExpr: 'datum.value === 0 ? "0" : datum.label' };
const CLASSES_IN_TOOLTIP = 6;

const domainOf = ({ bars }: NodeColumn) => [bars[0].from, bars[bars.length - 1].to];

function encodings(column: NodeColumn, { width }: Frame) {
  const scale = scaleBetween(domainOf(column));
  const tickCount = Math.round(width / 80);
  const levels = { ...labelled, values: [...column.levels.keys()], labelOverlap: true };
  const axis = xAxis({
    grid: false,
    ...(column.type === 'category' ? levels : { tickCount, ...notationAxis(column) }),
  });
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
  laneNames: string[] = [],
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
  const labels = [...levels.map((level) => shortened(level, room)), ...laneNames];
  return chartSpec(frame, {
    size: { height },
    xTitle: shortened(column.column, frame.width - 2 * AXIS_ROOM),
    yTitle,
    labels,
    layers: [...layers, ...cutLayers],
  });
}

function barHeading({ type, levels, notation }: NodeColumn, { from, to, value }: NodeBar): string {
  const format = (at: number) => (type === 'date' ? formatDate(Math.round(at)) : formatFigure({ notation }, at, 5));
  if (value === null) return `${format(from)} to ${format(to)}`;
  return type === 'category' ? levels[value] : format(value);
}

/** A lane for each class that the node has rows of; where they are many, the smaller ones share the last. */
function classLanes({ bars }: NodeColumn, classes: string[]) {
  const totals = classes.map((_, index) => bars.reduce((sum, { counts }) => sum + counts[index], 0));
  const present = [...classes.keys()].filter((index) => totals[index] > 0);
  const largest = present.toSorted((a, b) => totals[b] - totals[a]);
  const pooled = present.length > MOST_LANES ? largest.slice(MOST_LANES - 1) : [];
  const lanes = present
    .filter((index) => !pooled.includes(index))
    .map((index) => ({ name: classes[index], color: classColor(index, classes.length), members: [index] }));
  return pooled.length > 0 ? [...lanes, { name: 'others', color: seriesColors.baseline, members: pooled }] : lanes;
}

function barWords(column: NodeColumn, bar: NodeBar, { name, classes }: Pick<Target, 'name' | 'classes'>) {
  const { rows, counts, mean } = bar;
  const lines: Tooltip['lines'] = [...counts.keys()]
    .filter((index) => counts[index] > 0)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, CLASSES_IN_TOOLTIP)
    .map((index) => [classes[index], formatCount(counts[index])]);
  if (classes.length === 0) lines.push([`Mean ${name}`, formatFigure({ notation: column.targetNotation }, mean)]);
  return explained(barHeading(column, bar), [['Rows', formatCount(rows)], ...lines]);
}

/** The minimum and maximum mean target of a column's bars, which are the ends of their colour scale. */
export function meanRange({ bars }: NodeColumn): [number, number] {
  const means = bars.filter(({ rows }) => rows > 0).map(({ mean }) => mean);
  return [Math.min(...means), Math.max(...means)];
}

/** A node's training rows along one column: in a named lane for each class, or coloured by their mean target. */
export function nodeBarsChart(column: NodeColumn, target: Pick<Target, 'name' | 'classes'>, frame: Frame): ChartSpec {
  const { x, y } = encodings(column, frame);
  const bars = column.bars.map((bar) => ({ ...bar, ...barWords(column, bar, target) }));
  const layer = (values: object[], height: ReturnType<typeof y>): Layer => ({
    data: { values },
    mark: { type: 'rect', x2Offset: -0.5, ...explainedMark },
    encoding: {
      x: x('from'),
      x2: { field: 'to' },
      y: height,
      y2: { field: 'low' },
      color: { field: 'color', type: 'nominal', scale: null },
    },
  });
  if (target.classes.length === 0) {
    const range = meanRange(column);
    const values = bars.map((bar) => ({ ...bar, low: 0, color: rampColor(positionIn(range, bar.mean)) }));
    return columnChart(
      column,
      frame,
      'Training rows',
      100,
      [layer(values, y('rows', { tickMinStep: 1, ...SHORT_NUMBERS }))],
      true,
    );
  }

  const lanes = classLanes(column, target.classes).reverse();
  const parts = lanes.flatMap(({ members, color }, low) =>
    bars.map((bar) => ({ ...bar, low, color, rows: members.reduce((sum, index) => sum + bar.counts[index], 0) })),
  );
  const tallest = Math.max(...parts.map(({ rows }) => rows));
  const values = parts
    .filter(({ rows }) => rows > 0)
    .map((part) => ({ ...part, high: part.low + Math.max(LEAST_BAR, (LANE_FILL * part.rows) / tallest) }));
  const names = {
    values: [...lanes.keys()],
    labelExpr: `labels[${column.levels.length} + datum.value] || ""`,
    labelBaseline: 'bottom',
    labelOverlap: false,
    tickCount: lanes.length,
  };
  const height = { ...y('high', names), scale: { domain: [0, lanes.length], nice: false } };
  const laneNames = lanes.map(({ name }) => shortened(name, AXIS_EXTENT - 4));
  const pixels = Math.max(100, LANE_HEIGHT * lanes.length);
  return columnChart(column, frame, shortened(target.name, pixels), pixels, [layer(values, height)], true, laneNames);
}

/** The impurity after a split at each threshold. A clicked datum has a `threshold`. */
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
