import { formatMetric, metricInfo } from '../../../src/core/evaluate/metrics';
import type { DepthScores, SweepResult } from '../../../src/jobs/train/sweep';
import { seriesColors } from '../../shared/colors';
import { rangeOf } from '../../shared/charts/range';
import { seriesEncoding } from '../../shared/charts/series';
import {
  heightWithin,
  chartSpec,
  CHARACTER_WIDTH,
  explained,
  explainedMark,
  silentMark,
  xAxis,
  yAxis,
  type ChartSpec,
  type Frame,
  type Layer,
} from '../../shared/charts/spec';

const SERIES = [
  { key: 'train', label: 'Training', dash: 2 },
  { key: 'cv', label: 'Cross-validated', dash: 0 },
  { key: 'outOfBag', label: 'Out-of-bag', dash: 3 },
  { key: 'test', label: 'Test', dash: 1 },
] as const;

type Series = (typeof SERIES)[number];

const AXIS_ROOM = 70;
const CAPTION_WIDTH = 17 * CHARACTER_WIDTH;
const CAPTION_HEIGHT = 16;
/** The margin above a perfect score gets no label. */
const SHARE_LABELS = { format: '%', labelExpr: 'datum.value > 1.000001 ? "" : datum.label' };

/** The kinds of score that a sweep has so far. */
export const seriesOf = ({ depths }: SweepResult): Series[] =>
  SERIES.filter(({ key }) => depths.some((scores) => scores[key] !== null));

export function formatDepthScore({ metric }: SweepResult, scores: DepthScores, key: Series['key']): string {
  const error = key === 'cv' && scores.cvError !== null ? ` ± ${formatMetric(metric, scores.cvError)}` : '';
  return formatMetric(metric, scores[key]) + error;
}

/** Each depth owns the strip up to halfway to its neighbours, so that a click anywhere picks one. */
function strips(sweep: SweepResult) {
  const { depths, best } = sweep;
  return depths.map((scores, index) => {
    const { depth } = scores;
    const lines = seriesOf(sweep).map(({ key, label }): [string, string] => [
      label,
      formatDepthScore(sweep, scores, key),
    ]);
    return {
      depth,
      from: (depth + (depths[index - 1]?.depth ?? depth - 1)) / 2,
      to: (depth + (depths[index + 1]?.depth ?? depth + 1)) / 2,
      ...explained(`${sweep.byRounds ? 'Round' : 'Depth'} ${depth}${depth === best ? ' (recommended)' : ''}`, lines),
    };
  });
}

