import { notationAxis } from '../../shared/charts/notation-axis';
import type { Contribution, Reasons } from '../../../src/core/explain/shap/reasons';
import { plural } from '../../../src/core/words';
import { rampColor } from '../../shared/colors';
import { capitalised } from '../evaluate/words';
import { outputWords } from './words';
import { cellLabel, labelRoom, rankY } from '../../shared/charts/column-rows';
import { type Range, rangeOf } from '../../shared/charts/range';
import {
  CHARACTER_WIDTH,
  type ChartSpec,
  chartSpec,
  explained,
  explainedMark,
  type Frame,
  type Layer,
  shortened,
  silentMark,
  xAxis,
} from '../../shared/charts/spec';

const ROW_HEIGHT = 24;
const MOST_STEPS = 10;

const sumOf = (all: Contribution[]) => all.reduce((sum, { value }) => sum + value, 0);
const lump = (label: string, value: number) => ({ label, heading: label, value });

/** The leading contributions, and the rest as one. With a column opened, its leading parts and then all else. */
function stepsOf({ contributions }: Reasons, frame: Frame, opened: string | null) {
  const stepOf = ({ name, text, value }: Contribution) => ({
    label: cellLabel(name, text, frame),
    heading: text === '' ? `${name} is missing` : `${name} = ${text}`,
    value,
  });
  const leading = (all: Contribution[]) => all.filter(({ value }) => value !== 0).slice(0, MOST_STEPS);
  const others = (rest: Contribution[], noun = 'other column') =>
    rest.length > 0 ? [lump(plural(rest.length, noun), sumOf(rest))] : [];
  const open = contributions.find(({ name }) => name === opened);
  if (open?.parts) {
    const parts = leading(open.parts);
    const rest = open.parts.length > parts.length ? [lump('its other features', open.value - sumOf(parts))] : [];
    return [...parts.map(stepOf), ...rest, ...others(contributions.filter((one) => one !== open))];
  }
  const count = leading(contributions).length;
  const shown = contributions.length === count + 1 ? contributions : contributions.slice(0, count);
  return [...shown.map(stepOf), ...others(contributions.slice(shown.length), shown.length > 0 ? undefined : 'column')];
}

/** From the average prediction at the top, one column at a time, to this row's at the bottom. */
export function waterfallChart(reasons: Reasons, frame: Frame, opened: string | null = null): ChartSpec {
  const { scale, subject, level, change, unit } = outputWords(reasons.target, reasons.output, reasons.link);
  const steps = stepsOf(reasons, frame, opened);
  let reached = reasons.baseline;
  const bars = steps.map(({ heading, value }, index) => {
    const from = reached;
    reached += value;
    const words = explained(heading, [
      ['Contribution', change(value) + unit],
      ['Running total', level(reached)],
    ]);
    const color = rampColor(value > 0 ? 1 : 0);
    return { rank: index + 1, from: scale * from, to: scale * reached, color, text: change(value), ...words };
  });
  const end = (rank: number, heading: string, value: number) => ({
    rank,
    from: scale * value,
    to: scale * value,
    text: level(value),
    ...explained(heading, [[capitalised(subject), level(value)]]),
  });
  const ends = [end(0, 'Average row', reasons.baseline), end(bars.length + 1, 'This row', reasons.value)];
  const rows = [ends[0], ...bars, ends[1]];
  const [low, high] = rangeOf(rows.map(({ to }) => to));
  // The figures stand to the right of their bars, inside the plot.
  const plotWidth = frame.width - labelRoom(frame);
  const figureWidth = CHARACTER_WIDTH * Math.max(...rows.map(({ text }) => text.length));
  const domain: Range = [low, low + (high - low) / Math.max(0.5, 1 - figureWidth / plotWidth)];
  const axis = xAxis({
    grid: false,
    ...(reasons.link === 'identity' && notationAxis(reasons.target)),
    tickCount: Math.max(3, Math.round(frame.width / 130)),
  });
  const x = (field: string) =>
    ({ field, type: 'quantitative', scale: { domain, nice: false, zero: false }, axis }) as const;
  const layers: Layer[] = [
    {
      data: { values: rows.slice(0, -1).map(({ rank, to }) => ({ rank, next: rank + 1, to })) },
      mark: { type: 'rule', opacity: 0.45, ...silentMark },
      encoding: { y: rankY, y2: { field: 'next' }, x: x('to') },
    },
    {
      data: { values: bars },
      mark: { type: 'bar', height: { band: 0.66 }, cornerRadius: 2, ...explainedMark },
      encoding: {
        y: rankY,
        x: x('from'),
        x2: { field: 'to' },
        color: { field: 'color', type: 'nominal', scale: null },
      },
    },
    {
      data: { values: ends },
      mark: { type: 'circle', size: 70, opacity: 1, color: frame.theme.foreground, ...explainedMark },
      encoding: { y: rankY, x: x('to') },
    },
    {
      data: { values: rows.map(({ rank, from, to, text }) => ({ rank, text, right: Math.max(from, to) })) },
      mark: { type: 'text', align: 'left', dx: 7, ...silentMark },
      encoding: { y: rankY, x: x('right'), text: { field: 'text' } },
    },
  ];
  return chartSpec(frame, {
    size: { height: ROW_HEIGHT * rows.length },
    xTitle: shortened(capitalised(subject), plotWidth - 20) + (unit && ' (%)'),
    yTitle: '',
    labels: ['Average row', ...steps.map(({ label }) => label), 'This row'],
    layers,
  });
}
