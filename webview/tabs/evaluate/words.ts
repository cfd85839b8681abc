import type { ClassEvaluation, RegressionEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatMetric } from '../../../src/core/evaluate/metrics';
import { baselineGuess, certaintySentences, ROW_SET_NAMES } from '../../../src/core/evaluate/score-words';
import { formatCount, formatPercent } from '../../../src/core/numbers';
import type { RowSet } from '../../../src/core/train/run';
import { listOf, plural, quoted } from '../../../src/core/words';
import type { EvaluateResult } from '../../../src/jobs/train/evaluate';

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

export const rowSetLabel = (rows: RowSet): string => capitalised(ROW_SET_NAMES[rows]);

export function describeRows({ rowSet, rowSets, metrics: { rows } }: EvaluateResult): string {
  if (rowSet === 'test') return `From ${plural(rows, 'test row')} that the model never saw.`;
  if (rowSet === 'outOfBag')
    return `From ${plural(rows, 'training row')}, each predicted only by trees that never saw it.`;
  if (rowSet === 'crossValidated')
    return `From ${plural(rows, 'training row')}, each predicted by a model trained without its fold.`;
  const advice = rowSets.length === 1 ? ' Hold out test rows in Settings for an honest score.' : '';
  return `From the ${plural(rows, 'row')} that the model learned from, so these scores are too optimistic.${advice}`;
}

/** The scores in sentences. Training rows get no intervals, which would be overconfident. */
export function findings(result: EvaluateResult): string[] {
  const isSuspect = result.verdict?.code === 'suspect';
  if (result.task === 'classification')
    return result.rowSet === 'train' ? [] : certaintySentences(result.metrics, isSuspect);
  const { mae, r2 } = result.metrics;
  if (mae === null) return [];
  const miss = `Predictions miss ${quoted(result.target)} by ${formatMetric('mae', mae)} on average.`;
  if (r2 === null || isSuspect) return [miss];
  return [miss, r2 > 0 ? `They explain ${formatPercent(r2)} of its variance.` : 'They explain none of its variance.'];
}

/** What the baseline is, and which class the rates are of. */
export function describeAveraging(evaluation: ClassEvaluation | RegressionEvaluation): string {
  if (evaluation.task === 'regression')
    return `The baseline always predicts the ${baselineGuess(evaluation.metrics)} of the training rows.`;
  const { classes, positive, average } = evaluation;
  const rates =
    positive === null
      ? `means over the classes. AUC is Hand and Till's; one against the rest, it is ${formatMetric('auc', average.auc)}`
      : `those of ${quoted(classes[positive])}`;
  return `The baseline always guesses the most common class. Precision, sensitivity, specificity and F1 are ${rates}.`;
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
  const rank = mistakes[1]?.count === count ? 'among the most common mistakes' : 'the most common mistake';
  return `Rows on the diagonal are correct; ${rank} is ${mistake}.`;
}

export const describeCurves = ({ classes, positive }: ClassEvaluation, reading: string): string =>
  `${positive === null ? 'Each class' : quoted(classes[positive])} against the rest. ${reading}`;

/** Explains why some classes have no curve. Null if there is nothing to explain. */
export function describeMissingCurves({ classes, classRows, positive, curves }: ClassEvaluation): string | null {
  if (positive !== null || curves.length === 0 || curves.length === classes.length) return null;
  const absent = classes.filter((_, index) => classRows[index] === 0);
  if (curves.length + absent.length < classes.length) return `Only the ${curves.length} largest classes are drawn.`;
  return `There is no curve for ${listOf(absent.map(quoted), 'or', 3)}, which none of these rows belongs to.`;
}

export function describeSample({ points, metrics }: RegressionEvaluation): string | null {
  if (points[0]?.count) return 'A saved model keeps no single rows, so each dot stands for the rows near it.';
  if (points.length === metrics.rows) return null;
  return `The charts sample ${formatCount(points.length)} of ${formatCount(metrics.rows)} rows; the scores use all.`;
}
