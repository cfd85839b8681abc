import type { ClassCurve, ClassEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatMetric } from '../../../src/core/evaluate/metrics';
import { formatCount, formatDecisionThreshold, formatNumber, formatPercent } from '../../../src/core/numbers';
import { curveChart, type CurvePoint } from '../../shared/charts/curve-chart';
import type { ChartSpec, Frame } from '../../shared/charts/spec';

const shareOf = ({ classRows, metrics }: ClassEvaluation, { classIndex }: ClassCurve) =>
  classRows[classIndex] / metrics.rows;

export function precisionChart(evaluation: ClassEvaluation, picked: ClassCurve, frame: Frame): ChartSpec {
  const chance = shareOf(evaluation, picked);
  return curveChart(evaluation, picked, frame, {
    xTitle: 'Recall (sensitivity)',
    yTitle: 'Precision',
    // Each class has its own chance level, so the guide is drawn only for a single positive class.
    guide: evaluation.positive === null ? null : { text: 'chance', from: chance, to: chance },
    interpolate: 'step-before',
    note: ({ averagePrecision }) => `average ${formatMetric('auc', averagePrecision)}`,
    points: ({ precisionPoints }) => {
      const points = precisionPoints.map(([recall, precision, threshold]): CurvePoint => ({
        x: recall,
        y: precision,
        lines: [
          ['Threshold', `${formatDecisionThreshold(threshold)} or more`],
          ['Recall', formatPercent(recall)],
          ['Precision', formatPercent(precision)],
        ],
      }));
      return [{ ...points[0], x: 0 }, ...points];
    },
  });
}

export function calibrationChart(evaluation: ClassEvaluation, picked: ClassCurve, frame: Frame): ChartSpec {
  return curveChart(evaluation, picked, frame, {
    xTitle: 'Predicted probability',
    yTitle: 'Observed frequency',
    guide: { text: 'ideal', from: 0, to: 1 },
    points: ({ calibration }) => {
      const most = Math.max(...calibration.map(({ rows }) => rows));
      return calibration.map(({ rows, predicted, observed }) => ({
        x: predicted,
        y: observed,
        weight: rows / most,
        lines: [
          ['Rows', formatCount(rows)],
          ['Mean probability', formatPercent(predicted)],
          ['Observed frequency', formatPercent(observed)],
        ],
      }));
    },
  });
}

export function gainsChart(evaluation: ClassEvaluation, picked: ClassCurve, frame: Frame): ChartSpec {
  return curveChart(evaluation, picked, frame, {
    xTitle: 'Share of rows, most probable first',
    yTitle: 'Share of the class found',
    guide: { text: 'chance', from: 0, to: 1 },
    points: (curve) => {
      const share = shareOf(evaluation, curve);
      return curve.points.map(([falseRate, trueRate]) => {
        const x = share * trueRate + (1 - share) * falseRate;
        return {
          x,
          y: trueRate,
          lines: [
            ['Share of rows', formatPercent(x)],
            ['True positive rate', formatPercent(trueRate)],
            ['Lift', x === 0 ? '–' : `${formatNumber(trueRate / x, 3)} times chance`],
          ],
        };
      });
    },
  });
}
