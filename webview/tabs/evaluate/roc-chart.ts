import type { ClassCurve, ClassEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatMetric } from '../../../src/core/evaluate/metrics';
import { formatDecisionThreshold, formatPercent } from '../../../src/core/numbers';
import { curveChart, type CurvePoint } from '../../shared/charts/curve-chart';
import type { ChartSpec, Frame } from '../../shared/charts/spec';

export const ROC_AXES = { xTitle: 'False positive rate (1 − specificity)', yTitle: 'True positive rate (sensitivity)' };

export const weakestCurve = ({ curves }: ClassEvaluation): ClassCurve =>
  curves.reduce((weakest, curve) => (curve.auc < weakest.auc ? curve : weakest));

const pointAt = (falseRate: number, trueRate: number, cut: string): CurvePoint => ({
  x: falseRate,
  y: trueRate,
  lines: [
    ['Threshold', cut],
    ['True positive rate', formatPercent(trueRate)],
    ['False positive rate', formatPercent(falseRate)],
  ],
});

function markerOf({ positive, confusion, classRows, threshold }: ClassEvaluation): CurvePoint | undefined {
  if (positive === null || !confusion || !threshold) return undefined;
  const pickedShare = (actual: number) => confusion[actual][positive] / classRows[actual];
  return pointAt(pickedShare(1 - positive), pickedShare(positive), `over ${formatDecisionThreshold(threshold.value)}`);
}

export const rocChart = (evaluation: ClassEvaluation, picked: ClassCurve, frame: Frame): ChartSpec =>
  curveChart(evaluation, picked, frame, {
    ...ROC_AXES,
    guide: { text: 'chance', from: 0, to: 1 },
    note: ({ auc }) => `AUC ${formatMetric('auc', auc)}`,
    marker: markerOf(evaluation),
    points: ({ points }) =>
      points.map(([falseRate, trueRate, threshold]) =>
        pointAt(falseRate, trueRate, threshold === null ? 'over 1' : `${formatDecisionThreshold(threshold)} or more`),
      ),
  });
