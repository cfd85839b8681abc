import { metricInfo } from '../../../src/core/evaluate/metrics';
import { formatEstimate } from '../../../src/core/train/tune/choice';
import { type Axis, formatValue, keyOf } from '../../../src/core/train/tune/settings';
import { plural } from '../../../src/core/words';
import type { TuneResult } from '../../../src/jobs/train/tune';
import { seriesColors } from '../../shared/colors';
import { rangeOf } from '../../shared/charts/range';
import {
  chartSpec,
  type ChartSpec,
  explained,
  explainedMark,
  type Frame,
  labelled,
  type Layer,
  silentMark,
  xAxis,
  yAxis,
} from '../../shared/charts/spec';
import { settingLabels } from '../../../src/core/setting-names';

const CROSS = 'M-1,-1L1,1M-1,1L1,-1';

/** The candidates' scores against one setting. Values are evenly spaced, as they may be words or on a log scale. */
export function tuneChart(result: TuneResult, { name, values }: Axis, frame: Frame): ChartSpec {
  const { metric, axes, best } = result;
  const info = metricInfo[metric];
  const points = result.candidates.flatMap((candidate) => {
    const { settings, score, done, dropped, folds } = candidate;
    if (score === null) return [];
    const lines = axes.map((axis): [string, string] => [settingLabels[axis.name], formatValue(settings[axis.name])]);
    if (!done) lines.push([dropped ? 'Dropped after' : 'Scored so far on', plural(folds, 'fold')]);
    return {
      place: values.findIndex((value) => value === settings[name]),
      score,
      opacity: done || dropped ? 0.75 : 0.4,
      dropped,
      isBest: best !== null && keyOf(best.settings) === keyOf(settings),
      ...explained(`${info.label} ${formatEstimate(metric, candidate)}`, lines),
    };
  });
  const band = points
    .filter(({ isBest }) => isBest)
    .map(({ score }) => ({ score, bound: score + (info.higherIsBetter ? -1 : 1) * (best?.error ?? 0) }));

  const domain = rangeOf([...points.map(({ score }) => score), ...band.map(({ bound }) => bound)]);
  const y = {
    field: 'score',
    type: 'quantitative',
    scale: { domain, zero: false, nice: false },
    axis: yAxis({ tickCount: 4, ...(info.isShare && { format: '.1~%' }) }),
  } as const;
  const places = [-0.5, values.length - 0.5];
  const x = {
    field: 'place',
    type: 'quantitative',
    scale: { domain: places, zero: false, nice: false },
    axis: xAxis({
      ...labelled,
      grid: false,
      values: [...values.keys()],
      labelOverlap: 'greedy' as const,
      labelSeparation: 6,
      labelFlush: false,
    }),
  } as const;
  const layers: Layer[] = [
    {
      data: { values: band },
      mark: { type: 'rect', color: seriesColors.cv, opacity: 0.14, ...silentMark },
      encoding: { y, y2: { field: 'bound' } },
    },
    {
      data: { values: points.filter(({ isBest }) => isBest) },
      mark: { type: 'point', size: 150, opacity: 1, color: frame.theme.foreground, strokeWidth: 1.5, ...silentMark },
      encoding: { x, y },
    },
    {
      data: { values: points.filter(({ dropped }) => !dropped) },
      mark: { type: 'circle', size: 45, color: seriesColors.cv, ...explainedMark },
      encoding: { x, y, opacity: { field: 'opacity', type: 'quantitative', scale: null } },
    },
    {
      data: { values: points.filter(({ dropped }) => dropped) },
      mark: { type: 'point', shape: CROSS, size: 45, strokeWidth: 1.5, color: seriesColors.cv, ...explainedMark },
      encoding: { x, y },
    },
  ];
  return chartSpec(frame, {
    size: { height: 160 },
    xTitle: settingLabels[name],
    yTitle: info.label,
    labels: values.map((value) => (value === 'none' ? '∞' : formatValue(value))),
    layers,
  });
}
