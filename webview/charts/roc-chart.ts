import type { ClassCurve, ClassEvaluation } from '../../src/core/evaluate/evaluation';
import { formatMetric } from '../../src/core/evaluate/metrics';
import { formatNumber, formatPercent } from '../../src/core/words';
import { classColor } from '../colors';
import { MOST_SERIES, seriesEncoding } from './series';
import {
  CHARACTER_WIDTH,
  chartSpec,
  explained,
  explainedMark,
  shortened,
  silentMark,
  xAxis,
  yAxis,
  type ChartSpec,
  type Frame,
  type Layer,
} from './spec';

const LARGEST_WIDTH = 390;
const AXIS_ROOM = 60;
/** What the axis, a line's sample and its AUC take from a row of the legend. */
const LEGEND_ROOM = 180;

const rate = { type: 'quantitative' as const, scale: { domain: [0, 1] } };
const ticks = { format: '%', values: [0, 0.2, 0.4, 0.6, 0.8, 1] };
const position = {
  x: { ...rate, field: 'falseRate', axis: xAxis(ticks) },
  y: { ...rate, field: 'trueRate', axis: yAxis(ticks) },
};
/** Points above one another must be joined in the curve's order. */
const order = { field: 'step', type: 'quantitative' } as const;

const pointsOf = ({ classIndex, points }: ClassCurve, series: number) =>
  points.map(([falseRate, trueRate, threshold], step) => ({
    falseRate,
    trueRate,
    threshold,
    step,
    series,
    classIndex,
  }));

/** Whether there are too many curves to tell apart, so that one is picked out from the others. */
export const picksOneCurve = ({ curves }: ClassEvaluation): boolean => curves.length > MOST_SERIES;

export const weakestCurve = ({ curves }: ClassEvaluation): ClassCurve =>
  curves.reduce((weakest, curve) => (curve.auc < weakest.auc ? curve : weakest));

export const curveLabel = ({ classes }: ClassEvaluation, { classIndex, auc }: ClassCurve, pixels: number): string =>
  `${shortened(classes[classIndex], pixels)} (AUC ${formatMetric('auc', auc)})`;

/** The row under the pointer has a `classIndex`. */
export function rocChart(evaluation: ClassEvaluation, picked: ClassCurve, frame: Frame): ChartSpec {
  const { classes, curves } = evaluation;
  const width = Math.min(frame.width, LARGEST_WIDTH);
  const named = picksOneCurve(evaluation) ? [picked] : curves;
  const others = curves.filter((curve) => !named.includes(curve));
  const styles = named.map(({ classIndex }, dash) => ({ color: classColor(classIndex, classes.length), dash }));
  const role = evaluation.positive === null ? '' : 'Positive class: ';
  const lines = seriesEncoding(styles, 1);
  const points = named.flatMap(pointsOf).map((point) => ({
    ...point,
    ...explained(classes[point.classIndex], [
      [
        'Picked at a probability of',
        point.threshold === null ? 'over 1' : `${formatNumber(point.threshold, 3)} or more`,
      ],
      ['Its rows found', formatPercent(point.trueRate)],
      ['Other rows picked', formatPercent(point.falseRate)],
    ]),
  }));

  const layers: Layer[] = [
    {
      data: { values: [0, 1].map((end) => ({ falseRate: end, trueRate: end })) },
      mark: { type: 'line', color: frame.theme.muted, strokeWidth: 1, opacity: 0.6, ...silentMark },
      encoding: position,
    },
    {
      data: { values: [{ falseRate: 0.7, trueRate: 0.7 }] },
      mark: { type: 'text', text: 'chance', color: frame.theme.muted, angle: 315, dy: 10, ...silentMark },
      encoding: position,
    },
  ];
  if (others.length > 0) {
    const values = others.flatMap((curve, series) => {
      const words = explained(classes[curve.classIndex], [['AUC', formatMetric('auc', curve.auc)]]);
      return pointsOf(curve, series).map((point) => ({ ...point, ...words }));
    });
    layers.push({
      data: { values },
      mark: {
        type: 'line',
        color: frame.theme.muted,
        strokeWidth: 1.5,
        opacity: 0.3,
        cursor: 'pointer',
        ...explainedMark,
      },
      encoding: { ...position, order, detail: { field: 'series' } },
    });
  }
  layers.push({
    data: { values: points },
    encoding: position,
    layer: [
      { mark: { type: 'line', strokeWidth: 2.5, ...silentMark }, encoding: { order, ...lines } },
      {
        params: [{ name: 'hover', select: { type: 'point', on: 'pointerover', clear: 'pointerout' } }],
        mark: { type: 'circle', size: 140, ...explainedMark, aria: false },
        encoding: { color: lines.color, opacity: { condition: { param: 'hover', empty: false, value: 1 }, value: 0 } },
      },
    ],
  });

  return chartSpec(
    { ...frame, width },
    {
      size: { height: width - AXIS_ROOM },
      xTitle: 'False positive rate (1 − specificity)',
      yTitle: 'True positive rate (sensitivity)',
      labels: named.map(
        (curve) => role + curveLabel(evaluation, curve, width - LEGEND_ROOM - role.length * CHARACTER_WIDTH),
      ),
      layers,
    },
  );
}