/** Scores against depth. A clicked datum has a `depth`. */
export function depthChart(sweep: SweepResult, current: number, frame: Frame): ChartSpec {
  const { theme, width } = frame;
  const info = metricInfo[sweep.metric];
  const series = seriesOf(sweep);
  const columns = strips(sweep);
  const domain = [columns[0].from, columns[columns.length - 1].to];
  const plotWidth = width - AXIS_ROOM;

  const axis = xAxis({
    grid: false,
    format: 'd',
    tickMinStep: 1,
    tickCount: Math.min(columns.length, plotWidth / (sweep.byRounds ? 60 : 26)),
  });
  const x = (field: string) =>
    ({ field, type: 'quantitative', scale: { domain, nice: false, zero: false }, axis }) as const;
  const y = (field: string) =>
    ({
      field,
      type: 'quantitative',
      scale: { domain: scoreRange, zero: false, nice: false },
      axis: yAxis({ tickCount: 6, ...(info.isShare && SHARE_LABELS) }),
    }) as const;

  const points = series.flatMap(({ key }, index) =>
    sweep.depths.flatMap(({ depth, [key]: score }) => (score === null ? [] : [{ depth, score, series: index }])),
  );
  const band = sweep.depths.flatMap(({ depth, cv, cvError }) =>
    cv === null || cvError === null ? [] : [{ depth, low: cv - cvError, high: cv + cvError }],
  );
  const scoreRange = rangeOf([...points.map(({ score }) => score), ...band.flatMap(({ low, high }) => [low, high])]);
  const styles = series.map(({ key, dash }) => ({ color: seriesColors[key], dash }));
  const lines = seriesEncoding(styles, width < 480 && series.length > 3 ? 2 : series.length);

  const { best, overfitsFrom } = sweep;
  const roomAfter = (depth: number) => (plotWidth * (domain[1] - depth)) / (domain[1] - domain[0]);
  // Captions flip left near the end of the plot, and stack so that neither line crosses the other's caption.
  const overfitTurns = overfitsFrom !== null && roomAfter(overfitsFrom) < CAPTION_WIDTH;
  const bestTurns = best !== null && roomAfter(best) < (overfitTurns ? 2 : 1) * CAPTION_WIDTH;
  const flag = (
    depth: number,
    text: string,
    turns: boolean,
    tall: boolean,
    line: { color: string; strokeDash?: number[] },
  ): Layer => {
    const rise = (tall ? 2 : 1) * CAPTION_HEIGHT;
    const side = turns ? ({ align: 'right', dx: -5 } as const) : ({ align: 'left', dx: 5 } as const);
    return {
      data: { values: [{ depth, text }] },
      encoding: { x: x('depth') },
      layer: [
        { mark: { type: 'rule', ...line, y: -rise, y2: 'height', ...silentMark } },
        {
          mark: { type: 'text', ...side, y: -rise, baseline: 'top', description: { expr: 'datum.text' } },
          encoding: { text: { field: 'text' } },
        },
      ],
    };
  };

  const layers: Layer[] = [];
  if (overfitsFrom !== null) {
    layers.push(
      {
        data: { values: [{ from: overfitsFrom, to: domain[1] }] },
        mark: { type: 'rect', color: theme.warning, opacity: theme.highContrast ? 0.16 : 0.08, ...silentMark },
        encoding: { x: x('from'), x2: { field: 'to' } },
      },
      flag(overfitsFrom, `Overfits from ${overfitsFrom}`, overfitTurns, overfitTurns, {
        color: theme.warning,
        strokeDash: [3, 3],
      }),
    );
  }
  if (best !== null) {
    const tall = overfitsFrom !== null && !overfitTurns;
    layers.push(flag(best, `Recommended: ${best}`, bestTurns, tall, { color: theme.foreground }));
  }
  if (band.length > 0) {
    layers.push({
      data: { values: band },
      mark: { type: 'area', color: seriesColors.cv, opacity: 0.16, ...silentMark },
      encoding: { x: x('depth'), y: y('low'), y2: { field: 'high' } },
    });
  }
  // Only some rounds are scored, so the current one may have no dots.
  if (sweep.byRounds && current !== best) {
    layers.push({
      data: { values: [{ depth: current }] },
      mark: { type: 'rule', color: theme.foreground, strokeDash: [3, 3], ...silentMark },
      encoding: { x: x('depth') },
    });
  }
  const position = { x: x('depth'), y: y('score') };
  layers.push(
    { data: { values: points }, mark: { type: 'line', ...silentMark }, encoding: { ...position, ...lines } },
    {
      data: { values: points.filter(({ depth }) => depth === current) },
      mark: { type: 'circle', size: 90, opacity: 1, stroke: theme.foreground, strokeWidth: 1.5, ...silentMark },
      encoding: { ...position, color: lines.color },
    },
    {
      data: { values: columns },
      params: [{ name: 'hover', select: { type: 'point', fields: ['depth'], on: 'pointerover', clear: 'pointerout' } }],
      mark: { type: 'rect', color: theme.foreground, cursor: 'pointer', ...explainedMark },
      encoding: {
        x: x('from'),
        x2: { field: 'to' },
        opacity: { condition: { param: 'hover', empty: false, value: 0.08 }, value: 0 },
      },
    },
  );

  return chartSpec(frame, {
    size: { height: heightWithin(frame, width < 600 ? 230 : 320) },
    xTitle: sweep.byRounds ? 'Rounds' : 'Maximum depth',
    yTitle: `${info.label} (${info.higherIsBetter ? 'higher' : 'lower'} is better)`,
    labels: series.map(({ label }) => label),
    layers,
  });
}
