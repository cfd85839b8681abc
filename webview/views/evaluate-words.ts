import type { ClassEvaluation, RegressionEvaluation } from '../../src/core/evaluate/evaluation';
import { formatMetric, metricInfo, type MetricName } from '../../src/core/evaluate/metrics';
import type { RowSet } from '../../src/core/evaluate/run';
import { formatCount, listOf, plural, quoted } from '../../src/core/words';
import type { EvaluateResult } from '../../src/jobs/evaluate';

export const ROW_SET_LABELS: Record<RowSet, string> = { test: 'Test', outOfBag: 'Out-of-bag', train: 'Training' };

export function describeRows({ rowSet, rowSets, metrics: { rows } }: EvaluateResult): string {
  if (rowSet === 'test') return `From ${plural(rows, 'test row')} that the model never saw.`;
  if (rowSet === 'outOfBag')
    return `From ${plural(rows, 'training row')}, each predicted only by trees that never saw it.`;
  const advice = rowSets.length === 1 ? ' Hold out test rows in Settings for an honest score.' : '';
  return `From the ${plural(rows, 'row')} that the model learned from, so these scores flatter it.${advice}`;
}

function score(name: MetricName, value: number | null) {
  const { label, explanation } = metricInfo[name];
  return { label, explanation, value: formatMetric(name, value) };
}

export function scoresOf(evaluation: ClassEvaluation | RegressionEvaluation) {
  if (evaluation.task === 'regression') {
    return (['r2', 'rmse', 'mae', 'mse'] as const).map((name) => score(name, evaluation.metrics[name]));
  }
  const { accuracy, auc, brier } = evaluation.metrics;
  const area = score('auc', auc);
  if (evaluation.positive === null) area.label = 'AUC (Hand-Till)';
  return [score('accuracy', accuracy), area, score('brier', brier)];
}

export function describeConfusion({ classes, positive, confusion, mistakes, metrics }: ClassEvaluation): string {
  if (mistakes.length === 0) return 'Every row is on the diagonal: each is predicted as its actual class.';
  if (positive !== null && confusion) {
    const [found, missed] = [confusion[positive][positive], confusion[positive][1 - positive]];
    const others = metrics.rows - found - missed;
    return (
      `The model finds ${formatCount(found)} of ${plural(found + missed, 'row')} of ${quoted(classes[positive])}, ` +
      `and wrongly picks ${formatCount(confusion[1 - positive][positive])} of the other ${formatCount(others)}.`
    );
  }
  const [{ actual, predicted, count }] = mistakes;
  const mistake = `${quoted(classes[actual])} taken for ${quoted(classes[predicted])} (${plural(count, 'row')})`;
  const rank = mistakes[1]?.count === count ? 'among the commonest mistakes' : 'the commonest mistake';
  return `Rows on the diagonal are correct; ${rank} is ${mistake}.`;
}

export function describeRoc({ classes, positive, curves }: ClassEvaluation): string {
  if (curves.length === 0) return 'These rows are all of one class, and a curve needs two.';
  if (positive === null) return 'Each class against the rest, at every cut-off: the nearer the top left, the better.';
  return `How well ${quoted(classes[positive])} is found at every cut-off: the nearer the top left, the better.`;
}

/** Why some classes have no curve, where that is so. */
export function describeMissingCurves({ classes, classRows, positive, curves }: ClassEvaluation): string | null {
  if (positive !== null || curves.length === 0 || curves.length === classes.length) return null;
  const absent = classes.filter((_, index) => classRows[index] === 0);
  if (curves.length + absent.length < classes.length) return `Only the ${curves.length} largest classes are drawn.`;
  return `There is no curve for ${listOf(absent.map(quoted), 'or', 3)}, which none of these rows belongs to.`;
}

export function describeSample({ points, metrics }: RegressionEvaluation): string | null {
  if (points.length === metrics.rows) return null;
  return `The charts sample ${formatCount(points.length)} of ${formatCount(metrics.rows)} rows; the scores use all.`;
}
